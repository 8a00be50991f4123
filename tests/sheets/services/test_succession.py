import pytest

from dragonworld.world.errors import Denied, Forbidden
from sheets.lessons import learned
from sheets.models import Character, Life
from sheets.services import characters, succession
from techniques.lessons import lessons
from techniques.services import queue
from tests.battles.seasons import fresh
from tests.racing import race
from tests.sheets.factories import assert_ledger_adds_up, make_character, make_gear

RICH = {"power_level": 9001, "zeni": 777, "exp": 300, "bonus_exp": 40, "dragon_balls": 2}


@pytest.fixture
def things(db):
    return [make_gear("Blaster", price=2000), make_gear("Senzu"), make_gear("Oozaru", "form")]


def plain_techniques(count):
    return [slug for slug, lesson in lessons().items() if not (lesson.requires or lesson.entry.tags)][:count]


def values(character):
    return {name: getattr(fresh(character), name) for name in RICH}


def test_reincarnation_passes_on_power_learning_and_the_worth_of_ordinary_items(owner, things):
    techniques = [*plain_techniques(6), "kai-kai", "kai-kai-enhanced"]
    old = make_character(owner, life="slain", techniques=techniques, gear=things, **RICH)
    uub = succession.reincarnate(character=old, by=owner, heir="Uub")
    assert values(uub) == {"power_level": 9001, "zeni": 3000, "exp": 700, "bonus_exp": 40, "dragon_balls": 0}
    assert (uub.holdings.count(), uub.slots.count(), uub.approved) == (0, 0, False)
    assert (fresh(old).life, fresh(old).successor, fresh(old).exp) == (Life.REINCARNATED, uub, 0)
    assert_ledger_adds_up(old)
    assert_ledger_adds_up(uub)


@pytest.mark.parametrize(
    ("fields", "why"),
    [({}, "upon death"), ({"life": "dead"}, "upon death"), ({"life": "maikai"}, "for good")],
)
def test_only_the_newly_dead_reincarnate(owner, fields, why):
    with pytest.raises(Denied, match=why):
        succession.reincarnate(character=make_character(owner, **fields), by=owner, heir="Uub")


@pytest.mark.django_db(transaction=True)
def test_a_double_click_makes_one_heir(owner):
    old = make_character(owner, life="slain")
    race(*[lambda: succession.reincarnate(character=old, by=owner, heir="Uub")] * 2)
    assert Character.objects.filter(name="Uub").count() == 1


def test_a_new_successor_gets_the_power_level_and_all_that_they_can_hold(owner, things):
    old = make_character(owner, techniques=[*plain_techniques(8), "telepathy"], gear=things, **RICH)
    new = succession.retire(character=old, by=owner, heir="Pan")
    assert values(new) == RICH | {"zeni": 1777}
    assert sorted(map(str, new.holdings.all())) == ["Blaster", "Senzu"]
    assert learned(fresh(new)) == set(plain_techniques(7))
    assert fresh(old).life == Life.RETIRED
    assert_ledger_adds_up(old)
    assert_ledger_adds_up(new)


def test_an_heir_may_be_built_first_but_must_be_new_and_ones_own(owner, other):
    old = make_character(owner, techniques=plain_techniques(8), **RICH)
    for unfit in (make_character(owner), make_character(other, approved=False), old):
        with pytest.raises(Denied, match="not a new character of yours"):
            succession.retire(character=old, by=owner, heir=unfit)
    built = make_character(owner, approved=False, skills={"intelligence": "F"})
    succession.retire(character=old, by=owner, heir=built)
    assert (fresh(built).power_level, built.slots.count()) == (9001, 8)
    with pytest.raises(Denied, match="not a new character of yours"):
        succession.retire(character=make_character(owner), by=owner, heir=built)


def test_a_character_in_play_must_agree_and_gains_a_quarter_once(owner, other):
    old, new = make_character(owner, **RICH), make_character(other, power_level=1003)
    succession.name_successor(character=old, by=owner, successor=new)
    assert fresh(old).life == Life.ALIVE
    with pytest.raises(Forbidden):
        succession.accept(offer=new.offers.get(), by=owner)
    succession.accept(offer=new.offers.get(), by=other)
    assert values(new) == RICH | {"power_level": 1253}
    with pytest.raises(Denied, match="nobody is one twice"):
        succession.name_successor(character=make_character(owner), by=owner, successor=new)


def test_a_successor_of_the_same_account_needs_a_gm(owner, gm):
    old, new = make_character(owner, **RICH), make_character(owner)
    request = succession.name_successor(character=old, by=owner, successor=new)
    assert fresh(new).zeni == 0
    queue.judge(submission=request, by=gm, verdict="approved")
    assert (fresh(new).zeni, fresh(new).power_level, fresh(old).life) == (777, 1250, Life.RETIRED)


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"approved": False}, "approval"),
        ({"fight_id": 1}, "real fight"),
        ({"life": "dead"}, "Only the living"),
    ],
)
def test_not_everyone_may_retire(owner, fields, why):
    with pytest.raises(Denied, match=why):
        succession.retire(character=make_character(owner, **fields), by=owner, heir="Pan")
    assert not Character.objects.filter(name="Pan").exists()


def test_retiring_with_no_successor_withdraws_every_offer(owner, other):
    old, new = make_character(owner, **RICH), make_character(other)
    succession.name_successor(character=old, by=owner, successor=new)
    succession.retire(character=old, by=owner, heir=None)
    assert (fresh(old).life, new.offers.count()) == (Life.RETIRED, 0)


def test_someone_who_has_just_died_is_no_successor(owner, other):
    old, heir = make_character(owner), make_character(other)
    succession.name_successor(character=old, by=owner, successor=heir)
    Character.objects.filter(pk=heir.pk).update(life=Life.SLAIN)
    with pytest.raises(Denied, match="has just died"):
        succession.accept(offer=heir.offers.get(), by=other)


def test_an_heirs_wish_for_a_starting_power_level_does_not_add_to_what_they_inherit(owner):
    uub = characters.create(by=owner, name="Uub", power_level=5000)
    succession.reincarnate(
        character=make_character(owner, life="slain", power_level=9000), by=owner, heir=uub
    )
    assert (fresh(uub).power_level, queue.waiting().count()) == (9000, 0)
