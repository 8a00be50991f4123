import pytest

from dragonworld.rules.asks import Choice, Number, Pick, Several, Switch, Text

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
