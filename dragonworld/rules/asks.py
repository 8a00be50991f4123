"""Questions that a game puts to a person. Forms for moves, sheets and house rules are built from these."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import Any

from msgspec import Struct

from dragonworld.rules.errors import Invalid

Answer = bool | int | str | tuple[str, ...]

GROUPED = re.compile(r"-?[1-9][0-9]{0,2}(,[0-9]{3}){1,40}(\.[0-9]+)?")


def ungrouped(text: str) -> str:
    """`1,200` without its comma. `1,5` keeps it, and so is refused."""
    return text.replace(",", "") if GROUPED.fullmatch(text) else text


class Question(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind", tag=str.lower):
    name: str
    label: str
    help: str = ""
    ours: bool = False  # the book is silent, so the screen marks the default as ours

    def spell(self, answer: object) -> str:
        """An answer as people read it."""
        if isinstance(answer, bool):
            return "Yes" if answer else "No"
        return f"{answer:,}" if isinstance(answer, int) else str(answer or "—")


class Choice(Struct, frozen=True, gc=False):
    value: str
    label: str


def loosely(word: object) -> str:
    """A word without its letter case or separators, so that `Max HP` reads as `max_hp`."""
    return re.sub(r"[\s_-]+", "", str(word)).casefold()


def chosen(choices: Sequence[Choice], answer: object) -> str | None:
    """The value that an answer names, exactly or else as the only one that is spelled nearly so."""
    word = str(answer)
    for choice in choices:
        if choice.value == word:
            return choice.value
    alike = [choice.value for choice in choices if loosely(choice.value) == loosely(word)]
    return alike[0] if len(alike) == 1 and isinstance(answer, str) else None


class Among(Question, frozen=True, kw_only=True):
    choices: tuple[Choice, ...]

    def spell(self, answer: object) -> str:
        labels = {choice.value: choice.label for choice in self.choices}
        picked = answer if isinstance(answer, list | tuple) else [answer]
        return ", ".join(labels[value] for value in picked if value in labels) or "None"


class Pick(Among, frozen=True, kw_only=True):
    """One of the choices. The first is the default."""

    @property
    def default(self) -> str:
        return self.choices[0].value

    def read(self, answer: object) -> str:
        if isinstance(answer, list | tuple) and len(answer) == 1:
            answer = answer[0]
        if (value := chosen(self.choices, answer)) is not None:
            return value
        raise Invalid(f"{self.label}: choose {' or '.join(c.label for c in self.choices)}.", self.name)

    def sample(self, random: Random) -> str:
        return self.choices[int(random.random() * len(self.choices))].value


class Several(Among, frozen=True, kw_only=True):
    """From `least` to `most` different choices, in the order given."""

    least: int = 0
    most: int
    ticked: tuple[str, ...] = ()  # the default, where that is not the first `least`

    @property
    def default(self) -> tuple[str, ...]:
        return self.ticked or tuple(choice.value for choice in self.choices[: self.least])

    def read(self, answer: object) -> tuple[str, ...]:
        said = answer if isinstance(answer, list | tuple) else [answer]
        values = (chosen(self.choices, word) for word in said[: self.most])
        picked = tuple(dict.fromkeys(value for value in values if value is not None))
        if len(picked) != len(said) or len(picked) < self.least:
            count = self.most if self.least == self.most else f"{self.least} to {self.most}"
            among = ", ".join(choice.label for choice in self.choices)
            raise Invalid(f"{self.label}: choose {count} of {among}.", self.name)
        return picked

    def sample(self, random: Random) -> tuple[str, ...]:
        picked = random.sample(self.choices, random.randint(self.least, self.most))
        return tuple(choice.value for choice in picked)


class Number(Question, frozen=True, kw_only=True):
    """A whole number, as large as the game needs."""

    least: int
    most: int
    default: int | None  # None: it may be left blank

    def read(self, answer: object) -> int | None:
        if answer is None and self.default is None:
            return None
        if isinstance(answer, str) and GROUPED.fullmatch(answer) and "." not in answer:
            answer = int(ungrouped(answer))
        if type(answer) is not int or not self.least <= answer <= self.most:
            raise Invalid(
                f"{self.label}: give a whole number from {self.least:,} to {self.most:,}.", self.name
            )
        return answer

    def sample(self, random: Random) -> int:
        return random.randint(self.least, self.most)


class Ratio(Question, frozen=True, kw_only=True):
    """An exact number that need not be whole, kept as text: `1.5` or `2/3`. It may be typed `×3`."""

    least: int
    most: int
    default: str

    def read(self, answer: object) -> str:
        text = "/".join(ungrouped(part.strip()) for part in str(answer).strip().strip("xX×").split("/"))
        try:
            # An exponent would let a few characters stand for an enormous number.
            if len(text) <= 100 and "e" not in text.lower() and self.least <= Fraction(text) <= self.most:
                return text
        except ValueError, ZeroDivisionError:
            pass
        raise Invalid(
            f"{self.label}: give a number such as 1.5 or 2/3, from {self.least:,} to {self.most:,}.",
            self.name,
        )

    def sample(self, random: Random) -> str:
        return str(Fraction(random.randint(2 * self.least, 2 * self.most), 2))


class Switch(Question, frozen=True, kw_only=True):
    default: bool = False

    def read(self, answer: object) -> bool:
        if not isinstance(answer, bool):
            raise Invalid(f"{self.label}: answer true or false.", self.name)
        return answer

    def sample(self, random: Random) -> bool:
        return random.random() < 0.5


class Text(Question, frozen=True, kw_only=True):
    default: str = ""
    longest: int = 60

    def read(self, answer: object) -> str:
        if type(answer) is int and abs(answer) < 10**self.longest:  # YAML reads `wound: 12` as a number
            answer = str(answer)
        if not isinstance(answer, str) or len(answer) > self.longest or "\0" in answer:
            raise Invalid(f"{self.label}: write at most {self.longest} characters.", self.name)
        return answer.strip()

    def sample(self, random: Random) -> str:
        return self.default


Ask = Pick | Several | Number | Ratio | Switch | Text


def read_answers(asks: Sequence[Ask], answers: Mapping[str, object]) -> dict[str, Any]:
    """Check every answer and fill in the defaults, or raise `Invalid`."""
    for name in answers.keys() - {ask.name for ask in asks}:
        raise Invalid(f"Nothing here asks for '{name}'.", name)
    return {ask.name: ask.read(answers[ask.name]) if ask.name in answers else ask.default for ask in asks}
