import pytest

from dragonworld.world.errors import Denied, Forbidden
from dragonworld.world.models import AuditEntry
from sheets import skills
from sheets.entrants import entrant_for
from sheets.models import Activity, Trip
from sheets.services import belongings, characters, copies, corrections, editing, portraits, ranks, succession
from techniques.services import queue
from tests.sheets.factories import assert_ledger_adds_up, fresh, make_character, picture, stocked
from tests.techniques.factories import teach


def correct(character, gm, reason="A miscount.", **changes):
    return corrections.correct(character=character, by=gm, reason=reason, changes=changes)


def test_an_edit_reaches_the_ledger_the_audit_log_and_the_player(owner, gm):
    goku = make_character(owner)
    entries = correct(goku, gm, power_level=10**30, add=(stocked("Senzu Bean"), 2), life="dead")
    assert list(map(str, entries)) == [
        f"+{10**30 - 1000:,} Power Level",
        "Gained 2 × Senzu Bean",
        "Life: Alive → Dead",
    ]
    assert {(entry.reason, entry.by) for entry in entries} == {("A miscount.", gm)}
    assert (AuditEntry.objects.get().reason, AuditEntry.objects.get().own) == ("A miscount.", False)
    assert "A miscount." in owner.notices.get().text
    assert_ledger_adds_up(goku)


def test_an_edit_needs_a_gm_and_a_reason(owner, gm):
    goku = make_character(owner)
    with pytest.raises(Forbidden):
        correct(goku, owner, zeni=5)
    with pytest.raises(Denied, match="Say why"):
        correct(goku, gm, " ", zeni=5)


@pytest.mark.parametrize(
    "changes",
    [
        {"zeni": -1},
        {"power_level": 0},
        {"skill_points": 7},
        {"ranks": {"mobility": 8, "constitution": 8}},
        {"life": "deleted"},
        {"name": ""},
        {"wounds": dict.fromkeys(["left-arm", "right-arm", "tail"], "severed")},
    ],
)
def test_not_even_a_gm_breaks_a_constraint(owner, gm, changes):
    goku = make_character(owner, skills={"combat": "Z"})
    with pytest.raises(Denied):
        correct(goku, gm, exp=5, **changes)
    assert fresh(goku).exp == 0


def test_crippled_limbs_heal_one_after_the_other(owner, gm):
    goku = make_character(owner)
    correct(goku, gm, wounds={"left-arm": "crippled", "right-leg": "crippled", "tail": "severed"})
    assert [wound.heals_at for wound in goku.wounds.all()] == [5, 9, None]


def test_in_a_real_fight_a_gm_can_still_remove_what_offends(owner, gm):
    goku = make_character(owner, fight_id=1)
    portraits.set_portrait(character=goku, by=owner, upload=picture())
    correct(goku, gm, name="Goku", remove_portrait=True)
    assert (fresh(goku).name, fresh(goku).portrait) == ("Goku", None)
    with pytest.raises(Denied, match="in a real fight"):
        correct(goku, gm, zeni=1)


def test_approving_from_the_sheet_clears_the_request(owner, gm):
    goku = characters.create(by=owner, name="Goku")
    editing.ask_for_approval(character=goku, by=owner)
    correct(goku, gm, approved=True)
    assert fresh(goku).approved
    assert not queue.waiting()


def test_a_draft_fights_like_its_source_and_has_none_of_its_wealth(owner, gm):
    goku = make_character(
        owner, skills={"combat": "S"}, techniques=["flight"], gear=[stocked("Z-Sword")], zeni=99
    )
    teach(goku, gm)
    draft = copies.duplicate(character=goku, by=owner)
    assert entrant_for(draft, "a", "a").sheet == entrant_for(goku, "a", "a").sheet
    assert (draft.name, draft.is_draft, draft.approved, draft.zeni) == ("Kakarot (draft)", True, False, 0)
    assert_ledger_adds_up(draft)


def test_npcs_are_made_from_a_template_several_at_once(gm):
    all_z = dict.fromkeys(["combat", "mobility", "constitution"], "Z")
    template = make_character(skills=all_z, is_template=True)
    made = copies.make_npcs(
        template=template, by=gm, name="x" * 60, count=3, power_level=1200, bot_level="random"
    )
    assert [npc.name[-3:] for npc in made] == ["x 1", "x 2", "x 3"]
    for npc in map(fresh, made):
        assert (npc.power_level, npc.approved, npc.is_template, npc.bot_level) == (
            1200,
            True,
            False,
            "random",
        )
        assert skills.ranks(npc).total() == 24


def test_a_gm_can_move_an_activitys_end_and_give_trips_back(owner, gm):
    with pytest.raises(Denied, match="not learned Ki Suppression"):
        correct(make_character(owner), gm, suppressed_to=5)
    goku = make_character(owner, techniques=["ki-sense", "ki-suppression"])
    Activity.objects.create(character=goku, name="Training", quarters=3, ends_at=3)
    Trip.objects.create(character=goku, quarter=0, technique="kai-kai")
    with pytest.raises(Denied, match="still to come"):
        correct(goku, gm, activity_ends=0)
    assert len(correct(goku, gm, activity_ends=1, return_trips=True, suppressed_to=5)) == 3
    assert (fresh(goku).activity.ends_at, goku.trips.count(), fresh(goku).suppressed_to) == (1, 0, 5)


def test_whoever_a_gm_calls_out_of_retirement_has_no_successor(owner, gm):
    roshi = make_character(owner)
    succession.retire(character=roshi, by=owner, heir="Krillin")
    correct(roshi, gm, life="alive")
    assert fresh(roshi).successor is None


def test_whatever_a_gm_does_to_an_npcs_sheet_is_audited(gm):
    drone = make_character(None, "Drone")
    editing.edit(character=drone, by=gm, changes={"power_level": 10**9})
    ranks.set_rank(character=drone, by=gm, skill="combat", rank=8)
    belongings.buy(character=drone, by=gm, gear=stocked("Z-Sword"))
    belongings.discard(holding=drone.holdings.get(), by=gm)
    assert [entry.action for entry in AuditEntry.objects.order_by("pk")] == [
        "Edited the NPC Drone",
        "Set Combat to Z for the NPC Drone",
        "Gave Z-Sword to the NPC Drone",
        "Took Z-Sword from the NPC Drone",
    ]
