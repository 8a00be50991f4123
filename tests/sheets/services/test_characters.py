import pytest

from dragonworld.world import hooks
from dragonworld.world.errors import Denied, Forbidden
from dragonworld.world.models import Notice, World
from dragonworld.world.services import worlds
from sheets import access
from sheets.entrants import entrant_for
from sheets.models import Character, Portrait
from sheets.services import characters, editing, locks, personal_data, portraits, samples, travel
from techniques.services import queue
from tests.sheets.factories import assert_ledger_adds_up, fresh, make_character, make_gear, picture
from tests.techniques.factories import judge


@pytest.fixture
def martial_styles(db):
    worlds.current()
    World.objects.update(games=["dragon-world", "martial-styles"])


def edit(character, **changes):
    return editing.edit(character=character, by=character.owner, changes=changes)


def test_a_new_character_starts_as_the_world_says(owner):
    goku = characters.create(by=owner, name="  孫  悟空 ", race="SAIYAN")
    assert (goku.name, goku.race, goku.location.name) == ("孫 悟空", "Saiyan", "Earth")
    assert (goku.power_level, goku.skill_points, goku.zeni) == (1000, 20, 1000)
    assert (goku.approved, goku.shared, queue.waiting().count()) == (False, False, 0)
    assert_ledger_adds_up(goku)


@pytest.mark.parametrize("power_level", [5, 40_000_000_000, 10**30])
def test_another_starting_power_level_waits_for_a_gm(owner, gm, power_level):
    goku = characters.create(by=owner, name="Goku", power_level=power_level)
    assert fresh(goku).power_level == 1000
    judge(queue.waiting().get(), gm)
    assert fresh(goku).power_level == power_level
    assert_ledger_adds_up(goku)


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "a\0b", "x" * 61])
def test_a_name_must_be_visible_plain_and_short(owner, name):
    with pytest.raises(Denied) as refusal:
        characters.create(by=owner, name=name)
    assert refusal.value.field == "name"


def test_a_guarded_race_waits_for_a_gm(owner, gm):
    make_gear("Frost Demon", "race", effects={"multiplier": 5})
    cooler = characters.create(by=owner, name="Cooler", race="frost demon")
    assert "traits" not in entrant_for(cooler, "a", "a").sheet
    judge(queue.waiting().get(), gm)
    assert entrant_for(cooler, "a", "a").sheet["traits"][0]["multiplier"] == 5


def test_changing_race_takes_back_the_request_for_the_old_one(owner):
    make_gear("Frost Demon", "race")
    cooler = characters.create(by=owner, name="Cooler", race="Frost Demon")
    edit(cooler, race="Human")
    assert not queue.waiting()
    assert [str(held) for held in cooler.holdings.all()] == ["Human"]


def test_only_a_gm_makes_npcs_and_only_offered_games_are_played(owner):
    with pytest.raises(Forbidden):
        characters.create(by=owner, name="Cell", npc=True)
    with pytest.raises(Denied, match="does not play"):
        characters.create(by=owner, name="Red", game="martial-styles")


def test_an_account_holds_only_so_many(owner, monkeypatch):
    monkeypatch.setattr(characters, "MOST_CHARACTERS", 1)
    first = characters.create(by=owner, name="One")
    with pytest.raises(Denied, match="at most 1"):
        characters.create(by=owner, name="Two")
    characters.delete(character=first, by=owner)
    assert characters.create(by=owner, name="Two").pk


def test_real_fights_need_approval(owner, gm):
    goku = characters.create(by=owner, name="Goku")
    with pytest.raises(Denied, match="approval"):
        locks.enter_fight(characters=[fresh(goku)], fight_id=1)
    judge(editing.ask_for_approval(character=goku, by=owner), gm)
    locks.enter_fight(characters=[fresh(goku)], fight_id=1)
    with pytest.raises(Denied, match="in a real fight"):
        locks.enter_fight(characters=[fresh(goku)], fight_id=2)


def test_a_gm_approves_only_the_numbers_that_they_read(owner, gm, martial_styles):
    red = characters.create(by=owner, name="Red", game="martial-styles")
    read = editing.ask_for_approval(character=red, by=owner)
    edit(red, answers={"melee": 9000})
    with pytest.raises(Denied, match="newer version"):
        judge(read, gm)
    assert ["Melee attack", "9,000"] in queue.waiting().get().data["facts"]


def test_after_approval_only_the_name_and_story_are_free(owner, gm):
    goku = make_character(owner, alignment="evil")
    asked = edit(goku, name="Goku", story="He hit his head.", alignment="good")
    assert (fresh(goku).name, fresh(goku).alignment) == ("Goku", "evil")
    judge(asked, gm)
    assert fresh(goku).alignment == "good"


def test_an_approved_change_does_not_undo_what_happened_meanwhile(owner, gm, martial_styles):
    red = characters.create(by=owner, name="Red", game="martial-styles")
    Character.objects.update(approved=True)
    asked = edit(red, answers=red.answers | {"melee": 5})
    Character.objects.update(answers=red.answers | {"dodge": 1})
    judge(asked, gm)
    assert fresh(red).answers == red.answers | {"melee": 5, "dodge": 1}


def test_the_dead_keep_their_alignment(owner):
    with pytest.raises(Denied, match="died with"):
        edit(make_character(owner, alignment="evil", life="slain", approved=False), alignment="good")


def test_a_player_cannot_edit_their_own_power_level(owner):
    goku = make_character(owner, approved=False)
    edit(goku, power_level=9001, skill_points=40, is_template=True, approved=True)
    assert (fresh(goku).power_level, fresh(goku).skill_points, fresh(goku).approved) == (1000, 20, False)


def test_a_character_in_the_world_is_not_simply_deleted(owner):
    with pytest.raises(Denied, match="Retirement"):
        characters.delete(character=make_character(owner), by=owner)


def test_an_accounts_export_holds_what_a_sheet_file_leaves_out(owner):
    goku = make_character(owner, hp_lost=7, suppressed_to=5)
    goku.wounds.create(limb="tail", kind="severed")
    travel.begin_activity(character=goku, by=owner, name="Training", quarters=2)
    [exported] = personal_data.export(owner)["characters"]
    wanted = {"hp_lost": 7, "suppressed_to": "5", "wounds": ["Severed tail"], "activity": "Training"}
    assert wanted.items() <= exported.items()


def test_an_account_takes_its_words_and_portraits_along(owner):
    goku = characters.create(by=owner, name="Goku", story="A secret.", power_level=5)
    portraits.set_portrait(character=goku, by=owner, upload=picture())
    [exported] = personal_data.export(owner)["characters"]
    assert exported["sheet"]["story"] == "A secret."
    assert "+1,000 Zeni" in [entry["what"] for entry in exported["ledger"]]

    assert personal_data.erase in hooks.ERASERS
    personal_data.erase(owner)
    assert (fresh(goku).name, fresh(goku).story) == ("Departed fighter", "")
    assert [*Portrait.objects.all(), *queue.waiting(), *access.existing()] == []
    assert_ledger_adds_up(goku)


def test_samples_come_whole_and_say_what_they_are(gm):
    samples.add(gm)
    for sample, npc in zip(samples.SAMPLES, Character.objects.order_by("pk"), strict=True):
        assert (npc.is_npc, npc.is_sample, npc.shared) == (True, True, True)
        sheet = entrant_for(npc, "a", "a").sheet
        assert len(sheet.get("techniques", [])) == len(sample.get("techniques", []))
        assert npc.holdings.count() == 1 + len(sample.get("belongings", []))


def test_a_change_of_alignment_that_waited_cannot_be_approved_after_a_death(owner, gm):
    frieza = make_character(owner, alignment="evil")
    asked = editing.edit(character=frieza, by=owner, changes={"alignment": "good"})
    Character.objects.update(life="slain")
    with pytest.raises(Denied, match="that they died with"):
        judge(asked, gm)


def test_a_gm_is_told_of_unspent_skill_points(owner):
    goku = make_character(owner, skills={"combat": "C"}, approved=False)
    asked = editing.ask_for_approval(character=goku, by=owner)
    assert ["Skill Points unspent when asked", "16 of 20"] in asked.data["facts"]


def test_clearing_a_verdict_marks_its_notice_read_and_no_other(owner, gm):
    first, second = (
        judge(editing.ask_for_approval(character=make_character(owner, name, approved=False), by=owner), gm)
        for name in ("Goku", "Gohan")
    )
    queue.dismiss(submission=first, by=owner)
    assert [notice.text for notice in Notice.objects.filter(read=False)] == [f"Approved: {second}."]
