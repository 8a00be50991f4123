import pytest
from django.db.models import F

from dragonworld.world.errors import Denied
from sheets.models import Account, Character, Holding
from sheets.services import ledger
from tests.sheets.factories import SET_UP, assert_ledger_adds_up, credit, make_character, make_gear


def test_huge_power_levels_stay_exact(owner):
    goku = make_character(owner, power_level=10**60)
    credit(goku, power_level=1)
    assert Character.objects.get(pk=goku.pk).power_level == 10**60 + 1
    assert_ledger_adds_up(goku)


def test_a_transfer_that_cannot_be_paid_changes_nothing(owner, other):
    goku, vegeta = make_character(owner, zeni=10), make_character(other)

    def trade():
        with ledger.Books(SET_UP) as books:
            books.change(vegeta, Account.ZENI, 5)
            books.transfer(goku, vegeta, Account.ZENI, 11)

    with pytest.raises(Denied, match="1 too few"):
        trade()
    assert list(Character.objects.order_by("pk").values_list("zeni", flat=True)) == [10, 0]


def test_many_sheets_change_in_one_statement(owner, gm, django_assert_max_num_queries):
    hurt, well = make_character(owner, hp_lost=40), make_character(owner)
    everyone, cause = Character.objects.filter(owner=owner), ledger.Cause("100% rested", gm)
    with django_assert_max_num_queries(3):
        assert (
            ledger.change_all(characters=everyone, account=Account.HP_LOST, amount=-F("hp_lost"), cause=cause)
            == 1
        )
    assert ledger.change_all(characters=everyone, account=Account.EXP, amount=100, cause=cause) == 2
    assert set(everyone.values_list("hp_lost", "exp")) == {(0, 100)}
    assert_ledger_adds_up(hurt)
    assert_ledger_adds_up(well)


def test_a_full_account_does_not_hold_up_a_gain_for_everyone(owner):
    most = ledger.MOST[Account.EXP]
    everyone = [make_character(owner, exp=exp) for exp in (most, most - 1, 0)]
    ledger.change_all(characters=Character.objects.all(), account=Account.EXP, amount=100, cause=SET_UP)
    assert list(Character.objects.order_by("pk").values_list("exp", flat=True)) == [most, most, 100]
    for character in everyone:
        assert_ledger_adds_up(character)


def test_a_thing_is_handed_over_once(owner, other):
    goku, vegeta = make_character(owner, gear=[make_gear()]), make_character(other)
    pole, stale = goku.holdings.get(), goku.holdings.get()
    with ledger.Books(SET_UP) as books:
        books.hand_over(pole, vegeta)
        with pytest.raises(Denied, match="no longer has"):
            books.hand_over(stale, vegeta)
    assert Holding.objects.get().character == vegeta
    assert_ledger_adds_up(goku)
    assert_ledger_adds_up(vegeta)


def test_a_refused_change_leaves_the_others_in_the_books(owner):
    goku, pole = make_character(owner, zeni=10), make_gear()
    with ledger.Books(SET_UP) as books:
        books.grant(goku, pole, ledger.MOST_HOLDINGS)
        books.change(goku, Account.ZENI, -6)
        with pytest.raises(Denied, match="things at most"):
            books.grant(goku, pole)
        with pytest.raises(Denied, match="2 too few"):
            books.change(goku, Account.ZENI, -6)
    assert (Character.objects.get().zeni, Holding.objects.count()) == (4, ledger.MOST_HOLDINGS)
    assert_ledger_adds_up(goku)


def test_entries_read_as_words(owner):
    goku = make_character(owner, zeni=2000, ki_lost=30)
    with ledger.Books(SET_UP) as books:
        books.change(goku, Account.ZENI, -1500)
        books.change(goku, Account.KI_LOST, -20)
        books.change(goku, Account.HP_LOST, 5)
        books.remove(books.grant(goku, make_gear(), 2)[0])
    said = ["−1,500 Zeni", "20 Ki regained", "5 HP lost", "Gained 2 × Power Pole", "Lost Power Pole"]
    assert list(map(str, books.entries)) == said
