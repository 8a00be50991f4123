import json
from io import BytesIO

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dragonworld.rules.games import games
from dragonworld.world.errors import Denied, Forbidden
from dragonworld.world.models import World
from dragonworld.world.services import worlds
from sheets import skills
from sheets.entrants import entrant_for
from sheets.models import Character
from sheets.services import characters, portraits, sheet_files
from techniques.services import queue
from tests.sheets.factories import assert_ledger_adds_up, fresh, make_character, picture, stocked
from tests.techniques.factories import submit, teach

PLAIN = {"format": "dragonworld-sheet", "version": 1, "game": "dragon-world", "name": "孫悟空"}


@pytest.fixture
def veteran(owner, gm):
    goku = make_character(
        owner,
        "孫悟空",
        skills={"combat": "Z", "mobility": "Z", "constitution": "A"},
        techniques=["ki-shield", "kamehameha"],
        gear=[stocked("Z-Sword"), stocked("Senzu Bean"), stocked("Senzu Bean")],
        evolved={"combat": "Instinct"},
        power_level=10**30,
        skill_points=25,
        zeni=77_000,
    )
    teach(goku, gm)
    return goku


def bring_in(data, by, **role):
    text = data if isinstance(data, bytes) else json.dumps(data).encode()
    return sheet_files.import_sheet(data=sheet_files.read(BytesIO(text)), by=by, **role)


def test_a_draft_keeps_the_whole_build(veteran, owner, other):
    portraits.set_portrait(character=veteran, by=owner, upload=picture())
    exported = sheet_files.export(veteran, veteran.owner)
    draft, left_out = bring_in(exported, other, draft=True)
    assert left_out == []
    again, varies = sheet_files.export(fresh(draft), other), {"earned": 0, "portrait": 0}
    assert again | varies == exported | varies
    assert again["portrait"]


def test_an_import_grants_nothing_that_needs_a_gm(veteran, other):
    goku, left_out = bring_in(sheet_files.export(veteran, veteran.owner), other)
    goku = fresh(goku)
    assert entrant_for(goku, "a", "a").sheet == {"power_level": 1000, "techniques": ["ki-shield"]}
    assert (goku.approved, goku.zeni, goku.skill_points, goku.evolved) == (False, 1000, 20, {})
    assert sorted(queue.waiting().values_list("kind", flat=True)) == ["custom", "lesson", "power-level"]
    assert "takes 22 Skill Points" in left_out[0]
    assert left_out[1].startswith("Instinct, Z-Sword, Senzu Bean, extra Skill Points, Zeni:")
    assert_ledger_adds_up(goku)
    with pytest.raises(Forbidden):
        bring_in(PLAIN, other, npc=True)


@pytest.mark.parametrize("game", [key for key in games() if key != "dragon-world"])
def test_every_games_sheet_comes_back_unchanged(owner, game):
    worlds.current()
    World.objects.update(games=[game])
    exported = sheet_files.export(fresh(characters.create(by=owner, name="Red", game=game)), owner)
    assert sheet_files.export(fresh(bring_in(exported, owner)[0]), owner) == exported


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_edited_by_hand_on_windows_reads_the_same(owner, encoding):
    typed = PLAIN | {"skills": {"combat": " c"}, "alignment": "Evil", "power_level": "1,000", "race": None}
    text = json.dumps(typed, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    goku, left_out = bring_in(text.encode(encoding), owner)
    assert (goku.name, goku.alignment, skills.ranks(goku), left_out) == ("孫悟空", "evil", {"combat": 4}, [])


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "not JSON: line 1"),
        (b'{\n"name": "Goku",\n}', "not JSON: line"),
        (b"\xe9", "not UTF-8"),
        (b"[" * 1_000_000, "too deep"),
        (b"9" * 5000, "too long"),
        (b" " * (2**20 + 1), "over 1 MB"),
        ([], "not an exported sheet"),
        (PLAIN | {"version": 2}, "version 1"),
        (PLAIN | {"approved": True}, "unknown field `approved`"),
        (PLAIN | {"skills": {"combta": "C"}}, "did you mean 'combat'"),
        (PLAIN | {"skills": {"combat": "X"}}, "no rank 'X'"),
        (PLAIN | {"belongings": [{"name": "Bean", "count": 0}]}, "belongings.0..count"),
        (PLAIN | {"name": "\ud800"}, "broken text"),
        (PLAIN | {"story": "\0"}, "plain text"),
        (PLAIN | {"power_level": "lots"}, "Power Level"),
        (PLAIN | {"power_level": 0}, "at least 1"),
        (PLAIN | {"game": "chess"}, "does not play"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(owner, data, said):
    with pytest.raises(Denied, match=said):
        bring_in(data, owner)
    assert not Character.objects.exists()


WORDS = st.sampled_from(["name", "build", "count", "combat", "C", "flight", "Oozaru", "core", "\0", "10^999"])
LEAVES = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | WORDS
ANYTHING = st.recursive(
    LEAVES, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=2)
)


@settings(max_examples=100, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(key=st.sampled_from(sheet_files.SheetFile.__struct_fields__), value=ANYTHING)
def test_any_value_is_refused_or_makes_an_ordinary_character(owner, key, value):
    try:
        goku = fresh(bring_in(PLAIN | {key: value}, owner)[0])
    except Denied:
        return
    assert (goku.power_level, goku.zeni, goku.approved) == (1000, 1000, False)
    characters.delete(character=goku, by=owner)


def test_a_reader_of_a_shared_sheet_gets_no_technique_that_awaits_a_gm(owner, other):
    submit(goku := make_character(owner, shared=True, techniques=["ki-shield"]), "Secret Beam")
    assert sheet_files.export(goku, other)["techniques"] == ["ki-shield"]
    assert sheet_files.export(goku, owner)["techniques"][1]["name"] == "Secret Beam"


def test_names_may_be_written_as_the_site_shows_them(owner):
    typed = {"game": "Dragon World", "skills": {"Ki Control": " b"}, "techniques": ["Ki Shield"]}
    loose = {"name": "Ce\u0301line", "version": "1", "skill_points": 20.0}
    goku, left_out = bring_in(PLAIN | typed | loose, owner)
    assert goku.name == "Céline"
    sheet = sheet_files.export(fresh(goku), owner)
    assert (sheet["skills"]["ki_control"], sheet["techniques"], left_out) == ("B", ["ki-shield"], [])


def test_a_file_may_list_a_technique_before_its_prerequisite(owner):
    data = sheet_files.export(make_character(owner), owner) | {"techniques": ["Ki Suppression", "Ki Sense"]}
    gohan, left_out = sheet_files.import_sheet(data=data, by=owner)
    assert (left_out, fresh(gohan).slots.filter(learned=True).count()) == ([], 2)


def test_a_character_started_from_a_draft_has_its_very_portrait(owner):
    draft = make_character(owner, is_draft=True)
    portraits.set_portrait(character=draft, by=owner, upload=picture())
    started, _ = sheet_files.start_from_draft(draft=draft, by=owner)
    assert fresh(started).portrait_url == draft.portrait_url != ""
