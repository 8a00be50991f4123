"""The fight as the bot may know it. It thinks on this copy alone, so nothing hidden can sway it."""

from functools import lru_cache

from msgspec import structs

from dragonworld.rules.dragon_world.actions import Situation
from dragonworld.rules.dragon_world.effects import Effect, Modifier
from dragonworld.rules.dragon_world.equipment import Using
from dragonworld.rules.dragon_world.gate import situation
from dragonworld.rules.dragon_world.odds.rehearsal import twin
from dragonworld.rules.dragon_world.power import current_power
from dragonworld.rules.dragon_world.sheet import Sheet, Skills
from dragonworld.rules.dragon_world.state import Fighter

SUPPOSED = "kamehameha"  # what the bot takes anyone else to attack with


@lru_cache(maxsize=1024)
def stand_in(skills: Skills) -> Sheet:
    """A card's Attack, Defense, HP and Ki give away every rank but Intelligence, and so no perk."""
    return Sheet(skills=structs.replace(skills, intelligence="none"), techniques=(SUPPOSED,))


def shown_effects(fighter: Fighter) -> list[Effect]:
    """Those with a badge, and what forms and belongings add to the numbers on the card."""
    gear = Modifier(origin="gear")
    for effect in (*fighter.build.innate, *[one for one in fighter.effects if isinstance(one, Using)]):
        gear.to_attack += effect.attack(fighter, None)
        gear.to_defense += effect.defense(fighter, None)
        gear.to_dr += effect.reduction(fighter, None)
    shown = [effect for effect in fighter.effects if effect.tone and not isinstance(effect, Using)]
    return [gear, *shown] if gear.to_attack or gear.to_defense or gear.to_dr else shown


def seen(now: Situation) -> Situation:
    """Every other character, an ally too, gives way to a stand-in with the same card."""
    now = twin(now)
    fight, user = now.fight, now.user
    own = (user.of, *user.character.entrants)
    powers = {fighter.id: current_power(fighter) for fighter in fight.fighters}
    ample = 1000 * max(powers.values())  # so that, whatever lessens it, the Power Level shown is what counts
    for fighter in fight.fighters:
        if fighter.of not in own:
            fighter.suppressed, fighter.effects = powers[fighter.id], shown_effects(fighter)
            fighter.upcoming = [effect for effect in fighter.upcoming if effect.tone]
    for character in fight.characters:
        if character.id not in own:
            character.sheet, character.uses, character.spent = stand_in(character.sheet.skills), {}, {}
            character.power_level = ample
    for attack in fight.queued():
        if attack.riders and fight.body(attack.by).of not in own:
            attack.riders = tuple([rider for rider in attack.riders if rider.adds_damage])
    fight.link()
    return situation(fight, now.turn)
