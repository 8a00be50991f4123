import random
import re

import d20
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battles import avrae
from dragonworld.rules.errors import Invalid


def reply(expression, note="Result"):
    """Avrae's reply to a real roll of the `d20` package, and the faces that were thrown."""
    roll = d20.roll(expression)
    shown = str(roll).rpartition(" = ")[0]
    dice = d20.utils.dfs(roll.expr, lambda node: isinstance(node, d20.Dice))
    faces = tuple(die.values[0].values[0] for die in dice.values)
    return f"@Ana  :game_die:\n**{note}**: {shown}\n**Total**: {roll.total}", faces


def rendered(text):
    return re.sub(r"[*~`]", "", text).replace(":game_die:", "🎲")


@pytest.mark.parametrize(
    "text", ["3 5", "3,5", " 3, 5\r\n", "3+5", "(3, 5)", "[3, 5]", "3 and 5", "３　５", "3+5=8"]
)
def test_typed_faces_are_read_however_they_are_separated(text):
    assert avrae.read(text, count=2, sides=8) == avrae.Reading((3, 5))


NOTES = st.one_of(
    st.sampled_from(
        ["Total", "Total: 20", "8d8 (8, 8)", "x: 2d8 (8, 8) + 4", "2d8 (8, 8) = 16", "[a: b", "7"]
    ),
    st.text(st.characters(exclude_categories=["Cc", "Cs", "Zl", "Zp"]), min_size=1, max_size=30),
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.integers(1, 9), st.sampled_from([4, 8, 12, 20]), st.integers(-9, 30), NOTES, st.randoms())
def test_a_reply_gives_its_faces_and_never_those_of_its_note(count, sides, modifier, note, source):
    random.seed(source.random())
    text, faces = reply(f"{count}d{sides}{modifier:+}", note)
    for pasted in (text, rendered(text), text.replace("\n", "\r\n"), text.replace("\n", " ")):
        reading = avrae.read(pasted, count=count, sides=sides, modifier=modifier)
        assert reading == avrae.Reading(faces, modifier=modifier)


def test_the_command_is_one_that_avrae_can_roll():
    assert avrae.command(2, 8, "damage", 4) == "!r 2d8+4 damage"
    roll = d20.roll(avrae.command(1, 20, "attack", -2).removeprefix("!r "), allow_comments=True)
    assert roll.comment == "attack"


def test_the_players_own_command_and_chatter_are_not_dice():
    text = "!r 1d20 try: 1d20 (20)\nhoping for: 1d20 (20)\nAvrae — Today at 9:14\nResult: 1d20 (3)\nTotal: 3"
    assert avrae.read(text, count=1, sides=20).faces == (3,)


def test_a_repeated_roll_gives_a_die_a_line():
    text = "@Ana\n1d20 (20): Rolling 2 iterations...\n1d20 (14) + 5 = `19`\n1d20 (**1**) + 5 = `6`\n25 total."
    assert avrae.read(text, count=2, sides=20).faces == (14, 1)


def test_with_too_many_dice_the_first_ones_count():
    reading = avrae.read("Result: 3d8 (2, 7, 8) + 4", count=2, sides=8)
    assert (reading.faces, reading.notes) == ((2, 7), ("You gave 3 dice for 2, so the first 2 count.",))


def test_with_too_few_dice_the_rest_are_thrown_afterwards():
    first = avrae.read("Result: 2d8 (2, 7) + 4", count=3, sides=8, modifier=4)
    assert (first.faces, first.missing) == ((2, 7), 1)
    rest = avrae.read("Result: 1d8 (5)", count=3, sides=8, modifier=4, have=first.faces)
    assert (rest.faces, rest.missing, rest.notes) == ((2, 7, 5), 0, ())


@pytest.mark.parametrize("text", ["**Result**: 2d20kh1 (~~4~~, 17)", "Result: 2d20kh1 (4, 17)"])
def test_a_dropped_die_was_thrown_all_the_same(text):
    assert avrae.read(text, count=2, sides=20).faces == (4, 17)
    assert avrae.read(text, count=1, sides=20).faces == (4,)


def test_a_differing_modifier_is_pointed_out():
    (note,) = avrae.read("to hit: 1d20 (14) + 5 - 1 [grappled: 2]", count=1, sides=20, modifier=6).notes
    assert note == "Your roll adds +4, but the modifier here is +6, and that is used."


def test_dice_of_another_size_are_left_alone():
    reading = avrae.read("Result: 1d20 (14) + 1d4 (3) + 5", count=1, sides=4)
    assert (reading.faces, reading.notes) == ((3,), ("Only the d4 is read here, not the d20.",))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "No d8 found"),
        ("!r 2d8+4", "No d8 found"),
        ("3.5", "No d8 found"),
        ("-3 5", "No d8 found"),
        ("12", "A d8 cannot show 12"),
        ("0 1", "A d8 cannot show 0"),
        ("9" * 4000, "A d8 cannot show 999"),
        ("Result: 2d6 (1, 2)", "a roll of d6, but this one needs d8"),
        ("1 " * 2001, "over 4,000 characters"),
    ],
    ids=range(9),
)
def test_what_cannot_be_read_is_refused_with_the_cause(text, reason):
    with pytest.raises(Invalid, match=reason):
        avrae.read(text, count=2, sides=8)


@settings(derandomize=True, max_examples=500, deadline=None)
@given(
    st.lists(
        st.sampled_from([*"d()[]:=,+-*~ \n²٣", "2d8", "(3, 5)", "8", "Total: 4", "kh1", "->"]), max_size=20
    )
)
def test_any_text_gives_possible_faces_or_a_refusal(parts):
    try:
        reading = avrae.read("".join(parts), count=2, sides=8, modifier=4)
    except Invalid:
        return
    assert len(reading.faces) + reading.missing == 2
    assert set(reading.faces) <= set(range(1, 9))


def test_a_note_on_a_repeated_roll_is_not_dice_either():
    text = "@Ana\n2d8 (8, 8) = 16: Rolling 2 iterations...\n1d8 (3) = `3`\n1d8 (5) = `5`\n8 total."
    assert avrae.read(text, count=2, sides=8).faces == (3, 5)
