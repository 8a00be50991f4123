"""Questions that several games ask, and the reading of a typed-in sheet."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from dragonworld.rules.asks import Ask, Choice, Number, Pick, Switch, loosely, read_answers
from dragonworld.rules.errors import Invalid, no_such, parse
from dragonworld.rules.ruleset import Values

MOST = 10**12  # of any resource or stat
MOST_TECHNIQUES = 100
MOST_TURNS = 1000


def number(
    name: str, label: str, default: int = 0, least: int = 0, most: int = MOST, help: str = ""
) -> Number:
    """A default that is out of bounds, as a cost may be when little is left, gives way to the bound."""
    return Number(
        name=name, label=label, least=least, most=most, default=max(least, min(default, most)), help=help
    )


def choose(labels: Mapping[str, str], first: str = "") -> tuple[Choice, ...]:
    values = sorted(labels, key=lambda value: value != first)
    return tuple([Choice(value, labels[value]) for value in values])


def pick(name: str, label: str, labels: Mapping[str, str], default: str = "", help: str = "") -> Pick:
    return Pick(name=name, label=label, choices=choose(labels, default), help=help)


def pool(name: str, label: str, default: int, least: int = 0) -> tuple[Number, Number]:
    """A resource on a sheet: its maximum, and where it stands."""
    now = Number(
        name=name,
        label=f"Current {label}",
        least=least,
        most=MOST,
        default=None,
        help="Leave blank for full.",
    )
    return number(f"max_{name}", f"Max {label}", default, least=1), now


def our_switch(name: str, label: str, default: bool = True, help: str = "") -> Switch:
    return Switch(name=name, label=label, default=default, help=help, ours=True)


def our_number(
    name: str, label: str, default: int, least: int = 0, most: int = 1000, help: str = ""
) -> Number:
    return Number(name=name, label=label, default=default, least=least, most=most, help=help, ours=True)


def our_pick(name: str, label: str, labels: Mapping[str, str], default: str = "", help: str = "") -> Pick:
    return Pick(name=name, label=label, choices=choose(labels, default), help=help, ours=True)


def turn_order(default: str) -> Pick:
    return our_pick("order", "Turn order", {"listed": "As listed", "rolled": "Highest d20 first"}, default)


ROUNDING = our_pick("rounding", "Results round", {"down": "Down", "nearest": "To the nearest", "up": "Up"})
LAST_STANDING = our_switch(
    "last_standing",
    "The last side standing wins",
    help="Off: a side yields once any of its characters is knocked out or dead. "
    "A GM can also end a fight for any side.",
)


def read_known(asks: Sequence[Ask], answers: Values) -> dict[str, Any]:
    """Keys may be in any letter case, and with any separator."""
    names = [ask.name for ask in asks]
    read = {}
    for key, answer in answers.items():
        name = key if key in names else next((name for name in names if loosely(name) == loosely(key)), None)
        if name is None:
            raise Invalid(no_such("key", key, names), key)
        if name in read:
            raise Invalid(f"'{name}' is given twice", key)
        read[name] = answer
    return read_answers(asks, read)


def read_sheet(asks: Sequence[Ask], sheet: Values) -> dict[str, Any]:
    """A sheet's own fields, with each blank resource at its maximum. The first resource is the vital one."""
    values = read_known(asks, {key: value for key, value in sheet.items() if key != "techniques"})
    for place, ask in enumerate(asks):
        if (most := values.get(f"max_{ask.name}")) is not None:
            if values[ask.name] is None:
                values[ask.name] = most
            elif values[ask.name] > most:
                raise Invalid(f"{ask.label} cannot be above its maximum of {most:,}.", ask.name)
            elif place == 1 and values[ask.name] < 1:
                raise Invalid(f"{ask.label} must be at least 1 to enter a fight.", ask.name)
    return values


def listed_techniques(sheet: Values) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """The id, name and build of each custom move on a sheet."""
    try:
        entries = parse(sheet.get("techniques", []), list[dict[str, Any]])
    except Invalid as error:
        raise error.under("techniques") from None
    if len(entries) > MOST_TECHNIQUES:
        raise Invalid(f"A sheet holds at most {MOST_TECHNIQUES} custom moves.", "techniques")
    seen = set()
    for index, entry in enumerate(entries):
        build = dict(entry)
        id = build.pop("id", None)
        name = build.pop("name", id)
        if type(id) not in (str, int) or type(name) not in (str, int) or id == "" or str(id) in seen:
            raise Invalid(
                "Each custom move needs an id of its own, and a name in words.", "techniques", index
            )
        seen.add(str(id))
        yield str(id), str(name), build
