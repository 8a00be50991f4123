"""How a technique is written down: its catalogue entry and its behaviour, in one place."""

from collections.abc import Callable
from typing import Required, TypedDict, Unpack

from dragonworld.rules.dragon_world.actions import Action, Bar, Need, Situation, Variants
from dragonworld.rules.dragon_world.attacks.offense import Boost, Offense, Way
from dragonworld.rules.dragon_world.catalogue import CATALOGUE, Kind, Tag, Technique, Tier, slug_of
from dragonworld.rules.dragon_world.effects import Aura, Effect
from dragonworld.rules.dragon_world.moves import Deed, Use, Veto
from dragonworld.rules.dragon_world.state import ACT, REACT

Part = Deed | Offense | Way | Boost | Effect | Aura
Does = Callable[[Use], None]

PARTS: dict[str, list[Part]] = {}  # what knowing a technique gives a fighter
EVERYONES: list[Part] = []


class Listing(TypedDict, total=False):
    rulings: Required[str]
    requires: str
    cost: str
    damage: str
    team: bool
    mystic: bool
    tiers: tuple[Tier, ...]


class Limits(TypedDict, total=False):
    """See `Deed`."""

    steps: tuple[int, ...]
    ki: int
    per_battle: int
    per_turn: bool
    needs: tuple[Need, ...]
    when: Veto
    unless: Veto
    variants: Callable[[Situation], Variants]


class Details(Listing, Limits, total=False): ...


def text_of(thing: object) -> str:
    return " ".join((thing.__doc__ or "").split())


def entry(
    name: str, kind: Kind, action: str, description: str, *parts: Part, **listing: Unpack[Listing]
) -> None:
    """File a technique. Everyone has the Fundamentals' parts."""
    slug, fundamental = slug_of(name), kind is Kind.FUNDAMENTAL
    special = kind in (Kind.SPECIAL, Kind.SIGNATURE, Kind.FINISHER)
    tags = {Tag.MYSTIC: listing.get("mystic"), Tag.TEAM: listing.get("team"), Tag.SPECIAL: special}
    CATALOGUE[slug] = Technique(
        slug,
        name,
        kind,
        action,
        listing.get("cost", "0 Ki"),
        description,
        listing.get("damage", ""),
        tuple(listing.get("requires", "").split()),
        0 if fundamental else 1,
        tuple(tag for tag, has in tags.items() if has),
        tuple(listing["rulings"].split()),
        listing.get("tiers", ()),
    )
    PARTS[slug] = []
    (EVERYONES if fundamental else PARTS[slug]).extend(parts)


def extend(slug: str, *parts: Part) -> None:
    (PARTS[slug] if CATALOGUE[slug].slots else EVERYONES).extend(parts)


def deed(slug: str, name: str, action: Action, does: Does, limits: Limits, mode: str | None = None) -> Deed:
    limits.setdefault("steps", (REACT,) if action.reaction else (ACT,))
    return Deed(slug=slug, name=name, payment=action, does=does, mode=mode, detail=text_of(does), **limits)


def technique(name: str, kind: Kind, action: Action, **details: Unpack[Details]) -> Callable[[Does], Does]:
    """A technique that is no attack. The function does it, and its docstring describes it."""

    def define(does: Does) -> Does:
        listing: Listing = {"rulings": "", "cost": f"{details.get('ki', 0)} Ki"}
        limits: Limits = {}
        for key, value in details.items():
            (limits if key in Limits.__annotations__ else listing)[key] = value  # type: ignore[literal-required]
        move = deed(slug_of(name), name, action, does, limits)
        move.team, move.mystic = listing.get("team", False), listing.get("mystic", False)
        entry(name, kind, action.label, text_of(does), move, **listing)
        return does

    return define


def variation(
    slug: str, mode: str | None, name: str, action: Action, *, anyone: bool = False, **limits: Unpack[Limits]
) -> Callable[[Does], Does]:
    """One more move of a technique that has been filed. `anyone` need not know the technique."""

    def define(does: Does) -> Does:
        move = deed(slug, name, action, does, limits, mode)
        if anyone:
            EVERYONES.append(move)
        else:
            extend(slug, move)
        return does

    return define


def attack[OffenseType: type[Offense]](
    kind: Kind, action: str = "", **listing: Unpack[Listing]
) -> Callable[[OffenseType], OffenseType]:
    """A technique that makes an Attack Roll. The class does it, and its docstring describes it."""

    def define(cls: OffenseType) -> OffenseType:
        cls.slug = slug_of(cls.name)
        offense = cls()
        listing.setdefault("cost", f"{offense.ki} Ki")
        listing.setdefault("damage", "+".join(map(str, offense.dice)))
        told = f"{listing['damage']}. {text_of(cls)}".removeprefix(". ")
        offense.detail = listing["damage"] if offense.dice and kind is Kind.FUNDAMENTAL else told
        entry(cls.name, kind, action or offense.action.label, text_of(cls), offense, **listing)
        return cls

    return define


def has(kind: type[Effect], otherwise: Bar) -> Veto:
    return lambda now: None if now.user.find(kind) else otherwise


def lacks(kind: type[Effect], otherwise: Bar) -> Veto:
    return lambda now: otherwise if now.user.find(kind) else None


def an_ally(now: Situation) -> Variants:
    return now.at_an_ally
