"""The turn loop: its five steps, whose turn is next, and when the fight is decided."""

from dragonworld.rules.asks import Choice, Several
from dragonworld.rules.dragon_world.actions import NO_ACTION, Situation, Upkeep, Variant, Variants
from dragonworld.rules.dragon_world.attacks.resolve import after_hits, resolve_incoming
from dragonworld.rules.dragon_world.attacks.ways import bonus_actions
from dragonworld.rules.dragon_world.effects import Effect
from dragonworld.rules.dragon_world.moves import Deed, Use, price_text
from dragonworld.rules.dragon_world.scene import Scene
from dragonworld.rules.dragon_world.state import ACT, ENDED, REACT, START, Fight, Fighter, Turn

TURN = "Turn"


def sustains(fighter: Fighter) -> list[tuple[Effect, Upkeep]]:
    return [(effect, upkeep) for effect in fighter.effects if (upkeep := effect.upkeep())]


def what_to_drop(now: Situation) -> Variants:
    choices = []
    for effect, upkeep in sustains(now.user):
        action = "" if upkeep.action is NO_ACTION else upkeep.action.label
        price = " and ".join(filter(None, (price_text(now.price(upkeep.ki)), action)))
        choices.append(Choice(upkeep.word, f"{effect.name} ({price or 'free'})"))
    ask = Several(name="drop", label="Stop sustaining", choices=tuple(choices), most=len(choices))
    return (Variant((), (ask,) if choices else ()),)


def start(use: Use) -> None:
    """Step 1: passive gains, then sustains, then the likes of Bleed (R25)."""
    user = use.user
    use.now.turn.step = REACT
    while user.upcoming:
        use.add(user, user.upcoming.pop(0))
    for effect in user.influences:
        effect.passive_gain(use, user)
    for effect, upkeep in sustains(user):
        sustain(use, effect, upkeep)
    for effect in tuple(user.effects):
        if user.standing:
            effect.turn_started(use, user)


def sustain(use: Use, effect: Effect, upkeep: Upkeep) -> None:
    user, price = use.user, use.now.price(upkeep.ki)
    now = use.now if upkeep.action is NO_ACTION else Situation(user, use.now.turn)
    if upkeep.word in use.answers.get("drop", ()):
        use.tell(f"lets {effect.name} go")
        use.end(user, effect)
    elif price > user.ki or upkeep.action.bar(now):
        use.tell(f"cannot keep {effect.name} up")  # R8, R160
        use.end(user, effect)
    elif upkeep.ki:
        user.ki -= price
        upkeep.action.spend(now)
        use.tell(f"keeps {effect.name} up for {price} Ki")
        effect.sustained(use, user)


def resolve(use: Use) -> None:
    """Step 4."""
    user, turn = use.user, use.now.turn
    resolve_incoming(use, user)
    after_hits(use, user)
    turn.step = ACT
    turn.bonus = bonus_actions(user) if user.standing and "bonus" not in use.now.denied else 0
    if turn.bonus:
        use.tell(
            f"is outnumbered but far stronger, and gains {turn.bonus} bonus Action{'s' * (turn.bonus > 1)}"
        )


def end(use: Use) -> None:
    user, turn = use.user, use.now.turn
    for effect in tuple(user.effects):
        if user.standing:
            effect.turn_ended(use, user)
    turn.step, user.temp_hp, user.last_struck = ENDED, 0, turn.struck
    expired = []
    for effect in user.effects:
        if effect.turns is not None:
            effect.turns -= 1
            if effect.turns <= 0:
                expired.append(effect)
    for effect in expired:
        use.end(user, effect)
    for effect in expired:
        if user.standing:
            effect.expired(use, user)


START_TURN = Deed(
    slug="start",
    name="Start the turn",
    does=start,
    steps=(START,),
    variants=what_to_drop,
    group=TURN,
    flow=True,
)
RESOLVE = Deed(slug="resolve", name="Resolve attacks", does=resolve, steps=(REACT,), group=TURN, flow=True)
END_TURN = Deed(slug="end", name="End the turn", does=end, group=TURN, flow=True)


def threatened(fighter: Fighter) -> bool:
    return any(fighter.fight.body(attack.by).side != fighter.side for attack in fighter.incoming)


def carry_on(scene: Scene) -> None:
    """After any command: judge a fight that nothing can change (R155), or pass a turn that is over."""
    fight = scene.fight
    if fight.turn is None:
        return
    if not fight.contested and not any(map(threatened, fight.standing)):
        for fighter in fight.standing:
            for effect in tuple(fighter.effects):
                effect.fight_ending(scene, fighter)  # R164
        finish(scene, next((fighter.side for fighter in fight.standing), None))
        return
    fighter = fight.body(fight.turn.by)
    if fight.turn.step == ENDED or not fighter.standing:
        begin_turn(scene, next_up(fight, fight.turn.by))


def next_up(fight: Fight, after: str) -> Fighter:
    """Once a side is gone, only those whom its attacks still wait for get a turn (R163)."""
    place, contested = [fighter.id for fighter in fight.fighters].index(after), fight.contested
    while True:
        place += 1
        if place == len(fight.fighters):
            place, fight.round = 0, fight.round + 1
        fighter = fight.fighters[place]
        if fighter.standing and fighter.first_round <= fight.round and (contested or threatened(fighter)):
            return fighter


def begin_turn(scene: Scene, fighter: Fighter) -> None:
    fight = scene.fight
    fight.turn = Turn(fighter.id)
    fight.turns += 1
    scene.say("turn", f"Round {fight.round}: {fighter.name}'s turn", fighter)


def finish(scene: Scene, winner: str | None) -> None:
    """Only wounds outlast a fight (R120, R164)."""
    fight = scene.fight
    fight.turn, fight.winner = None, winner
    if fight.looming:
        fight.looming = []
        scene.say("gm", "An attack is still falling on the planet. What comes of it is for the GM to say.")
    for fighter in fight.fighters:
        fighter.effects, fighter.upcoming, fighter.incoming, fighter.last_struck = [], [], [], {}
        fighter.temp_hp, fighter.ki = 0, min(fighter.ki, fighter.build.max_ki)
        for effect in fighter.build.innate:
            effect.fight_ending(scene, fighter)
    victors = [c.name for c in fight.entrants if c.side == winner and not c.removed]
    if not victors:
        scene.say("result", "The fight ends in a draw.")
    elif len(victors) == 1:
        scene.say("result", f"{victors[0]} wins!")
    else:
        scene.say("result", f"Victory for {', '.join(victors[:-1])} and {victors[-1]}!")
