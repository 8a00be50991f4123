"""From plain data to a fight's line-up and commands. Whatever could never be right is `Invalid`."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from msgspec import Struct

from dragonworld.rules.asks import Answer, read_answers
from dragonworld.rules.errors import Invalid, no_such, parse
from dragonworld.rules.games import DEFAULT_GAME, games
from dragonworld.rules.moves import CALL, CONCEDE, GM, JOIN, TIMEOUT, Command, Entrant
from dragonworld.rules.ruleset import MOST_FIGHTERS, Ruleset

FORMAT = 1
MOST_STEPS = 10_000
LONGEST_NAME = 200
GM_WORD = "gm"
NAMES = ("id", "name", "side")
# These mean something else where a fighter's or a side's name can stand.
RESERVED = {"turn", "result", "refused", "draw", "none", GM_WORD}
NOUNS = {
    "by": "fighter",
    "at": "fighter",
    "carrying": "fighter",
    "redirect": "fighter",
    "do": "command",
    "use": "technique",
    "using": "technique",
    "drop": "technique or form",
    "with": "payment or boost",
}

Faces = dict[str, int | list[int]]
Vocabulary = Mapping[str, Collection[str] | range | None]


class Script(Struct):
    name: str
    game: Ruleset[Any]
    lineup: list[Entrant]
    house: dict[str, Any]
    dice: Faces  # rolled as the fight starts
    steps: list[object]  # read one by one, since the names that a step may use depend on who has joined


class Step(Struct):
    command: Command
    dice: Faces
    refused: bool
    expect: dict[str, Any]


@contextmanager
def place(*path: str | int) -> Iterator[None]:
    try:
        yield
    except Invalid as error:
        raise error.under(*path) from None


def fold(word: object) -> str:
    """`Predator's Eye` is `predators-eye`."""
    return re.sub(r"[\s_:-]+", "-", re.sub("['’]", "", str(word).strip().casefold()))


def read_word(word: object, known: Collection[str], noun: str) -> str:
    if type(word) not in (str, int):
        raise Invalid(f"expected the name of a {noun}, got {describe(word)}")
    if str(word) in known:
        return str(word)
    folded = fold(word)
    if len(alike := [name for name in known if fold(name) == folded]) == 1:
        return alike[0]
    raise Invalid(no_such(noun, word, known))


def describe(value: object) -> str:
    kinds = {dict: "keys and values", list: "a list", type(None): "nothing", bool: str(value).lower()}
    return kinds.get(type(value)) or f"'{str(value)[:60]}'"


def read_keys(data: object, known: Collection[str], noun: str = "key") -> dict[str, Any]:
    if not isinstance(data, dict):
        raise Invalid(f"expected keys and values, got {describe(data)}")
    read: dict[str, Any] = {}
    for key, value in data.items():
        try:
            word = read_word(key, known, noun)
        except Invalid as error:
            raise error.under(key) from None
        if word in read:
            raise Invalid(f"'{word}' is given twice", key)
        read[word] = value
    return read


def read_list(data: object, most: int, least: int = 0) -> list[Any]:
    if not isinstance(data, list):
        raise Invalid(f"expected a list, got {describe(data)}")
    if not least <= len(data) <= most:
        raise Invalid(f"expected {least} to {most:,} entries, got {len(data):,}")
    return data


def read_name(name: object, key: str) -> str:
    if type(name) not in (str, int, float) or not str(name).strip():
        raise Invalid(f"expected a name, got {describe(name)}", key)
    text = str(name).strip()
    if len(text) > LONGEST_NAME or re.search(r"[\x00-\x1f\x7f-\x9f]", text):
        raise Invalid(f"a name is one line of at most {LONGEST_NAME} characters", key)
    return text


def read_fighter(data: object, game: Ruleset[Any]) -> Entrant:
    if not isinstance(data, dict) or "id" not in data:
        raise Invalid("a fighter needs an id, as in {id: ana}")
    sheet = {key: value for key, value in data.items() if value is not None or key not in NAMES}
    names = {key: read_name(sheet.pop(key, data["id"]), key) for key in NAMES}
    for key in ("id", "side"):
        if names[key] in RESERVED or "@" in names[key]:
            raise Invalid(f"a fighter's {key} may hold no @, nor be {', '.join(sorted(RESERVED))}", key)
    game.describe_sheet(sheet)
    return Entrant(**names, sheet=sheet)


def read_lineup(data: object, game: Ruleset[Any]) -> list[Entrant]:
    lineup: list[Entrant] = []
    for index, fighter in enumerate(read_list(data, MOST_FIGHTERS, least=2)):
        with place(index):
            entrant = read_fighter(fighter, game)
            if any(other.id == entrant.id for other in lineup):
                raise Invalid(f"two fighters have the id '{entrant.id}'", "id")
            lineup.append(entrant)
    if len({entrant.side for entrant in lineup}) < 2:
        raise Invalid("a fight needs at least two sides")
    return lineup


def read_faces(data: object, game: Ruleset[Any]) -> Faces:
    faces = read_keys({} if data is None else data, game.purposes, "dice purpose")
    for purpose, given in faces.items():
        for face in given if isinstance(given, list) else [given]:
            if type(face) is not int or face < 1:
                raise Invalid(f"a face is a whole number from 1 up, not {describe(face)}", purpose)
    return faces


def read_script(data: object) -> Script:
    fight = read_keys(data, ("format", "name", "game", "house", "fighters", "dice", "steps"))
    if fight.get("format", FORMAT) != FORMAT:
        raise Invalid(f"this version reads format {FORMAT} only", "format")
    if "fighters" not in fight:
        raise Invalid("a fight needs a list of fighters")
    with place("game"):
        game = games()[read_word(fight.get("game", DEFAULT_GAME), games(), "game")]
    with place("house"):
        rules = read_keys(fight.get("house") or {}, [ask.name for ask in game.house_asks], "house rule")
        house = read_answers(game.house_asks, rules)
    with place("fighters"):
        lineup = read_lineup(fight["fighters"], game)
    with place("dice"):
        dice = read_faces(fight.get("dice"), game)
    with place("steps"):
        steps = [] if fight.get("steps") is None else read_list(fight["steps"], MOST_STEPS)
    versus = " v ".join(dict.fromkeys(entrant.side for entrant in lineup))
    name = versus if fight.get("name") is None else " ".join(str(fight["name"]).split())
    if isinstance(fight.get("name"), dict | list):
        raise Invalid("expected text; put a name that holds a colon or brackets in quotes", "name")
    return Script(name, game, lineup, house, dice, steps)


def read_answer(key: str, value: object, known: Collection[str] | range | None, several: bool) -> Answer:
    if isinstance(known, range):
        if type(value) is not int or value not in known:
            top = f"to {known[-1]:,}" if known[-1] < 10**12 else "up"  # a Power Level's limit fills lines
            raise Invalid(f"expected a whole number from {known[0]:,} {top}, got {describe(value)}")
        return value
    if known is None:
        if not isinstance(value, bool | int | float | str):
            raise Invalid(f"expected one value, got {describe(value)}")
        return str(value) if isinstance(value, float) else value
    noun = NOUNS.get(key, key)
    if several and isinstance(value, list):
        return tuple(read_word(word, known, noun) for word in read_list(value, 4 * MOST_FIGHTERS))
    return read_word(value, known, noun)


def read_step(data: object, game: Ruleset[Any], vocabulary: Vocabulary) -> Step:
    step = read_keys(data, {*vocabulary, "do", "winner", "fighter", "dice", "refused", "expect"})
    step = {key: value for key, value in step.items() if value is not None}
    if "by" not in step or ("do" in step) == ("use" in step):
        raise Invalid("a step needs 'by', and either 'do' or 'use'")
    with place("dice"):
        dice = read_faces(step.pop("dice", {}), game)
    with place("refused"):
        refused = parse(step.pop("refused", False), bool)
    with place("expect"):
        expect = parse(step.pop("expect", {}), dict[str, Any])
    with place("fighter"):
        entrant = read_fighter(step.pop("fighter"), game) if "fighter" in step else None
    answers: dict[str, Answer] = {}
    if "winner" in step:
        winner = step.pop("winner")
        answers["winner"] = "" if winner in ("", "draw") else read_name(winner, "winner")
    for key, value in step.items():
        known = vocabulary.get(key, ())
        if key in ("by", "do"):
            known = {*map(str, known or ()), *((GM_WORD,) if key == "by" else (CONCEDE, TIMEOUT, JOIN, CALL))}
        with place(key):
            answers[key] = read_answer(key, value, known, key in game.several)
    by, move = str(answers.pop("by")), str(answers.pop("do" if "do" in answers else "use"))
    if (move == JOIN) != (entrant is not None):
        raise Invalid(f"'do: {JOIN}' and 'fighter' go together")
    return Step(Command(GM if by == GM_WORD else by, move, answers, entrant), dice, refused, expect)
