"""A write with an Idempotency-Key is done once."""

import pytest

from tests.api.client import Api
from tests.racing import race
from tests.sheets.factories import fresh, make_character, make_gear

PRICE = 150  # 100 at the Market, and half as much again on Earth


@pytest.fixture
def goku(owner):
    return make_character(owner, zeni=1000)


@pytest.fixture
def buy(goku, owner):
    api, bean = Api(owner), make_gear("Bean", price=100)

    def buy(key, character=goku, api=api):
        path = f"characters/{character.pk}/holdings/"
        return api.send("post", path, {"gear": bean.pk}, {"Idempotency-Key": key}).status_code

    return buy


def test_a_purchase_that_is_sent_again_is_paid_for_once(buy, goku):
    assert [buy("first"), buy("first"), buy("second")] == [204, 409, 204]
    assert fresh(goku).zeni == 1000 - 2 * PRICE


@pytest.mark.django_db(transaction=True)
def test_the_same_holds_for_two_sent_at_once(buy, goku, owner):
    second = Api(owner)
    assert sorted(race(lambda: buy("key"), lambda: buy("key", api=second))) == [204, 409]
    assert fresh(goku).zeni == 1000 - PRICE


def test_a_refusal_does_not_spend_the_key(buy, owner):
    assert [buy("key", make_character(owner, "Yamcha", zeni=0)), buy("key")] == [400, 204]


def test_each_account_has_its_own_keys(buy, other):
    assert [buy("key"), buy("key", make_character(other, "Vegeta", zeni=1000), Api(other))] == [204, 204]


@pytest.mark.parametrize("key", ["", "two words", "x" * 201, "é"])
def test_an_unfit_key_is_refused_rather_than_ignored(buy, goku, key):
    assert (buy(key), fresh(goku).zeni) == (400, 1000)
