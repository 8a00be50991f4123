"""Reading the fields of Dragon World's forum template, and checking its numbers against the rules."""

import re
import unicodedata
from collections import Counter
from difflib import get_close_matches
from typing import Any

from dragonworld.rules.dragon_world.custom import MAIN_EFFECTS, MENUS, Custom
from techniques.forum.findings import Pasted, quoted

SPELLINGS = {
    "type": ("type", "technique type", "core type"),
    "targeting": ("targeting", "target", "targets"),
    "action": ("action", "actions"),
    "damage": ("damage", "dmg"),
    "effects": ("effects", "effect", "effect(s)"),
    "main": ("main effect", "main effects", "main"),
    "status": ("status effect", "status effects", "status"),
    "cost": ("cost", "costs", "ki cost"),
}
LABELS = {label: key for key, labels in SPELLINGS.items() for label in labels}
TYPES = {
    "core": {"signature": r"sig(?:nature)?s?", "finisher": r"finish(?:er|ing)s?"},
    "targeting": {"single": r"single", "multi": r"multi(?:ple)?", "area": r"area|aoe"},
}
TYPE_FILLER = re.compile(r"\b(?:offen[cs]e|offensive|targets?|techniques?|type|attack|of|effect|move)\b")
EFFECTS = {
    "extra-damaging": r"extra[ -]?(?:damaging|damage|dmg)",
    "damaging": r"damaging",
    "bashing": r"bash(?:ing)?",
    "slashing": r"slash(?:ing)?",
    "draining": r"(?:ki )?drain(?:ing)?",
    "piercing": r"pierc(?:e|ing)",
    "homing": r"homing",
    "overwhelming": r"overwhelm(?:ing)?",
    "sacrificing": r"sacrific(?:e|ing|ial)",
    "crippling": r"crippl(?:e|ed|ing)",
    "severing": r"sever(?:ed|ing)?",
    "bleeding": r"bleed(?:ing)?",
    "stunning": r"stun(?:ned|ning)?",
    "paralyzing": r"paraly(?:[sz]e|[sz]ed|[sz]ing|sis)",
}
EFFECT = re.compile(rf"(?:{'|'.join(f'({pattern})' for pattern in EFFECTS.values())})(?:e?s)?\b")
EFFECT_FILLER = re.compile(
    r"(?:[^\w%]|(?:\d{1,3} ?%|(?:main|status|effects?|chance|to|of|inflict|on|hit|the|an?|and|with|none|n/a"
    r"|no (?:main |status )?(?:effects?|status))\b))*+"
)
# A line that lists effects, or names one and explains it. A title such as "Piercing Fang" does neither.
EFFECT_LINE = re.compile(
    rf"{EFFECT_FILLER.pattern}{EFFECT.pattern}(?! ?(?!and |with |{EFFECT.pattern})[a-z])"
)
GLOSS = re.compile(rf"{EFFECT.pattern}(?: ?:| [-–—] )(?P<words>.*)")  # "Homing: If the attack misses…"
MOST_PHRASES = 20  # that are weighed one by one, which is slow
HINT = "Did you mean"
ASIDE = re.compile(r"\(([^()]*)\)")
# A percentage of some amount explains an effect, and is not its chance.
CHANCE = re.compile(r"\b(\d{1,3}) ?%(?! ?(?:of )?(?:the |their |your )?(?:dr|damage|hp|ki|more|less)\b)")
TERM = r"(?:\d{0,4}d\d{1,4}|\d{1,9})"


def belongs(key: str, line: str) -> bool:
    """Effects are often posted one to a line, with no bullet."""
    return key in ("effects", "main", "status") and bool(EFFECT_LINE.match(_folded({key: line}, key)))


def read_build(fields: dict[str, str], pasted: Pasted) -> dict[str, Any]:
    """The builder's answers that these fields give."""
    kind = _folded(fields, "type", "targeting")
    build = {}
    for key, options in TYPES.items():
        named = [slug for slug, pattern in options.items() if re.search(rf"\b(?:{pattern})\b", kind)]
        if len(named) > 1:
            pasted.add("error", f"Its Type says {_names(key, named)}. Keep one.")
        build[key] = named[0] if named else ""
        kind = re.sub(rf"\b(?:{'|'.join(options.values())})\b", "", kind)
    if left := re.findall(r"\w+", TYPE_FILLER.sub("", kind)):
        pasted.add("unread", f"Could not read {quoted(' '.join(left))} in its Type.")
    if not build["core"]:
        build["core"] = _core_from_dice(_folded(fields, "damage"), pasted)
    if not build["targeting"]:
        build["targeting"] = "single"
        pasted.add("note", "Its Type gives no targeting, so it is read as Single.")

    if not fields.keys() & {"effects", "main", "status"}:
        pasted.add("note", "It has no Effects line, so it is read as having none.")
    effects = _effects(_folded(fields, "effects", "main", "status"), pasted)
    for key, noun in (("main", "Main Effect"), ("status", "Status")):
        named = [slug for slug in effects if (slug in MAIN_EFFECTS) == (key == "main")]
        if len(named) > 1:
            pasted.add("error", f"It lists {_names(key, named)}, but a technique has only one {noun}.")
        build[key] = named[0] if named else "none"
    return build


def check_numbers(fields: dict[str, str], custom: Custom, pasted: Pasted) -> None:
    check_damage(fields, custom.damage_text, pasted)
    cost = _folded(fields, "cost")
    amounts = _cost(cost)
    if not cost:
        pasted.add("note", f"No Cost is posted. The rules give {custom.cost_text}.")
    elif amounts is None and custom.main != "sacrificing":
        pasted.add(
            "unread", f"Could not read the Cost {quoted(fields['cost'])}. The rules give {custom.cost_text}."
        )
    elif amounts not in (None, (custom.ki(), custom.hp)):
        pasted.add(
            "differs", f"Cost is posted as {quoted(fields['cost'])}, but the rules give {custom.cost_text}."
        )
    for percent in set(CHANCE.findall(_folded(fields, "effects", "status"))):
        # Bashing's text has a percentage of its own.
        if custom.chance and int(percent) != custom.chance and (percent, custom.main) != ("5", "bashing"):
            pasted.add(
                "differs", f"The Status chance is posted as {percent}%, but the rules give {custom.chance}%."
            )
    if not re.fullmatch(r"(?:(?:1 |one )?(?:standard(?: action)?|sa)\.?)?", _folded(fields, "action")):
        pasted.add(
            "differs", f"Action is posted as {quoted(fields['action'])}, but it takes one Standard Action."
        )


def check_damage(fields: dict[str, str], right: str, pasted: Pasted) -> None:
    posted = _folded(fields, "damage")
    if not posted:
        pasted.add("note", f"No Damage is posted. The rules give {right}.")
    elif (dice := _dice(posted)) is None:
        pasted.add("unread", f"Could not read the Damage {quoted(fields['damage'])}. The rules give {right}.")
    elif dice != _dice(right):
        pasted.add("differs", f"Damage is posted as {quoted(fields['damage'])}, but the rules give {right}.")


def _folded(fields: dict[str, str], *keys: str) -> str:
    text = "\n".join(fields[key] for key in keys if key in fields)
    return (
        re.sub(r"[^\S\n]+", " ", re.sub(r"[*_`]", "", unicodedata.normalize("NFKC", text))).casefold().strip()
    )


def _names(key: str, slugs: list[str]) -> str:
    return " and ".join(MENUS[key][slug].name for slug in slugs)


def _core_from_dice(damage: str, pasted: Pasted) -> str:
    cores = [core for core, sides in (("signature", 8), ("finisher", 12)) if sides in (_dice(damage) or ())]
    if len(cores) != 1:
        pasted.add("error", "Its Type must say Signature or Finisher.")
        return "signature"
    pasted.add("note", f"Its Type does not say so, but its dice are those of a {_names('core', cores)}.")
    return cores[0]


def _effects(text: str, pasted: Pasted) -> list[str]:
    """Each phrase is read for as long as it names effects, so "no stun" or "+2 damage" names none."""
    found, unread = [], []
    for phrase in re.split(r"[,;.\n]", ASIDE.sub(r",\1,", text)):
        at = 0
        while True:
            at = filler.end() if (filler := EFFECT_FILLER.match(phrase, at)) else at
            if not (effect := EFFECT.match(phrase, at)):
                break
            found.append(list(EFFECTS)[(effect.lastindex or 1) - 1])
            at = effect.end()
        if rest := phrase[at:].strip():
            unread.append(rest)
    explanations, glossed = [], " ".join(gloss["words"] for gloss in GLOSS.finditer(text))
    for rest in unread[:MOST_PHRASES]:
        near = get_close_matches(rest[:30], EFFECTS, n=1, cutoff=0.75)
        another = any(re.search(rf"\b{p}(?:e?s)?\b", rest) for s, p in EFFECTS.items() if s not in found)
        # Words about an effect that was read, such as "+2 dice", are only its explanation.
        prose = rest in glossed or re.search(r"\d", rest) or len(rest.split()) > 2
        if found and prose and not (near or another):
            explanations.append(rest)
        else:
            hint = f" {HINT} {near[0].replace('-', ' ').title()}?" if near else ""
            pasted.add("unread", f"Could not read {quoted(rest)} as an effect.{hint}")
    if explanations:
        pasted.add("note", f"Could not read {quoted(', '.join(explanations))}, an explanation.")
    if unread[MOST_PHRASES:]:
        pasted.add("unread", f"Could not read {quoted(', '.join(unread[MOST_PHRASES:]))} as effects.")
    return list(dict.fromkeys(found))


def _dice(text: str) -> Counter[int] | None:
    """How many dice of each size, with the flat damage under 1."""
    # Slashing's d4s are often put in brackets; any other aside is commentary.
    text = ASIDE.sub(lambda aside: f"+{d4[0]}" if (d4 := re.search(r"\dd4\b", aside[1])) else "", text)
    text = re.sub(
        r"\b(?:damage|dmg|slashing|per hit)\b|\+ ?(?:all |remaining )*hp ?(?:and|&|\+) ?ki|\.$", "", text
    )
    text = re.sub(r" ?([+d]) ?", r"\1", text.strip())
    if not re.fullmatch(rf"{TERM}(?:\+{TERM})*+", text):
        return None
    dice: Counter[int] = Counter()
    for term in text.split("+"):
        count, _, sides = term.partition("d")
        dice[int(sides or 1)] += int(count or 1)
    return dice


def _cost(text: str) -> tuple[int, int] | None:
    """Ki and HP. A second amount of Ki is Multi's price for further targets."""
    if re.fullmatch(r"\d{1,9}|none|free", text):
        return int(text) if text.isdecimal() else 0, 0
    # "15 Ki 40 HP" or "Ki 15 HP 40": whichever comes first sets the pattern.
    pattern = (
        r"\b{}:? ?(\d{{1,9}})\b" if re.match(r"(?:ki|hp):? ?\d", text) else r"(?<![\d.])(\d{{1,9}}) ?{}\b"
    )
    ki, hp = (re.search(pattern.format(unit), text) for unit in ("ki", "(?:hp|health)"))
    return (int(ki[1]) if ki else 0, int(hp[1]) if hp else 0) if ki or hp else None
