"""Random legal play through the page's own form and Postgres, beside the same play in memory."""

import pytest
from django.urls import reverse

from battles import history, live, records
from battles.services import desk
from dragonworld.rules.dice import TableDice
from dragonworld.rules.games import games
from tests.battles.factories import asked, clicks, look, random_spar, ruled, seeded
from tests.cast import make_user

MOVES = 60


@pytest.mark.parametrize("sides", ["ab", "aabb", "abc"])
@pytest.mark.parametrize("game", games().values(), ids=games())
def test_every_button_works_and_the_log_replays_to_the_stored_states(game, sides, gm, client_for):
    users = [make_user(name) for name in ("ana", "bo", "cy")]
    clients = {user.pk: client_for(user) for user in (*users, gm)}
    with seeded(len(sides)) as random:
        scene = random_spar(game, random, sides, users)
        for count in range(MOVES):
            if not scene.prompt or count == MOVES // 2:
                scene = desk.rewind(**ruled(scene, gm), number=max(1, scene.fight.number // 2))
            if scene.prompt:
                url = reverse("fight-move", args=[scene.fight.pk])
                response = clients[asked(scene).user_id].post(url, clicks(scene, random))
                assert response.status_code == 200, response.text
                scene = look(scene)

    opening, *commands = history.standing(history.lines(scene.fight))
    house = type(scene.fight).objects.get().house
    state, events = game.start(history.lineup(scene.fight), house, TableDice(opening.record.rolls))
    assert events == opening.record.events
    for line in commands:
        assert game.apply(state, line.record.command, TableDice(line.record.rolls)) == line.record.events
        assert records.encode(state) == bytes(line.record.state)
    assert records.encode(state) == records.encode(scene.state)
    assert [number for number, _ in live.updates(scene.fight.pk, 0)] == list(range(1, scene.fight.number + 1))
