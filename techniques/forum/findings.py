"""What the checker has to say about one pasted technique."""

from dataclasses import dataclass, field
from typing import Literal

from techniques.texts import Text

Level = Literal[
    "error",  # no technique can be made of it
    "unread",  # words that may have meant something
    "differs",  # a posted number is not what the rules give
    "note",  # something that was filled in
]


@dataclass(frozen=True)
class Finding:
    level: Level
    text: str


@dataclass
class Pasted:
    name: str
    text: Text | None = None  # a legal custom technique, with the rules' numbers
    premade: str = ""  # or the slug of one of the book's
    findings: list[Finding] = field(default_factory=list)

    def add(self, level: Level, text: str) -> None:
        self.findings.append(Finding(level, text))

    def has(self, *levels: Level) -> bool:
        return any(finding.level in levels for finding in self.findings)

    @property
    def doubtful(self) -> bool:
        """It may not be what its author meant, so it is not taken unless they tick it."""
        return self.has("unread")

    @property
    def correct(self) -> bool:
        return not self.has("error", "unread", "differs")


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text[:120]}{'…' * (len(text) > 120)}”"
