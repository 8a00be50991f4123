import pytest
from hypothesis import given
from hypothesis import strategies as st

from dragonworld.rules.asks import Choice, Number, Pick, Ratio, Several, Switch
from dragonworld.world.forms.asks import form_for
from dragonworld.world.models import World
from dragonworld.world.numbers import read_whole, short
from dragonworld.world.services import worlds
from dragonworld.world.templatetags.world import big


@pytest.mark.parametrize(
    "typed",
    [
        "40000000000",
        " 40,000,000,000\t",
        "40 000 000 000",
        "40\u202f000\u00a0000 000",
        "40.000.000.000",
        "40'000'000'000",
        "40_000_000_000",
        "40,00,00,00,000",
        "4e10",
        "4E+10",
        "4 × 10^10",
        "4x10¹⁰",
        "40 Billion",
        "40b",
        "0.04t",
        "４０，０００，０００，０００",
        "٤٠٠٠٠٠٠٠٠٠٠",
        "+40000000000",
    ],
)
def test_a_number_reads_the_same_however_it_is_typed(typed):
    assert read_whole(typed) == 40_000_000_000


@pytest.mark.parametrize(
    "typed", ["", "1.000", "1,5", "1.5", "1,00", "1,000.50", "1.2345k", "9^9^9", "1e9999", "nine"]
)
def test_what_is_ambiguous_or_not_whole_is_refused(typed):
    with pytest.raises(ValueError, match=r"whole number|fraction"):
        read_whole(typed)


@given(st.integers(-(10**60), 10**60))
def test_what_is_shown_exactly_reads_back(number):
    assert read_whole(f"{number:,}") == number


@given(st.integers(0, 10**70))
def test_a_short_number_is_within_a_hundredth_and_never_above(number):
    assert 0 <= (number - read_whole(short(number))) * 100 <= number


def test_big_numbers_are_short_but_keep_their_exact_value():
    assert [short(n) for n in (9001, 4 * 10**10, 10**30)] == ["9,001", "40 billion", "1 × 10^30"]
    assert f'value="{10**30 + 1}"' in big(10**30 + 1)


def test_postgres_keeps_every_digit(db):
    worlds.current()
    World.objects.update(starting_power=10**60 + 1)
    power = World.objects.get(starting_power__gt=10**60).starting_power
    assert (power, type(power)) == (10**60 + 1, int)


CHOICES = (Choice("a", "A"), Choice("b", "B"))
ASKS = [
    Pick(name="pick", label="Pick", choices=CHOICES),
    Several(name="several", label="Several", choices=CHOICES, most=1),
    Number(name="number", label="Number", least=0, most=10**40, default=1, ours=True),
    Ratio(name="ratio", label="Ratio", least=0, most=2, default="1"),
    Switch(name="switch", label="Switch"),
]


def test_a_games_questions_become_a_form_that_gives_its_answers():
    form = form_for(ASKS)({"pick": "b", "several": ["a"], "number": "10^30", "ratio": " 2/3"})
    assert form.is_valid()
    assert form.cleaned_data == {
        "pick": "b",
        "several": ("a",),
        "number": 10**30,
        "ratio": "2/3",
        "switch": False,
    }
    assert str(form).count("our default") == 1


def test_the_games_own_checks_show_on_their_fields():
    form = form_for(ASKS)({"pick": "a", "several": ["a", "b"], "number": "-1", "ratio": "3"})
    assert set(form.errors) == {"several", "number", "ratio"}
