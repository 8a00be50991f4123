import bbcode
import pytest

from battles.services import desk, remarks
from battles.watching import reels, transcript, turns
from battles.watching.transcript import STYLES
from dragonworld.rules.board import Sum, Term
from dragonworld.rules.games import games
from tests.battles.factories import dice_showing, fighter, look, make_fight, move, ruled, seeded, sent
from tests.battles.watching.mayhem import eventful_fight


def turn(scene, number, style="plain"):
    return transcript.turn_text(reels.of(look(scene)), number, STYLES[style])


def test_a_turn_has_its_rolls_modifiers_power_levels_and_leagues(owner, other):
    scene = make_fight(fighter(owner, skills={"combat": "F"}, power_level=4000), other)
    with dice_showing(4):
        scene = move(scene, "physical-strikes")
    strike = scene.fight.number
    text = turn(move(move(scene, "end"), "resolve"), strike, "discord")
    heading, *_, goku, vegeta, link = text.split("\n")
    assert heading == "**Round 1: Goku's turn**"
    assert "= 1d20 (4) + 1 Combat" in text
    assert "Power Level 4,000" in goku
    assert "League 4 vs Vegeta" in goku
    assert "League 0 (theirs 4) vs Goku" in vegeta
    assert link.endswith(f"/battles/{scene.fight.pk}/replay/?at={strike + 1}>")
    assert "Vegeta's turn" not in text


def test_a_sum_is_worked_term_by_term():
    terms = (Term("2d6", 7, 6, (3, 4)), Term("Best", 17, 20, (4, 17)), Term("DR", -1500))
    assert (
        transcript.worked(Sum("Damage", 0, terms))
        == "Damage 0 = 2d6 (3, 4) + 17 from 2d20 (4, 17) Best − 1,500 DR"
    )
    assert transcript.worked(Sum("Defense", 8)) == "Defense 8"


def test_names_and_roleplay_stay_text(owner, other):
    scene = make_fight(fighter(owner, name="[url=x]**@everyone"), other)
    scene = remarks.say(**sent(scene, owner), text="[/B][img]http://x[/img]\n# <@1>")
    forum, discord = (turn(scene, scene.fight.number, style) for style in ("bbcode", "discord"))
    tags = {
        token[1] for token in bbcode.Parser().tokenize(forum) if token[0] == bbcode.Parser.TOKEN_TAG_START
    }
    assert tags == {"b", "url"}
    assert forum.lower().count("[url") == 1
    assert "@everyone" not in discord
    assert "<@1>" not in discord
    assert "> \\# " in discord


def test_hidden_words_are_left_out(owner, other, gm):
    scene = remarks.say(**sent(make_fight(owner, other), owner), text="Rude words")
    assert "Goku: Rude words" in turn(scene, 1)
    desk.hide(fight_id=scene.fight.pk, by=gm, reason="Manners", number=scene.fight.number)
    assert "Rude words" not in turn(scene, 1)


def test_a_rewind_strikes_out_a_turn_and_resumes_the_earlier_one(owner, other, gm):
    scene = move(make_fight(owner, other), "end")
    scene = move(desk.rewind(**ruled(scene, gm), number=2), "physical-strikes")
    whole = transcript.fight_text(reels.of(scene), STYLES["bbcode"])
    assert "[S][B]Round 1: Vegeta's turn[/B][/S]" in whole
    assert turn(scene, scene.fight.number).startswith("Round 1: Goku's turn, resumed\nGoku")


@pytest.mark.parametrize("game", games().values(), ids=games())
def test_a_turn_found_from_any_entry_is_that_turn_of_the_whole_fight(game, gm, monkeypatch):
    monkeypatch.setattr(turns, "USUAL_TURN", 1)
    with seeded(3) as random:
        reel = reels.of(eventful_fight(game, random, gm))
    whole = turns.cut(reel, reel.read(0, reel.length))
    for number in range(2, reel.length + 1):
        found = turns.at(reel, number)
        [same] = [t for t in whole if any(p.leads and p.line.number == number for p in t.passages)]
        assert (found.heading, [p.events for p in found.passages]) == (
            same.heading,
            [p.events for p in same.passages],
        )
    text = transcript.fight_text(reel, STYLES["plain"])
    assert all(event.text in text for line in reel.read(0, reel.length) for event in line.record.events)
