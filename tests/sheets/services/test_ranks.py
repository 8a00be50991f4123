import pytest
from django.db import IntegrityError

from dragonworld.world.errors import Denied
from sheets import skills
from sheets.models import RankPurchase
from sheets.services import growth, ranks
from tests.racing import race
from tests.sheets.factories import assert_ledger_adds_up, fresh, make_character
from tests.techniques.factories import judge

EIGHT = ["ki-shield", "afterimage", "flight", "ki-sense", "kiai", "gather", "unleash", "repel"]


def set_rank(character, skill, rank, by=None):
    ranks.set_rank(character=character, by=by or character.owner, skill=skill, rank=rank)


def test_twenty_points_buy_twenty_ranks(owner):
    goku = make_character(owner, skills={"combat": "Z", "mobility": "Z"})
    set_rank(goku, "constitution", 4)
    with pytest.raises(Denied, match="takes 21 Skill Points"):
        set_rank(goku, "ki_control", 1)
    assert skills.skills_of(goku).max_hp == 140


def test_the_same_click_twice_buys_once(owner):
    goku = make_character(owner)
    set_rank(goku, "combat", 3)
    set_rank(goku, "combat", 3)
    assert skills.ranks(goku) == {"combat": 3}


def test_racing_requests_cannot_overspend(owner, transactional_db):
    goku = make_character(owner, skills={"combat": "Z", "mobility": "Z"})
    wishes = ("ki_control", "constitution", "intelligence")
    results = race(*(lambda skill=skill: set_rank(goku, skill, 4) for skill in wishes))
    assert sum(isinstance(result, Denied) for result in results) == 2
    assert goku.rank_purchases.count() == 20


def test_the_database_refuses_a_point_spent_twice(owner):
    goku = make_character(owner, skills={"combat": "F"})
    with pytest.raises(IntegrityError):
        RankPurchase.objects.create(character=goku, skill="mobility", rank=1, point=1)


@pytest.mark.parametrize(("skill", "rank"), [("luck", 1), ("combat", 9), ("combat", -1)])
def test_only_real_skills_and_ranks_are_sold(owner, skill, rank):
    with pytest.raises(Denied, match=r"Choose one of|Ranks run"):
        set_rank(make_character(owner), skill, rank)


def test_ranks_are_sold_back_only_before_approval(owner):
    new, settled = (make_character(owner, skills={"combat": "C"}, approved=done) for done in (False, True))
    set_rank(new, "combat", 1)
    assert skills.ranks(new) == {"combat": 1}
    with pytest.raises(Denied, match="respec"):
        set_rank(settled, "combat", 1)


def test_intelligence_cannot_drop_under_the_slots_in_use(owner):
    goku = make_character(owner, skills={"intelligence": "E"}, techniques=EIGHT, approved=False)
    set_rank(goku, "intelligence", 1)
    with pytest.raises(Denied, match="uses 8 technique slots"):
        set_rank(goku, "intelligence", 0)


def test_npcs_are_free_of_the_point_limit(gm):
    cell = make_character()
    for skill in ("combat", "mobility", "ki_control", "constitution", "intelligence"):
        set_rank(cell, skill, 8, by=gm)
    assert skills.ranks(cell).total() == 40


def test_a_respec_moves_ranks_once_approved_and_paid_for(owner, gm):
    goku = make_character(owner, skills={"combat": "Z", "mobility": "Z", "constitution": "C"}, exp=150)
    asked = growth.ask_for_respec(character=goku, by=owner, new={"combat": 2, "ki_control": 6})
    with pytest.raises(Denied, match="50 too few"):
        judge(asked, gm, exp=200)
    assert skills.ranks(goku)["combat"] == 8
    judge(asked, gm, exp=100)
    assert skills.ranks(goku) == {"combat": 2, "mobility": 8, "ki_control": 6, "constitution": 4}
    assert fresh(goku).exp == 50
    assert_ledger_adds_up(goku)


def test_extra_points_can_be_spent(owner, gm):
    goku = make_character(owner, skills={"combat": "Z", "mobility": "Z", "constitution": "C"})
    judge(growth.ask_for_points(character=goku, by=owner, points=2), gm)
    set_rank(goku, "constitution", 6)
    assert skills.ranks(goku).total() == fresh(goku).skill_points == 22


def test_a_skill_evolves_once_and_keeps_its_rank(owner, gm):
    goku = make_character(owner, skills={"mobility": "A"})
    judge(growth.ask_to_evolve(character=goku, by=owner, skill="mobility", name="Instinct"), gm)
    assert (fresh(goku).evolved, skills.skills_of(goku).defense) == ({"mobility": "Instinct"}, 14)
    with pytest.raises(Denied, match="for good"):
        growth.ask_to_evolve(character=goku, by=owner, skill="mobility", name="Ego")
