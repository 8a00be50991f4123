"""Fights in which everything happens: rewinds, take-backs, overrides, joins, time-outs and table dice."""

from contextlib import suppress

from battles.actors import Actor
from battles.records import Throw
from battles.services import commands, desk, motions, table_dice, take_backs
from dragonworld.world.errors import Denied
from dragonworld.world.models import User
from tests.battles.factories import look, offer, overdue, random_spar, ruled, send, sent
from tests.cast import make_user
from tests.rules.checker import answer
from tests.sheets.factories import make_character


def eventful_fight(game, random, gm, sides="ab", steps=60):
    """A finished spar. Call it inside `seeded`, with that generator."""
    offer(game.key)
    users = [User.objects.filter(username=name).first() or make_user(name) for name in ("ana", "bo", "cy")]
    scene = random_spar(game, random, sides, users)
    for _ in range(steps):
        with suppress(Denied):
            meddle(scene, random, gm, users)
        scene = look(scene)
    if scene.prompt:
        scene = desk.end(**ruled(scene, gm), winner=random.choice(["", "Red"]))
    return look(scene)


def meddle(scene, random, gm, users):
    luck = random.random()
    if not scene.prompt or luck < 0.04:
        desk.rewind(
            **ruled(scene, gm), number=random.randint(scene.fight.number // 2 + 1, scene.fight.number)
        )
    elif luck < 0.09:
        option = random.choice(scene.game.overrides(scene.state))
        answers = {ask.name: answer(ask, random) for ask in option.asks}
        desk.override(**ruled(scene, gm), key=option.key, answers=answers)
    elif luck < 0.12:
        latecomer = make_character(users[2], "Late", game=scene.game.key)
        desk.add_fighter(**ruled(scene, gm), character=latecomer, side=random.choice(["Red", "Gold"]))
    elif luck < 0.14:
        commands.claim(**sent(overdue(scene), random.choice(users)))
    elif luck < 0.17:
        take_backs.take_back(**sent(scene, random.choice(users)))
        motions.respond(**sent(scene, gm), agree=True)
    elif isinstance(throw := scene.pending, Throw):
        faces = " ".join(str(random.randint(1, throw.sides)) for _ in range(random.randint(1, throw.count)))
        player = scene.seats.get(throw.entrant)
        actor = Actor(User.objects.get(pk=player.user_id) if player else gm)
        table_dice.enter(**sent(scene, gm) | {"actor": actor}, text=faces)
    elif luck < 0.23:
        desk.set_dice(**ruled(scene, gm), at_table=not scene.fight.table_dice)
    else:
        send(scene, scene.game.choose(scene.state, scene.prompt, "random", random))
