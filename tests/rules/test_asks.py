import pytest

from dragonworld.rules.asks import Choice, Number, Pick, Ratio, Several, Switch, Text
from dragonworld.rules.errors import Invalid

NAMED = {"name": "it", "label": "It"}
CHOICES = (Choice("ana", "Ana"), Choice("bo", "Bo"))


@pytest.mark.parametrize(
    ("ask", "answer", "words"),
    [
        (Pick(choices=CHOICES, **NAMED), "bo", "Bo"),
        (Several(choices=CHOICES, most=2, **NAMED), ["bo", "ana"], "Bo, Ana"),
        (Several(choices=CHOICES, most=2, **NAMED), (), "None"),
        (Number(least=0, most=10**6, default=None, **NAMED), 9001, "9,001"),
        (Number(least=0, most=10**6, default=None, **NAMED), 0, "0"),
        (Number(least=0, most=10**6, default=None, **NAMED), None, "—"),
        (Switch(**NAMED), False, "No"),
        (Text(**NAMED), "1d10", "1d10"),
    ],
)
def test_an_answer_is_spelled_as_people_read_it(ask, answer, words):
    assert ask.spell(answer) == words


RATIO = Ratio(least=0, most=10**6, default="1", **NAMED)
NUMBER = Number(least=0, most=10**6, default=0, **NAMED)


@pytest.mark.parametrize(
    ("ask", "typed", "read"),
    [
        (RATIO, "x3", "3"),
        (RATIO, " × 1.5", "1.5"),
        (RATIO, "50X", "50"),
        (RATIO, "2 / 3", "2/3"),
        (RATIO, "1,200.5", "1200.5"),
        (NUMBER, "1,200", 1200),
    ],
)
def test_a_number_is_read_as_people_type_it(ask, typed, read):
    assert ask.read(typed) == read


@pytest.mark.parametrize("ask", [RATIO, NUMBER], ids=["ratio", "number"])
@pytest.mark.parametrize("typed", ["1,5", "0,500", "1 2", "2x3", "1e3", "x", "1,200,000", "1" + ",000" * 50])
def test_a_number_that_is_unclear_or_too_large_is_refused(ask, typed):
    with pytest.raises(Invalid, match="It: give"):
        ask.read(typed)
