"""Turns as text: BBCode for the forum, Markdown for Discord, or plain. It holds only what is public."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from django.urls import reverse

from battles.models import Entry
from battles.watching import turns
from battles.watching.reels import Reel
from battles.watching.turns import Passage, Turn
from dragonworld.rules.board import Board, Card, Sum, Term
from dragonworld.world.services import worlds
from techniques.forum.writing import BBCODE, DISCORD


@dataclass(frozen=True)
class Style:
    name: str
    escape: Callable[[str], str]
    bold: str
    struck: str
    aside: str  # leads a line of figures, or of someone's words
    link: str


STYLES = {
    "bbcode": Style(BBCODE.name, BBCODE.escape, BBCODE.bold, "[S]{}[/S]", "• ", "[URL]{}[/URL]"),
    "discord": Style(DISCORD.name, DISCORD.escape, DISCORD.bold, "~~{}~~", "> ", "<{}>"),
    "plain": Style("Plain text", str, "{}", "(undone) {}", "    ", "{}"),
}


def turn_text(reel: Reel, number: int, style: Style) -> str:
    return turn_texts(reel, number, [style])[0]


def fight_text(reel: Reel, style: Style) -> str:
    return fight_texts(reel, [style])[0]


def turn_texts(reel: Reel, number: int, styles: Sequence[Style]) -> list[str]:
    """The turn in which an entry was made, with a link to its end, in each style."""
    turn = turns.at(reel, number)
    return ["\n".join([*written(reel, turn, s), *link(reel, s, turn.last.number)]) for s in styles]


def fight_texts(reel: Reel, styles: Sequence[Style]) -> list[str]:
    whole, texts = turns.cut(reel, reel.read(0, reel.length)), []
    for style in styles:
        head = "\n".join([style.bold.format(style.escape(reel.title)), *link(reel, style)])
        parts = ("\n".join(written(reel, turn, style)) for turn in whole)
        texts.append("\n\n".join([head, *filter(None, parts)]))
    return texts


def link(reel: Reel, style: Style, number: int = 0) -> Iterator[str]:
    if reel.fight:
        address = worlds.absolute(reverse("fight-replay", args=[reel.fight.pk]))
        yield style.link.format(f"{address}?at={number}" if number else address)


def written(reel: Reel, turn: Turn, style: Style, *, remarks: bool = True) -> Iterator[str]:
    """What the book asks of a posted turn: its rolls and modifiers, then Power Levels and Leagues."""
    if turn.heading:
        heading = style.bold.format(style.escape(turn.heading.text))
        yield style.struck.format(heading) if turn.undone else heading
    for passage in turn.passages:
        yield from told(passage, style)
        if remarks and passage.leads and passage.line.remark:
            yield from quoted(reel, passage, style)
    if turn.heading and not turn.undone:
        turn.board = turn.board or reel.board(turn.last)
        yield from standings(turn.board, turn.heading.by, style)


def told(passage: Passage, style: Style) -> Iterator[str]:
    mark = style.struck if passage.undone else "{}"
    for event in passage.events:
        yield mark.format(style.escape(event.text))
        for number in event.sums:
            yield style.aside + mark.format(style.escape(worked(number)))
    if passage.leads and passage.line.record.entered:
        yield style.aside + mark.format("Dice entered from the table")


def quoted(reel: Reel, passage: Passage, style: Style) -> Iterator[str]:
    line = passage.line
    seat = reel.seats.get(line.record.entrant) if line.kind == Entry.Kind.REMARK else None
    for words in filter(str.strip, f"{seat.name if seat else 'GM'}: {line.remark}".splitlines()):
        yield style.aside + style.escape(words)


def worked(number: Sum) -> str:
    """`Attack Roll 19 = 1d20 (14) + 5 Combat`"""
    terms = " ".join(f"{'−' if term.value < 0 else '+'} {spelt(term)}" for term in number.terms)
    return f"{number.label} {number.total:,}{terms and ' = '}{terms.removeprefix('+ ')}"


def spelt(term: Term) -> str:
    if not term.faces:
        return f"{abs(term.value):,} {term.label}".strip()
    dice = f"{len(term.faces)}d{term.sides}"
    thrown = f"{dice} ({', '.join(map(str, term.faces))})"
    label = "" if term.label in (dice, f"d{term.sides}") else term.label
    counted = thrown if abs(term.value) == sum(term.faces) else f"{abs(term.value):,} from {thrown}"
    return f"{counted} {label}".strip()


def standings(board: Board, entrant: str, style: Style) -> Iterator[str]:
    """Each fighter's bars and numbers, and how they and this entrant stand against each other."""
    own = {card.name for card in board.cards if entrant in card.entrants}
    for card in board.cards:
        versus = [stat for stat in card.versus if card.name in own or stat.label in own]
        facts = [*facts_of(card), *(f"{stat.value} vs {stat.label}" for stat in versus)]
        yield f"{style.bold.format(style.escape(card.name))}: {style.escape(' · '.join(facts))}"


def facts_of(card: Card) -> list[str]:
    if card.condition != "fighting":
        return [card.condition.replace("-", " ").capitalize()]
    return [
        *(
            f"{bar.label} {bar.value:,}" + f"/{bar.most:,}" * (bar.tone not in ("shield", "fury"))
            for bar in card.bars
        ),
        *(f"{stat.label} {stat.value}" for stat in card.stats),
        *(badge.label for badge in card.badges),
    ]
