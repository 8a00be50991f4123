"""Fights for tests, made through the real services.

scene = make_fight(owner, other)                      # a live spar: Goku (owner) against Vegeta (other)
scene = make_fight([owner, gm], [other], kind="real")  # teams, of users or characters
scene = move(scene, "physical-strikes", at="vegeta")  # as whoever is asked
scene = play_out(scene)                               # random legal play to the end
"""

from contextlib import contextmanager
from datetime import timedelta
from random import Random
from unittest import mock

from django.db import connection
from django.utils import timezone

from battles import history, store
from battles.actors import BOT, VISITOR, Actor
from battles.models import Fight, Participant
from battles.services import challenges, commands, starting
from dragonworld.rules.asks import Pick
from dragonworld.rules.dice import RandomDice
from dragonworld.rules.moves import GM, Command
from dragonworld.world.models import Tally, User, World
from dragonworld.world.services import worlds
from sheets.models import Character
from tests.cast import make_user
from tests.rules.lineups import random_entrants
from tests.sheets.factories import make_character


def fighter(who, **fields):
    """An approved character, named after its player."""
    if isinstance(who, Character):
        return who
    return make_character(who, **{"name": who.username.title()} | fields)


def invite(*teams, kind="spar", by=None, **options):
    """A fight that waits for its invitations, if it has any."""
    teams = [team if isinstance(team, list) else [team] for team in teams]
    lineup = [(fighter(who), side) for team, side in zip(teams, starting.SIDES, strict=False) for who in team]
    Tally.objects.all().delete()  # tests start more fights in an hour than a person may
    return challenges.challenge(by=by or lineup[0][0].owner or a_gm(), kind=kind, lineup=lineup, **options)


def make_fight(*teams, **options):
    fight = invite(*teams, **options)
    for place in fight.participants.filter(status="invited"):
        challenges.accept(fight_id=fight.pk, by=place.user or a_gm())
    return look(fight)


def random_spar(game, random, sides, users):
    """A spar of random full builds, one for each letter of `sides`. Each side has one of the users."""
    teams = list(dict.fromkeys(sides))
    places = [
        Participant(
            entrant=entrant.id,
            name=entrant.name,
            side=starting.SIDES[teams.index(entrant.side)],
            sheet=entrant.sheet,
            user=users[teams.index(entrant.side)],
        )
        for entrant in random_entrants(game, random, sides)
    ]
    return starting.begin(fight=Fight(game=game.key, kind="spar"), places=places, actor=VISITOR)


def a_gm():
    return User.objects.filter(is_gm=True).first() or make_user("kami", is_gm=True)


def look(fight, user=None):
    """The fight as it is now, to this user or to a visitor. Takes a fight or a scene."""
    return store.load(getattr(fight, "fight", fight).pk, Actor(user) if user else VISITOR)


def sent(fight, user):
    """The arguments of a request from this user's up-to-date screen."""
    fight = look(fight).fight
    return {"fight_id": fight.pk, "actor": Actor(user), "seen": fight.number}


def ruled(fight, gm, reason="Putting it right"):
    """The same for a GM's ruling."""
    fight = look(fight).fight
    return {"fight_id": fight.pk, "by": gm, "seen": fight.number, "reason": reason}


def overdue(scene, by=timedelta(minutes=1)):
    Fight.objects.filter(pk=scene.fight.pk).update(deadline=timezone.now() - by)
    return look(scene)


def said(fight):
    """The log's sentences."""
    return [event.text for line in history.lines(look(fight).fight) for event in line.record.events]


def offer(*games):
    World.objects.filter(pk=worlds.current().pk).update(games=list(games))


def asked(scene):
    """The actor whom the fight waits on."""
    if scene.fight.waiting_for == GM:
        return Actor(a_gm())
    seat = scene.seats[scene.fight.waiting_for]
    if seat.bot:
        return BOT
    return Actor(a_gm() if seat.is_npc else User.objects.get(pk=seat.user_id))


def send(scene, command):
    return commands.send(
        fight_id=scene.fight.pk, actor=asked(scene), seen=scene.fight.number, command=command
    )


def move(scene, name, **answers):
    """Answers that are left out are those of the move's first button, such as the only target."""
    option = next((option for option in scene.prompt.options if option.move == name), None)
    chosen = {ask.name: ask.default for ask in option.asks if isinstance(ask, Pick)} if option else {}
    given = dict(option.given) if option else {}
    return send(scene, Command(scene.prompt.by, name, given | chosen | answers))


@contextmanager
def statements():
    """Yields the SQL that runs in the block. Django's own log leaves out the text of prepared statements."""
    found = []

    def note(execute, sql, *rest):
        found.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield found


@contextmanager
def seeded(seed=0):
    """The site's dice come from a seed. Yields the generator."""
    random = Random(seed)
    with mock.patch("dragonworld.rules.dice.SystemRandom", return_value=random):
        yield random


@contextmanager
def dice_showing(face):
    """Every one of the site's dice shows this face, or its top one."""
    with mock.patch.object(RandomDice, "throw", lambda _, count, sides, purpose: (min(face, sides),) * count):
        yield


def play_out(scene, *, seed=0, most=3000):
    """Random legal commands, until the fight ends or `most` have been sent."""
    with seeded(seed) as random:
        for _ in range(most):
            if not scene.prompt:
                break
            scene = send(scene, scene.game.choose(scene.state, scene.prompt, "random", random))
    return scene


def clicks(scene, random):
    """The fields that a browser would post for a random option, with random answers."""
    option = random.choice(scene.prompt.options)
    answers = {f"{option.key}|{ask.name}": ask.sample(random) for ask in option.asks}
    fields = {name: answer for name, answer in answers.items() if answer is not False}
    return fields | {"option": option.key, "seen": scene.fight.number}


def concede(scene, user):
    entrant = look(scene, user).mine[0].entrant
    return commands.concede(fight_id=scene.fight.pk, actor=Actor(user), seen=None, entrant=entrant)
