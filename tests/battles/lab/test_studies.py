import msgspec
import pytest

from battles.jobs.lab import clear_away_studies
from battles.lab import playing, running
from battles.lab.findings import findings, rate, tallies_of, verdict
from battles.models import Study
from battles.services import lab
from battles.watching import moments
from dragonworld.rules.games import games
from dragonworld.rules.simulation import Matchup, Tally
from dragonworld.world.errors import Denied, TooOften
from sheets.models import Character
from sheets.sweeps import MovedRanks, Scale, Swap, brief, rungs
from techniques.services import drafts
from tests.battles.lab.factories import finish, finished_study, new_study
from tests.sheets.factories import make_character
from tests.techniques.factories import make_text


def sheets_of(study, place=0):
    return [one.lineup[place].sheet for one in msgspec.json.decode(study.matchups, type=list[Matchup])]


def test_a_study_reports_wins_lengths_and_techniques(owner, goku, raditz):
    study = finished_study(owner, [goku], [raditz], fights=30, level="easy")
    found = findings(study)
    [result] = found.results
    assert (study.status, result.fights, sum(result.rounds.values())) == ("done", 30, 30)
    assert sum(share.value for share in result.rates.values()) == pytest.approx(1)
    assert result.rates["Red"].low > 0.5
    assert found.repertoires[0].moves[0].name == "Kamehameha"
    assert sum(move.share for move in found.repertoires[0].moves) == pytest.approx(1)


def test_the_interval_is_wilsons():
    assert msgspec.structs.astuple(rate(81, 263)) == pytest.approx((0.308, 0.2553, 0.3662), abs=1e-4)
    assert msgspec.structs.astuple(rate(0, 20)) == pytest.approx((0, 0, 0.1611), abs=1e-4)


@pytest.mark.parametrize(
    ("red", "blue", "draws", "said"),
    [
        (3, 0, 0, "Too early to tell"),
        (55, 45, 0, "Too close to call"),
        (200, 200, 0, "A fair fight"),
        (240, 160, 0, "Red has the edge"),
        (100, 300, 0, "Blue is favoured"),
        (400, 0, 0, "Red dominates"),
        (30, 0, 370, "Mostly draws"),
    ],
)
def test_a_verdict_waits_for_the_whole_interval(red, blue, draws, said):
    assert verdict(Tally(red + blue + draws, {"Red": red, "Blue": blue}, draws)) == said


def test_the_first_stint_gives_an_estimate_and_later_ones_sharpen_it(owner, goku, raditz):
    study, widths = new_study(owner, [goku], [raditz], fights=1000), []
    while study.fights < 20:
        running.advance()
        study.refresh_from_db()
        share = findings(study).results[0].rates["Red"]
        widths.append(share.high - share.low)
    assert 1 > widths[0] > widths[-1]


def test_a_seed_gives_the_same_result_on_any_number_of_cores(owner, goku, raditz, monkeypatch):
    alone = finished_study(owner, [goku], [raditz], sweep=Scale("red-1"), fights=3)
    monkeypatch.setattr(playing, "spare_cores", lambda: 2)
    monkeypatch.setattr(running, "STINT_SECONDS", 0)
    shared = finished_study(owner, [goku], [raditz], sweep=Scale("red-1"), fights=3)
    assert tallies_of(shared) == tallies_of(alone)


def test_each_side_begins_every_other_fight_and_teams_take_turns(owner, goku, raditz):
    [matchup] = msgspec.json.decode(new_study(owner, [goku, goku], [raditz]).matchups, type=list[Matchup])

    def order(first, number):
        return [one.name for one in playing.seated(matchup, first, number).lineup]

    assert order("either", 0) == order("Red", 1) == ["Goku", "Raditz", "Goku 2"]
    assert order("either", 1) == order("Blue", 0) == ["Raditz", "Goku", "Goku 2"]


def test_a_sample_replays_to_the_result_that_it_is_filed_under(owner, goku):
    study = finished_study(owner, [goku], [goku], fights=12)
    for result, winner in (("Red", "Goku wins!"), ("Blue", "Goku 2 wins!")):
        reel = lab.sample(study, 0, result)
        assert moments.at(reel, reel.length).lines[-1].record.events[-1].text == winner


def test_a_new_study_does_not_wait_behind_a_long_one(owner, goku, raditz):
    new_study(owner, [goku], [raditz], fights=5000)
    running.advance()
    later = new_study(owner, [raditz], [goku])
    running.advance()
    assert Study.objects.get(pk=later.pk).fights


def test_cancelling_keeps_what_was_found_even_in_the_middle_of_a_stint(owner, goku, raditz):
    study = new_study(owner, [goku], [raditz], fights=5000)
    running.advance()
    study.refresh_from_db()
    lab.cancel(study=study)
    running.stint(study)
    assert (finish(study).status, study.fights) == ("cancelled", 1)


def test_a_study_stops_at_the_time_limit(owner, goku, raditz):
    study = new_study(owner, [goku], [raditz], fights=5000)
    Study.objects.update(seconds=running.MOST_SECONDS)
    assert (finish(study).status, study.fights) == ("timed-out", 1)


def test_a_study_that_breaks_holds_up_no_other(owner, goku, raditz):
    broken = new_study(owner, [goku], [raditz])
    Study.objects.update(matchups=b"[]")
    assert finished_study(owner, [goku], [raditz]).status == "done"
    assert finish(broken).status == "failed"


def test_only_sheets_that_one_may_read_can_be_studied(owner, other, gm, goku):
    secret, npc = make_character(other, "Vegeta"), make_character(None, "Frieza")
    for hidden in (secret, npc):
        with pytest.raises(Denied, match="not yours to read"):
            new_study(owner, [goku], [hidden])
    assert new_study(gm, [secret], [npc]).title == "Vegeta vs Frieza"
    assert new_study(owner, [goku], [make_character(owner, "Plan B", is_draft=True)])


def test_limits_are_stated_when_they_refuse(owner, goku, raditz, monkeypatch):
    with pytest.raises(Denied, match="1 to 8 fighters"):
        new_study(owner, [goku] * 9, [raditz])
    with pytest.raises(Denied, match="1 to 5,000 fights"):
        new_study(owner, [goku], [raditz], fights=5001)
    with pytest.raises(Denied, match="one game"):
        new_study(owner, [goku], [make_character(owner, "Other", game="rage")])
    for _ in range(2):
        new_study(owner, [goku], [raditz])
    with pytest.raises(Denied, match="2 studies running"):
        new_study(owner, [goku], [raditz])
    monkeypatch.setattr(lab, "MOST_AN_HOUR", 1)
    with pytest.raises(TooOften):
        lab.start(by=owner, red=[goku.pk], blue=[raditz.pk])


def test_studies_go_after_a_month_or_with_their_owner(owner, goku, raditz):
    old, new = (finished_study(owner, [goku], [raditz], fights=1) for _ in range(2))
    Study.objects.filter(pk=old.pk).update(created_at="2001-01-01T00:00Z")
    clear_away_studies()
    assert list(Study.objects.all()) == [new]
    lab.erase(owner)
    assert not Study.objects.exists()


def test_a_sweep_of_power_level_runs_from_half_to_twice_and_its_curve_rises(owner, raditz):
    study = finished_study(owner, [raditz], [raditz], sweep=Scale("blue-1"), fights=12, level="easy")
    levels = [sheet["power_level"] for sheet in sheets_of(study, 1)]
    assert levels == [500, 595, 707, 841, 1000, 1190, 1410, 1680, 2000]
    found = findings(study)
    assert (found.design.side, found.design.swept) == ("Blue", "Raditz 2's Power Level")
    assert found.results[0].rates["Blue"].high < found.results[-1].rates["Blue"].low
    assert Character.objects.get(pk=raditz.pk).power_level == 1000


def test_a_scale_of_any_size_keeps_its_ends():
    assert rungs(3, 6) == [3, 4, 5, 6]
    assert rungs(1, 10**96)[::4] == [1, 10**48, 10**96]


def test_ranks_move_one_at_a_time_as_far_as_they_can(owner, goku, raditz):
    study = new_study(owner, [goku], [raditz], sweep=MovedRanks("red-1", "combat", "mobility"))
    ranks = [(sheet["skills"]["combat"], sheet["skills"]["mobility"]) for sheet in sheets_of(study)]
    assert ranks == [("D", "A"), ("E", "S"), ("F", "Z")]


def test_a_technique_is_swapped_for_the_books_and_for_ones_own_drafts(owner, goku, raditz):
    draft = drafts.save(by=owner, text=make_text())
    sweep = Swap("red-1", "kamehameha", ["ki-shield", f"draft-{draft.pk}"])
    before, book, own = sheets_of(study := finished_study(owner, [goku], [raditz], sweep=sweep, fights=2))
    assert (before["techniques"], book["techniques"]) == (["kamehameha"], ["ki-shield"])
    assert [technique["name"] for technique in own["techniques"]] == [draft.name]
    assert (study.status, study.fights) == ("done", 6)


@pytest.mark.parametrize(
    ("sweep", "reason"),
    [
        (Scale("red-2"), "which of the fighters"),
        (Scale("red-1", low=0), "goes from 1 to"),
        (Scale("red-1", low=7, high=7), "two different"),
        (Scale("red-1", "zeni"), "one of the sheet's numbers"),
        (MovedRanks("red-1", "combat", "combat"), "two different skills"),
        (MovedRanks("red-1", "constitution", "combat"), "no rank of Constitution"),
        (Swap("red-1", "kiai", ["flight"]), "do not have"),
        (Swap("red-1", "", ["kamehameha"]), "already have"),
        (Swap("red-1", "", []), "Choose 1 to 8"),
        (Swap("red-1", "", ["draft-0"]), "Choose 1 to 8"),
    ],
)
def test_a_sweep_that_makes_no_sense_says_why(owner, goku, raditz, sweep, reason):
    with pytest.raises(Denied, match=reason):
        new_study(owner, [goku], [raditz], sweep=sweep)


@pytest.mark.parametrize("game", list(games())[1:])
def test_the_other_games_can_be_studied_too(owner, game, client_for):
    answers = {ask.name: ask.default for ask in games()[game].sheet_asks}
    fighter = make_character(owner, game=game, answers=answers)
    study = finished_study(owner, [fighter], [fighter], fights=2, level="")
    assert study.status == "done"
    client = client_for(owner)
    assert client.get(f"/lab/{study.pk}/samples/0/{findings(study).samples[0]}/").status_code == 200
    for kind in ("scale", "swap"):
        assert client.get("/lab/", {"red": fighter.pk, "blue": fighter.pk, "sweep": kind}).status_code == 200


@pytest.mark.parametrize(("game", "asks"), [("rage", True), ("dragon-world", False)])
def test_a_study_says_when_it_has_answered_for_a_gm(owner, client_for, game, asks):
    fighter = make_character(owner, game=game)
    study = finished_study(owner, [fighter], [fighter], fights=2, level="easy")
    assert ("gave the default answer" in client_for(owner).get(study.get_absolute_url()).text) == asks


def test_an_axis_takes_the_next_unit_when_a_number_rounds_up_to_it():
    numbers = (0, 999, 1250, 999_499, 999_999, -999_999, 10**15 - 1, 10**100)
    assert list(map(brief, numbers)) == ["0", "999", "1.25k", "999k", "1M", "-1M", "1e15", "1e100"]
