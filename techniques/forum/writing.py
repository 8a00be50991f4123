"""Techniques as BBCode or Discord Markdown, in a form that `reading` takes back unchanged."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from dragonworld.rules.games import DEFAULT_GAME, games
from dragonworld.world.markup import BREAK, bbcode_text, discord_text
from techniques.forum import answers
from techniques.forum.posts import is_structure, label_within
from techniques.forum.reading import labels
from techniques.texts import Text

TEMPLATE = ("Type", "Action", "Damage", "Effects", "Cost")


@dataclass(frozen=True)
class Dialect:
    name: str
    escape: Callable[[str], str]
    bold: str
    box: str  # around one technique

    def fields(self, fields: Iterable[tuple[str, str]]) -> str:
        return "\n".join(
            f"{self.bold.format(f'{label}:')} {self.escape(value)}" for label, value in fields if value
        )

    def technique(self, text: Text) -> str:
        if text.game == DEFAULT_GAME:
            numbers = [(stat.label, stat.value) for stat in text.stats if stat.label in TEMPLATE]
        else:
            asks = games()[text.game].technique_asks
            numbers = [
                (answers.label_of(a), answers.written(a, text.build.get(a.name, a.default))) for a in asks
            ]
        fields = [("Name", text.name), ("Description", _defused(text)), *numbers]
        label = label_within(tuple(labels(text.game)))  # One amid a player's words must not start a field.
        body = self.fields((name, label.sub(rf"\g<0>{BREAK}", value)) for name, value in fields)
        title = text.name.translate(str.maketrans('"[]', "”()"))
        return self.box.format(title=title, body=body)


def _defused(text: Text) -> str:
    """A description in which no line can pass for a field: such a line's first word is split invisibly."""
    lines = text.description.split("\n")
    for number, line in enumerate(lines):
        if number and is_structure(line, labels(text.game)):
            at = next(at for at, sign in enumerate(line) if sign.isalnum()) + 1
            lines[number] = f"{line[:at]}{BREAK}{line[at:]}"
    return "\n".join(lines)


BBCODE = Dialect("BBCode", bbcode_text, "[B]{}[/B]", '[SPOILER="{title}"]\n{body}\n[/SPOILER]')
# Brackets are defused here too, since a paste may mix the two.
DISCORD = Dialect("Discord", lambda text: discord_text(bbcode_text(text)), "**{}**", "{body}")
DIALECTS = (BBCODE, DISCORD)
