"""Working out what a real fight does to each sheet (R145-R152), without touching any.

One plan is the victors' preview, what is then applied, and what a GM's reversal undoes.
"""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct, structs

from dragonworld.rules.dragon_world.sheet import MOST_WOUNDS
from dragonworld.rules.games import games
from dragonworld.world.calendar import quarter_name
from dragonworld.world.errors import Denied
from dragonworld.world.models import World
from sheets.models import Account, Activity, Character, Life, Wound
from sheets.services import belongings, ledger
from sheets.skills import has_skills
from sheets.spoils import Choices, Fighter, Taking, share_out

FORMAT = 1
QUARTERS_TO_HEAL = 4
Audience = Literal["own", "victors", "all"]
Tone = Literal["good", "bad", "plain"]


class Line(Struct, frozen=True):
    """A consequence in words. A reward would give away a suppressed Power Level, so most are private."""

    text: str
    tone: Tone
    audience: Audience
    counted: bool  # the ledger needs no note of it


class Hurt(Struct, frozen=True):
    limb: str
    kind: str
    heals_at: int | None


class Task(Struct, frozen=True):
    name: str
    quarters: int
    ends_at: int
    destination_id: int | None

    @classmethod
    def of(cls, activity: Activity) -> Task:
        return cls(activity.name, activity.quarters, activity.ends_at, activity.destination_id)


class Standing(Struct, frozen=True):
    """The part of a sheet that is not counted in the ledger."""

    life: str
    location_id: int | None
    recovering_through: int | None
    protected_through: int | None
    awakened: bool
    wounds: tuple[Hurt, ...]
    activity: Task | None
    answers: dict[str, Any]

    @classmethod
    def of(cls, character: Character) -> Standing:
        activity = getattr(character, "activity", None)
        return cls(
            character.life,
            character.location_id,
            character.recovering_through,
            character.protected_through,
            character.awakened,
            tuple(Hurt(wound.limb, wound.kind, wound.heals_at) for wound in character.wounds.all()),
            Task.of(activity) if activity else None,
            dict(character.answers),
        )


class Thing(Struct, frozen=True):
    holding: int
    gear: int
    taker: int | None = None  # a character; nobody if it was used up
    conjured: bool = False


class Change(Struct):
    """All that happens to one character."""

    entrant: str
    character: int
    before: Standing
    after: Standing
    amounts: dict[str, int] = {}  # by account
    worn: list[int] = []  # holdings that now need repair
    lost: list[Thing] = []
    lines: list[Line] = []

    def say(self, text: str, tone: Tone = "bad", audience: Audience = "own") -> None:
        self.lines.append(Line(text, tone, audience, counted=False))

    def count(self, text: str, tone: Tone = "bad", audience: Audience = "own") -> None:
        self.lines.append(Line(text, tone, audience, counted=True))

    @property
    def notes(self) -> list[str]:
        return [line.text for line in self.lines if not line.counted]

    def become(self, **standing: object) -> None:
        self.after = structs.replace(self.after, **standing)

    @property
    def dies(self) -> bool:
        return self.after.life != self.before.life


class Plan(Struct):
    format: int
    quarter: int  # in which it was made
    changes: list[Change]


def plan_for(fighters: Sequence[Fighter], choices: Choices, *, ended_in: int, world: World) -> Plan:
    """`fighters`' effects must already follow from `choices.kills`. Raises `Denied` for an illegal choice."""
    changes = {}
    for fighter in fighters:
        standing = Standing.of(fighter.character)
        changes[fighter.id] = change = Change(fighter.id, fighter.character.pk, standing, standing)
        _reward(fighter, change)
        _wear(fighter, change)
    _loot(fighters, choices, changes)
    for fighter in fighters:
        change = changes[fighter.id]
        if fighter.character.is_gone:
            continue
        if not has_skills(fighter.character):
            _retype(fighter, change)
        elif fighter.effects.dead:
            _die(fighter, change, world)
        else:
            _survive(fighter, change, ended_in, world)
    return Plan(FORMAT, world.quarter, list(changes.values()))


def _retype(fighter: Fighter, change: Change) -> None:
    old, new = change.before.answers, fighter.effects.sheet
    change.become(answers=old | new)
    for ask in games()[fighter.character.game].sheet_asks:
        if ask.name in new and new[ask.name] != old.get(ask.name):
            change.count(f"{ask.label}: {ask.spell(old.get(ask.name))} → {ask.spell(new[ask.name])}", "plain")


def _survive(fighter: Fighter, change: Change, ended_in: int, world: World) -> None:
    if fighter.fate.killable:
        change.count("Is spared", "plain", "all")
    rested = world.quarter > ended_in  # R150: a Quarter has turned since the last blow
    _tire(fighter, change, *((0, 0) if rested else (fighter.effects.hp_lost, fighter.effects.ki_lost)))
    _wound(fighter, change, ended_in, world)
    if not fighter.fate.won:
        _recover(change, ended_in, world)


def _reward(fighter: Fighter, change: Change) -> None:
    power = fighter.character.power_level
    if gain := min(fighter.effects.power_level, ledger.MOST[Account.POWER_LEVEL] - power):
        change.amounts[Account.POWER_LEVEL] = gain
        change.count(f"Power Level +{gain:,}, to {power + gain:,}", "good")
    if fighter.effects.awakened and not change.before.awakened:
        change.become(awakened=True)
        change.say("Potential awakened", "good")


def _wear(fighter: Fighter, change: Change) -> None:
    for holding in fighter.spent:
        change.lost.append(Thing(holding.pk, holding.gear_id))
        change.count(f"Used up: {holding}")
    for holding in fighter.worn:
        change.worn.append(holding.pk)
        change.say(f"Needs repair, for {belongings.repair_cost(holding):,} Zeni: {holding}")


def _loot(fighters: Sequence[Fighter], choices: Choices, changes: dict[str, Change]) -> None:
    everyone = {fighter.id: fighter for fighter in fighters}
    victors = [fighter.id for fighter in fighters if fighter.fate.won]
    pools = {Account.ZENI: 0, Account.DRAGON_BALLS: 0}
    for entrant, taking in choices.takings.items():
        if taking == Taking(item_to=taking.item_to):
            continue
        if not (loser := everyone.get(entrant)) or not victors:
            raise Denied("Only the victors of this fight take anything, and only from its losers.")
        change = changes[entrant]
        if taking.kill and not loser.fate.killable:
            raise Denied(f"{loser.character} cannot be killed.")
        taken = {
            Account.ZENI: loser.purse * taking.zeni,
            Account.DRAGON_BALLS: loser.dragon_balls * taking.dragon_balls,
        }
        for account, amount in taken.items():
            if amount:
                pools[account] += amount
                change.amounts[account] = -amount
                change.count(f"{account.label} −{amount:,}", audience="victors")
        if taking.item is not None:
            item = next((item for item in loser.items if item.pk == taking.item), None)
            taker = taking.item_to or victors[0]
            if item is None or taker not in victors:
                raise Denied(f"Take an item that {loser.character} has, and give it to a victor.")
            change.lost.append(
                Thing(item.pk, item.gear_id, changes[taker].character, bool(item.conjured_by_id))
            )
            change.count(f"Loses: {item}", audience="victors")
            changes[taker].count(f"Takes: {item}", "good", "victors")
    for account, named in ((Account.ZENI, choices.zeni), (Account.DRAGON_BALLS, choices.dragon_balls)):
        for victor, share in share_out(pools[account], named, victors, account.label).items():
            if share:
                changes[victor].amounts[account] = share
                changes[victor].count(f"{account.label} +{share:,}", "good", "victors")


def _die(fighter: Fighter, change: Change, world: World) -> None:
    """Death clears wounds (R151) and an Activity's progress (R149). A second one is the last (R152)."""
    _tire(fighter, change, 0, 0)
    task, for_good = change.before.activity, change.before.life == Life.DEAD
    change.become(life=Life.MAIKAI if for_good else Life.SLAIN, wounds=(), activity=None)
    change.say("Is lost to Maikai, for good" if for_good else "Dies", audience="all")
    if task and task.destination_id is None and not for_good:
        change.become(activity=structs.replace(task, ends_at=world.quarter + task.quarters))
        change.say(f"“{task.name}” starts over")


def _tire(fighter: Fighter, change: Change, hp: int, ki: int) -> None:
    for account, lost in ((Account.HP_LOST, hp), (Account.KI_LOST, ki)):
        if more := lost - getattr(fighter.character, account):
            change.amounts[account] = more
    if down := " and ".join(f"{lost} {name}" for lost, name in ((hp, "HP"), (ki, "Ki")) if lost):
        change.count(f"Down {down} until the next Quarter", "plain")


def _wound(fighter: Fighter, change: Change, ended_in: int, world: World) -> None:
    """Only what the fight itself did is carried over, since a limb may have healed while it went on."""
    entered = {limb: kind.value for kind in Wound.Kind for limb in fighter.entered.get(kind.value, ())}
    left = {limb: kind.value for kind in Wound.Kind for limb in getattr(fighter.effects, kind.value)}
    touched = {limb for limb in entered | left if entered.get(limb) != left.get(limb)}
    if not touched:
        return
    wounds = [hurt for hurt in change.before.wounds if hurt.limb not in touched]
    for limb, kind in left.items():
        if limb in touched and sum(hurt.kind == kind for hurt in wounds) < MOST_WOUNDS:
            wounds.append(Hurt(limb, kind, None))
    free_from = ended_in + (1 if fighter.fate.won else 2)  # R151: one limb at a time
    for index, hurt in enumerate(wounds):
        if hurt.kind == Wound.Kind.CRIPPLED:
            due = min(free_from + QUARTERS_TO_HEAL, hurt.heals_at or free_from + QUARTERS_TO_HEAL)
            wounds[index] = hurt = structs.replace(hurt, heals_at=due)
            free_from = max(free_from, due)
        if hurt.limb in touched:
            until = f", until {quarter_name(world, hurt.heals_at)}" if hurt.heals_at else ""
            change.say(f"{Wound.Kind(hurt.kind).label} {Wound.Limb(hurt.limb).label}{until}")
    for limb in sorted(touched - left.keys()):
        change.say(f"The {Wound.Limb(limb).label} is whole again", "good")
    change.become(wounds=tuple(wounds))


def _recover(change: Change, ended_in: int, world: World) -> None:
    """R149, which a draw brings on both sides (R148)."""
    recovering = max(ended_in + 1, change.before.recovering_through or 0)
    protected = max(ended_in + 2, change.before.protected_through or 0)
    change.become(recovering_through=recovering, protected_through=protected)
    change.say(f"Cannot Challenge until {quarter_name(world, recovering + 1)}")
    change.say(f"Cannot be Challenged until {quarter_name(world, protected + 1)}", "plain")
    if (task := change.before.activity) and task.destination_id is None:
        change.become(activity=structs.replace(task, ends_at=task.ends_at + 1))
        change.say(f"“{task.name}” takes one Quarter longer")


def needs_a_gm(fighters: Sequence[Fighter]) -> str:
    """Why the victors' word is not enough. Blank if it is."""
    for fighter in fighters:
        if fighter.effects.dead and fighter.character.life == Life.DEAD:
            return f"{fighter.character} would be lost to Maikai for good"
    winning, losing = ({f.character.owner_id for f in fighters if f.fate.won == won} for won in (True, False))
    return "one account has characters on both sides" if (winning & losing) - {None} else ""
