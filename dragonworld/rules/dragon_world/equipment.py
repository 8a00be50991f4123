"""What forms, items and traits do in a fight."""

from dragonworld.rules.board import Badge
from dragonworld.rules.dice import Pool
from dragonworld.rules.dragon_world.actions import EXTRA, Bar, Situation, Upkeep
from dragonworld.rules.dragon_world.attacks.plan import Plan
from dragonworld.rules.dragon_world.effects import Effect, Origin
from dragonworld.rules.dragon_world.gear import Gear, amount
from dragonworld.rules.dragon_world.moves import EITHER, Deed, Use
from dragonworld.rules.dragon_world.power import base_power, current_power
from dragonworld.rules.dragon_world.scene import Scene
from dragonworld.rules.dragon_world.state import Attack, Character, Fighter
from dragonworld.rules.dragon_world.statuses import Bashed, Bleed, Marks, Slashed, cure

PRIVATE = "Gear"  # what the public log calls belongings that nobody has seen used
DISARMED = Bar("Weapons and consumables cannot be used this turn.", "R92")
IN_USE = Bar("It is already in effect.")
NONE_LEFT = Bar("There are none left.")


def pool(text: int | str, maximum: int = 0) -> Pool:
    return amount(text, maximum) or Pool(0, 0)


class Disarmed(Effect):
    turns: int | None = 1
    tone = "bad"

    def restrict(self, now: Situation) -> None:
        now.deny(DISARMED, "equipment")


class Using(Effect):
    """One form, item or trait at work."""

    gear: Gear = Gear("")
    copied = True
    outlasts_fall = True

    def replaces(self, other: Effect) -> bool:
        """A form that does not stack replaces another such (R13, R160)."""
        if not isinstance(other, Using):
            return False
        plain = all(one.origin == "form" and one.gear.stacking == "none" for one in (self, other))
        return plain or other.gear.id == self.gear.id

    def badge(self, owner: Fighter) -> Badge:
        return Badge(f"{self.name} ×{self.gear.multiplier}" if self.form() else self.name, "good", self.turns)

    def held(self, owner: Fighter) -> bool:
        return "weapon" not in self.gear.tags or not owner.find(Disarmed)

    def attack(self, owner: Fighter, target: Fighter | None) -> int:
        return self.gear.attack if self.gear.attack and self.held(owner) else 0

    def defense(self, owner: Fighter, attacker: Fighter | None) -> int:
        return self.gear.defense if self.gear.defense and self.held(owner) else 0

    def reduction(self, owner: Fighter, attack: Attack | None) -> int:
        return self.gear.dr if self.gear.dr and self.held(owner) else 0

    def power(self) -> int:
        return self.gear.power_percent

    def form(self) -> Gear | None:
        return self.gear if self.origin == "form" or self.gear.factor != 1 else None

    def tags(self) -> tuple[str, ...]:
        return self.gear.tags

    def upkeep(self) -> Upkeep | None:
        return Upkeep(self.gear.id, self.gear.sustain) if self.gear.sustain or self.origin == "form" else None

    def empower(self, plan: Plan, label: str = "") -> None:
        gear = self.gear
        if not self.held(plan.user):
            return
        plan.crit_range += gear.crit_range
        if not plan.firings or gear.applies_to not in ("all", plan.attack.category):
            return
        dice = pool(gear.damage_dice)
        if dice.count:
            plan.outside_dice.append((label or self.name, dice))
        if flat := gear.damage + dice.flat:
            plan.add_damage(label or self.name, flat)
        if gear.effect == "none" or plan.attack.counter:  # a Clash's winner brings no Main Effect (R158)
            return
        if gear.effect == "piercing":
            plan.attack.piercing = True
        else:
            plan.add_rider(Marks(mark=gear.effect))

    def passive_gain(self, scene: Scene, owner: Fighter, label: str = "") -> None:
        gear, cause = self.gear, label or self.name
        if gear.hp_per_turn and owner.hp < owner.build.max_hp:
            scene.heal(owner, gear.hp_per_turn, cause)
        if gear.ki_per_turn and owner.ki < owner.build.max_ki:
            scene.gain_ki(owner, gear.ki_per_turn, cause)
        if gear.temp_hp:
            scene.gain_temp_hp(owner, scene.roll(pool(gear.temp_hp, owner.build.max_hp), cause), cause)


class Belongings(Effect):
    """All the items and traits that always work, as one term, since what they are is private."""

    name: str = PRIVATE
    origin: Origin = "gear"
    each: tuple[Using, ...] = ()

    def parts(self) -> tuple[Effect, ...]:
        return self.each

    def attack(self, owner: Fighter, target: Fighter | None) -> int:
        return sum([one.attack(owner, target) for one in self.each])

    def defense(self, owner: Fighter, attacker: Fighter | None) -> int:
        return sum([one.defense(owner, attacker) for one in self.each])

    def reduction(self, owner: Fighter, attack: Attack | None) -> int:
        return sum([one.reduction(owner, attack) for one in self.each])

    def power(self) -> int:
        return sum([one.gear.power_percent for one in self.each])

    def empower(self, plan: Plan) -> None:
        for one in self.each:
            one.empower(plan, PRIVATE)

    def passive_gain(self, scene: Scene, owner: Fighter) -> None:
        for one in self.each:
            one.passive_gain(scene, owner, PRIVATE)


def lasts(gear: Gear) -> bool:
    """Whether it does anything beyond the moment of its use."""
    numbers = (gear.attack, gear.defense, gear.dr, gear.damage, gear.crit_range, gear.power_percent)
    gains = (gear.hp_per_turn, gear.ki_per_turn, gear.temp_hp)
    return any((*numbers, *gains, gear.damage_dice, gear.effect != "none"))


def stockist(user: Fighter, id: str) -> Character | None:
    """Who still has one of a consumable. A fusion draws on both partners."""
    for character in user.fight.characters:
        if character.id in user.character.entrants:
            for gear in (*character.sheet.items, *character.sheet.traits, *character.sheet.forms):
                if gear.id == id and character.spent.get(id, 0) < gear.count:
                    return character
    return None


def consume(user: Fighter, gear: Gear) -> None:
    if gear.consumable and (character := stockist(user, gear.id)):
        character.spent[gear.id] = character.spent.get(gear.id, 0) + 1


def activation(gear: Gear, origin: Origin) -> Deed:
    """Taking a form, or using an item or trait: the Extra Action, in step 3 or step 5 (R26)."""
    lingers = origin == "form" or lasts(gear) or gear.factor != 1 or bool(set(gear.tags) - {"weapon"})
    too_weak = Bar(f"It needs a Base Power Level of {gear.least_power:,}.")

    def unless(now: Situation) -> Bar | None:
        for effect in now.user.effects:
            if isinstance(effect, Using) and effect.gear.id == gear.id:
                return IN_USE
        if gear.least_power and base_power(now.user) < gear.least_power:
            return too_weak
        return NONE_LEFT if gear.consumable and not stockist(now.user, gear.id) else None

    def activate(use: Use) -> None:
        user = use.user
        consume(user, gear)
        if lingers:
            use.add(user, Using(gear.title, gear.turns or None, origin, gear))
        if origin == "form":
            power = current_power(user)
            use.say("status", f"{user.name} transforms: {gear.title}! Power Level {power:,}.", user)
        else:
            use.tell(f"uses {gear.title}")
        if gear.heal:
            use.heal(user, use.roll(pool(gear.heal, user.build.max_hp), gear.title), gear.title)
        if gear.restore_ki:
            use.gain_ki(user, use.roll(pool(gear.restore_ki, user.build.max_ki), gear.title), gear.title)
        if gear.temp_hp:
            use.gain_temp_hp(user, use.roll(pool(gear.temp_hp, user.build.max_hp), gear.title), gear.title)
        if gear.cures:
            user.crippled = ()
            cure(use, user, Bleed, Bashed, Slashed)

    return Deed(
        slug=gear.id,
        name=gear.title,
        does=activate,
        payment=EXTRA,
        steps=EITHER,
        ki=gear.ki,
        per_battle=gear.uses,
        needs=("equipment",) if gear.consumable or "weapon" in gear.tags else (),
        unless=unless,
        detail=gear.summary[:1].upper() + gear.summary[1:],
    )
