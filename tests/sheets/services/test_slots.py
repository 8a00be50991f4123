import pytest

from dragonworld.rules.dragon_world.sheet import read_sheet
from dragonworld.world.errors import Denied, Forbidden
from dragonworld.world.models import AuditEntry, World
from dragonworld.world.services import worlds
from sheets.entrants import entrant_for
from sheets.services import slots
from techniques.services import queue
from tests.racing import race
from tests.sheets.factories import assert_ledger_adds_up, make_character, make_gear
from tests.techniques.factories import judge

FIVE = ["ki-shield", "afterimage", "flight", "ki-sense", "kiai"]


def learn(character, slug, by=None):
    return slots.learn(character=character, by=by or character.owner, slug=slug)


def forget(character, slug):
    slots.forget(character=character, by=character.owner, slot_id=character.slots.get(slug=slug).pk)


def fights_with(character):
    return entrant_for(character, "a", "red").sheet.get("techniques", [])


def test_the_starting_five_are_free_and_the_sixth_waits_for_a_gm(owner, gm):
    hero = make_character(owner)
    assert [learn(hero, slug).learned for slug in [*FIVE, "gather"]] == [True] * 5 + [False]
    assert fights_with(hero) == FIVE
    judge(queue.waiting().get(), gm)
    assert fights_with(hero) == [*FIVE, "gather"]


def test_a_gm_sets_how_many_are_free(owner):
    World.objects.filter(pk=worlds.current().pk).update(starting_techniques=1)
    hero = make_character(owner)
    assert [learn(hero, slug).learned for slug in FIVE[:2]] == [True, False]


def test_a_special_technique_always_waits_and_is_not_one_of_the_five(owner):
    hero = make_character(owner)
    assert not learn(hero, "kamehameha").learned
    assert all(learn(hero, slug).learned for slug in FIVE)


def test_a_gm_may_set_a_price(owner, gm):
    hero = make_character(owner, exp=150)
    learn(hero, "kamehameha")
    with pytest.raises(Denied, match="50 too few"):
        judge(queue.waiting().get(), gm, exp=200)
    judge(queue.waiting().get(), gm, exp=100)
    hero.refresh_from_db()
    assert (hero.exp, fights_with(hero)) == (50, ["kamehameha"])
    assert_ledger_adds_up(hero)


@pytest.mark.parametrize("verdict", ["rejected", "changes"])
def test_a_refusal_frees_the_slot(owner, gm, verdict):
    hero = make_character(owner)
    learn(hero, "kamehameha")
    judge(queue.waiting().get(), gm, verdict, "Do the quest first.")
    assert not hero.slots.exists()


def test_forgetting_a_waiting_technique_takes_it_out_of_the_queue(owner):
    hero = make_character(owner)
    learn(hero, "kamehameha")
    forget(hero, "kamehameha")
    assert not queue.waiting().exists()


def test_prerequisites_come_first_and_go_last(owner):
    hero = make_character(owner)
    with pytest.raises(Denied, match="Ki Barrier: needs Ki Shield"):
        learn(hero, "ki-barrier")
    learn(hero, "ki-shield")
    learn(hero, "ki-barrier")
    with pytest.raises(Denied, match="Ki Barrier needs Ki Shield"):
        forget(hero, "ki-shield")


def test_a_mystic_technique_needs_a_mystic_trait(owner):
    with pytest.raises(Denied, match="Mystic"):
        learn(make_character(owner), "heal")
    mystic = make_character(owner, gear=[make_gear("Spiritualist", "trait", effects={"tags": ["mystic"]})])
    assert learn(mystic, "heal").learned


def test_an_approval_checks_again_what_the_character_may_learn(owner, gm):
    trait = make_gear("Spiritualist", "trait", effects={"tags": ["mystic"]})
    hero = make_character(owner, techniques=FIVE, gear=[trait])
    learn(hero, "heal")
    hero.holdings.all().delete()
    with pytest.raises(Denied, match="Mystic"):
        judge(queue.waiting().get(), gm)
    assert fights_with(hero) == FIVE


def test_each_teleport_tier_takes_a_slot(owner, gm):
    hero = make_character(owner, techniques=["kai-kai"])
    with pytest.raises(Denied, match="needs Kai Kai \\(enhanced\\)"):
        learn(hero, "kai-kai-mastered")
    for slug in ("kai-kai-enhanced", "kai-kai-mastered"):
        learn(hero, slug, by=gm)
    assert (hero.slots.count(), slots.tier(hero, "kai-kai").trips) == (3, 4)
    assert read_sheet(entrant_for(hero, "a", "red").sheet).tier("kai-kai") == 2


@pytest.mark.parametrize(
    ("slug", "words"), [("guard", "not learned into a slot"), ("kiaj", "did you mean 'kiai'")]
)
def test_only_what_takes_a_slot_can_be_learned(owner, slug, words):
    with pytest.raises(Denied, match=words):
        learn(make_character(owner), slug)


@pytest.mark.parametrize(("approved", "free"), [(False, True), (True, False)])
def test_the_five_are_swapped_freely_only_until_the_character_is_approved(owner, approved, free):
    hero = make_character(owner, techniques=FIVE, approved=approved)
    forget(hero, "kiai")
    assert learn(hero, "gather").learned is free


def test_intelligence_gives_room_and_waiting_requests_take_it(owner):
    hero = make_character(owner, skills={"intelligence": "F"}, techniques=FIVE)
    for slug in ("gather", "taunt", "repel"):
        learn(hero, slug)
    with pytest.raises(Denied, match="All 8"):
        learn(hero, "unleash")


def test_npcs_and_drafts_ask_nobody(owner, gm):
    assert learn(make_character(), "ki-barrier", by=gm).learned
    assert learn(make_character(owner, is_draft=True), "kamehameha").learned


def test_a_gm_teaches_others_at_once_but_queues_like_anyone_for_their_own(owner, gm):
    assert learn(make_character(owner), "kamehameha", by=gm).learned
    assert AuditEntry.objects.get().action == "Taught Kakarot Kamehameha"
    assert not learn(make_character(gm), "kamehameha").learned


def test_nobody_changes_anothers_slots_or_their_own_in_a_real_fight(owner, other):
    hero = make_character(owner, techniques=["kiai"], fight_id=1)
    with pytest.raises(Forbidden):
        learn(hero, "flight", by=other)
    for act, slug in ((learn, "flight"), (forget, "kiai")):
        with pytest.raises(Denied, match="real fight"):
            act(hero, slug)


@pytest.mark.django_db(transaction=True)
def test_racing_requests_overspend_neither_the_five_nor_the_slots(owner):
    worlds.current()
    hero = make_character(owner, techniques=FIVE[:4])
    wanted = ["gather", "taunt", "repel", "unleash", "kiai", "gather"]
    race(*(lambda slug=slug: learn(hero, slug) for slug in wanted))
    assert (hero.slots.count(), hero.slots.filter(learned=True).count(), queue.waiting().count()) == (7, 5, 2)


@pytest.mark.django_db(transaction=True)
def test_racing_verdicts_act_once(owner, gm):
    hero = make_character(owner, exp=500)
    learn(hero, "kamehameha")
    asked = queue.waiting().get()
    results = race(*[lambda: judge(asked, gm, exp=100)] * 3)
    hero.refresh_from_db()
    assert (sum(isinstance(result, Denied) for result in results), hero.exp, owner.notices.count()) == (
        2,
        400,
        1,
    )
