"""From a pasted post to techniques, with all that disagrees with the rules or could not be read."""

import re
from dataclasses import dataclass
from functools import cache

from dragonworld.rules.dragon_world.catalogue import CATALOGUE
from dragonworld.rules.dragon_world.custom import read_custom
from dragonworld.rules.games import DEFAULT_GAME, games
from dragonworld.world.errors import Denied
from techniques.forum import answers, template
from techniques.forum.findings import Pasted, quoted
from techniques.forum.posts import DESCRIPTION, NAME, Block, blocks, label_key
from techniques.lessons import Lesson, lessons
from techniques.texts import text_of

LONGEST_POST = 200_000
MOST_TECHNIQUES = 100
LONGEST_FIELD = 2_000
NUMBERED = re.compile(r"^\W{0,4}\d{1,3}[.):]")


@dataclass(frozen=True)
class Post:
    techniques: list[Pasted]
    skipped: list[str]  # lines that belong to no technique


@cache
def labels(game: str) -> dict[str, str]:
    """The field that each label of a game's posts stands for."""
    words = dict.fromkeys(("name", "technique name"), NAME) | dict.fromkeys(
        ("description", "desc"), DESCRIPTION
    )
    if game == DEFAULT_GAME:
        return words | template.LABELS
    return {
        label_key(answers.label_of(ask)): f"ask {ask.name}" for ask in games()[game].technique_asks
    } | words


def read_post(text: str, game: str = DEFAULT_GAME) -> Post:
    if len(text) > LONGEST_POST:
        raise Denied(f"That is over {LONGEST_POST:,} characters. Paste it in parts.", "post")
    post = Post([], [])
    for block in blocks(text, labels(game), template.belongs):
        if block.has_numbers or DESCRIPTION in block.fields:
            if len(post.techniques) == MOST_TECHNIQUES:
                raise Denied(f"That holds over {MOST_TECHNIQUES} techniques. Paste it in parts.", "post")
            post.techniques.append(_technique(block, game))
        elif NAME in block.fields:
            block.stray.insert(0, f"Name: {block.fields[NAME]}")
        for line in block.stray:
            if game == DEFAULT_GAME and (entry := _premade(NUMBERED.sub("", line).rpartition("Name: ")[2])):
                post.techniques.append(Pasted(entry.name, premade=entry.slug))
            else:
                post.skipped.append(line)
    if len(post.techniques) > 2 * MOST_TECHNIQUES:
        raise Denied(f"That holds over {MOST_TECHNIQUES} techniques. Paste it in parts.", "post")
    return post


def _technique(block: Block, game: str) -> Pasted:
    fields = block.fields
    pasted = Pasted(" ".join((fields.get(NAME) or block.title).split())[:100])
    if not fields.get(NAME):
        if block.title:
            pasted.add("note", "It has no Name line, so it is named after its spoiler.")
        else:
            pasted.add("error", "It has no Name line.")
    if long := [
        key for key, value in fields.items() if key != DESCRIPTION and len(label_key(value)) > LONGEST_FIELD
    ]:
        pasted.add("error", f"{quoted(fields[long[0]])} is over {LONGEST_FIELD:,} characters.")
        return pasted
    if game != DEFAULT_GAME:
        _build(pasted, game, block, answers.read_build(fields, games()[game].technique_asks, pasted))
        return pasted
    entry = _premade(pasted.name)
    _build(pasted, game, block, template.read_build(fields, pasted))
    if pasted.text:
        template.check_numbers(fields, read_custom(pasted.text.build), pasted)
    # A custom technique may take a famous name, but then it says nothing that the builder could not.
    # A misspelt effect is still the builder's.
    unread = any(f.text.startswith("Could not") and template.HINT not in f.text for f in pasted.findings)
    if entry and (unread or not pasted.text):
        return _as_premade(entry, fields)
    if entry:
        pasted.add("note", f"It is read as a custom technique, not as the book's {entry.name}.")
    return pasted


def _build(pasted: Pasted, game: str, block: Block, build: dict[str, object]) -> None:
    if not pasted.has("error"):
        try:
            pasted.text = text_of(game, pasted.name, block.fields.get(DESCRIPTION, ""), build)
        except Denied as denied:
            pasted.add("error", denied.reason)


def _as_premade(lesson: Lesson, fields: dict[str, str]) -> Pasted:
    pasted, cost = Pasted(lesson.name, premade=lesson.slug), lesson.entry.cost
    posted, right = (re.findall(r"\d+", text)[:1] for text in (fields.get("cost", ""), cost))
    if posted and right and posted != right:
        pasted.add("differs", f"Cost is posted as {quoted(fields['cost'])}, but the rules give {cost}.")
    if fields.keys() - {NAME, DESCRIPTION, "cost"}:
        pasted.add("note", "It is read as the book's technique, so of its numbers only the Cost is checked.")
    return pasted


def _premade(name: str) -> Lesson | None:
    return _by_name().get(_letters(name)) if len(name) < 100 else None


@cache
def _by_name() -> dict[str, Lesson]:
    book = [Lesson(entry.slug, entry.name, entry, entry.requires) for entry in CATALOGUE.values()]
    return {_letters(lesson.name): lesson for lesson in (*book, *lessons().values())}


def _letters(name: str) -> str:
    return "".join(sign for sign in label_key(name) if sign.isalnum())
