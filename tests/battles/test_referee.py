from datetime import timedelta

import pytest

from battles import listings
from battles.services import commands, referee
from dragonworld.rules.moves import GM
from dragonworld.world.errors import Denied, Forbidden
from tests.battles.factories import fighter, look, make_fight, move, offer, overdue, said, sent

GAME = "martial-styles"


@pytest.fixture
def question(owner, other):
    """A fight that waits for a referee, with five hours left on Goku's clock."""
    offer(GAME)
    scene = make_fight(fighter(owner, game=GAME), fighter(other, game=GAME))
    scene = move(overdue(scene, by=-timedelta(hours=5)), "improvise")
    assert scene.fight.waiting_for == GM
    return scene


def answer(scene, user):
    return commands.choose(**sent(scene, user), key=look(scene).prompt.options[0].key, answers={})


def test_the_clock_stops_for_a_referee(question):
    fight = look(question).fight
    assert (fight.deadline, round(fight.clock_left / timedelta(hours=1))) == (None, 5)


def test_a_gm_answers_at_once(question, gm):
    scene = answer(question, gm)
    assert (scene.pending, scene.fight.waiting_for != GM, bool(scene.fight.deadline)) == (None, True, True)


def test_one_side_proposes_and_the_other_confirms(question, owner, other):
    scene = answer(question, owner)
    assert (scene.state, scene.fight.deadline) == (question.state, None)
    assert said(scene)[-1].startswith("Goku proposes: ")
    assert [duty.asks for user in (owner, other) for duty in listings.duties(user)] == [
        "",
        "Confirm a proposal",
    ]
    with pytest.raises(Forbidden):
        referee.respond(**sent(scene, owner), agree=True)
    with pytest.raises(Denied, match="already on the table"):
        answer(scene, other)
    assert referee.respond(**sent(scene, other), agree=True).fight.waiting_for != GM


def test_a_refused_proposal_leaves_the_question_open(question, owner, other):
    answer(question, owner)
    scene = referee.respond(**sent(question, other), agree=False)
    assert (scene.pending, scene.state) == (None, question.state)
    assert answer(question, other).pending.entrant == "vegeta"


def test_a_gm_overrules_a_proposal(question, owner, gm):
    answer(question, owner)
    assert answer(question, gm).fight.waiting_for != GM


def test_a_gm_who_is_fighting_only_proposes(other, gm):
    offer(GAME)
    scene = move(make_fight(fighter(gm, game=GAME), fighter(other, game=GAME)), "improvise")
    assert answer(scene, gm).pending
