from unittest import mock

import icepool
import pytest

from battles import history
from battles.jobs.recaps import keep_recaps
from battles.models.watching import KeptRecap
from battles.services import desk
from battles.watching import figures, recap, reels
from battles.watching.recap import Point, Recap, Score, Throws
from dragonworld.rules.games import games
from tests.battles.factories import concede, dice_showing, look, make_fight, move, play_out, ruled, seeded
from tests.battles.watching import mayhem


def recap_of(scene):
    return recap.of(reels.of(look(scene)))


@pytest.fixture
def traded(owner, other):
    """Goku hits and then misses. It is Vegeta's turn, and he has taken both."""
    scene = make_fight(owner, other)
    with dice_showing(15):
        scene = move(scene, "physical-strikes")
    with dice_showing(1):
        scene = move(scene, "energy-blasts")
    return move(move(scene, "end"), "resolve")


def test_a_summary_counts_damage_hits_and_dice(traded):
    scores, lost = recap_of(traded).scores, 100 - traded.board().cards[1].bars[0].value
    goku = scores["goku"]
    assert lost > 0
    assert (goku.dealt, goku.biggest, goku.taken, scores["vegeta"].taken) == (lost, lost, 0, lost)
    assert (goku.hits, goku.misses, goku.hit_rate) == (1, 1, 0.5)
    assert goku.biggest_at == traded.fight.number
    assert goku.dice[20] == Throws(2, 16)
    assert scores["vegeta"].hit_rate is None


def test_the_chart_has_each_turns_bars_and_ends_with_the_present(traded):
    course = recap_of(traded).course
    hp = traded.board().cards[1].bars[0].value
    assert [point.bars["HP"]["vegeta"] for point in course] == [(100, 100), (100, 100), (hp, 100)]
    assert list(course[0].bars) == ["HP", "Ki"]


def test_what_is_rewound_no_longer_counts(traded, gm):
    assert recap_of(traded).scores["goku"].dealt
    desk.rewind(**ruled(traded, gm), number=2)
    after = recap_of(traded)
    assert after.scores == {}
    assert len(after.stops) == 2  # the replay still passes through the undone turn
    assert {point.bars["HP"]["vegeta"] for point in after.course} == {(100, 100)}


def test_luck_is_close_to_the_exact_share_of_fair_throws():
    score = Score(dice={20: Throws(6, 80), 6: Throws(12, 45)})
    fair = 6 @ icepool.d20 + 12 @ icepool.d6
    assert score.expected == fair.mean()
    assert score.luck == pytest.approx(fair.probability("<", 125) + fair.probability(125) / 2, abs=0.01)


@pytest.mark.parametrize("game", games().values(), ids=games())
def test_a_recap_kept_up_move_by_move_is_the_one_worked_out_afresh(game, gm, monkeypatch):
    def meddle_and_look(scene, *others, meddle=mayhem.meddle):
        recap_of(scene)
        meddle(scene, *others)

    monkeypatch.setattr(recap, "MOST_POINTS", 4)
    monkeypatch.setattr(mayhem, "meddle", meddle_and_look)
    with seeded(7) as random:
        scene = mayhem.eventful_fight(game, random, gm, "aabb")
    kept = recap_of(scene)
    assert kept == recap.caught_up(Recap(), reels.of(scene))
    assert 2 <= len(kept.course) <= 5
    assert KeptRecap.objects.get().through == scene.fight.number


@pytest.mark.parametrize(
    ("most", "scale", "weaker"),
    [(200, ("200", "100"), "0,100 1000,150"), (10**30, ("Full", "Half"), "0,0 1000,100")],
)
def test_fighters_share_a_scale_unless_they_are_worlds_apart(most, scale, weaker):
    course = [Point(n, n, 1, {"HP": {"a": (most, most), "b": (hp, 100)}}) for n, hp in enumerate([100, 50])]
    chart = figures.chart_of("HP", course, [0, 1000], dict.fromkeys("ab", figures.Series(None, "")))
    assert (chart.scale, [line.points for line in chart.lines]) == (scale, ["0,0 1000,0", weaker])


def test_a_job_follows_live_fights_so_that_a_first_view_reads_little(owner, other):
    scene = play_out(make_fight(owner, other), most=30)
    keep_recaps()
    assert KeptRecap.objects.get().through == scene.fight.number
    ended = concede(scene, other)
    with mock.patch.object(history, "lines", wraps=history.lines) as lines:
        followed = recap_of(ended)
    assert [call.kwargs["after"] for call in lines.call_args_list] == [scene.fight.number]
    assert followed == recap.caught_up(Recap(), reels.of(look(ended)))
