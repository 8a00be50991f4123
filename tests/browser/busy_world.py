"""A small world with something on every page, and with the names and numbers that strain a layout."""

from random import Random

from battles.services import practice
from dragonworld.rules.games import games
from dragonworld.world import hooks
from dragonworld.world.services import invitations, tokens
from sheets.services import characters, mystic
from tests.battles import factories as fights
from tests.battles.lab.factories import finished_study
from tests.cast import make_user
from tests.sheets.factories import make_character, make_gear, stocked
from tests.techniques import factories as techniques

LONG = "Wolfeschlegelsteinhausenbergerdorffsenio"
SKILLS = {"combat": "C", "mobility": "D", "ki_control": "C", "constitution": "C"}


def build(owner, other, gm):
    fights.offer(*games())
    for add in hooks.SAMPLES:
        add(gm)
    stranger = make_user(LONG)
    hero = make_character(owner, "Kakarot", skills=SKILLS, gear=[make_gear()], zeni=5000, exp=600)
    rival = make_character(other, "ベジータ", skills=SKILLS, power_level=40_000_000_000, shared=True)
    giant = make_character(stranger, LONG, power_level=10**30, shared=True)
    make_character(owner, "Idea", is_draft=True)
    make_character(owner, "Yamcha", life="slain", zeni=300)
    arts = ["ki-sense", "ki-suppression", "telepathy", "kai-kai"]
    things = [stocked(name) for name in ("Mystic", "Oozaru", "Energy Blaster", "Senzu Bean")]
    known = [*arts, mystic.AWAKEN, mystic.MATERIALIZE]
    make_character(owner, "Kibito", techniques=known, gear=things, life="dead", story=LONG * 3)
    for game in games():
        characters.create(by=owner, name=f"New to {games()[game].name}", game=game)

    techniques.teach(hero, gm)
    techniques.judge(techniques.submit(hero, "Moon Splitter").submitted, gm, "changes", "Name its colour.")
    techniques.submit(giant, LONG)
    tokens.issue(user=owner, name=LONG)
    invitations.create(by=gm, note=LONG, uses=3)

    with fights.seeded():
        fights.play_out(fights.make_fight(hero, make_character(other, "Nappa")))
        fights.play_out(fights.make_fight(hero, rival), most=9)
        fights.invite(giant, hero)
        loser = make_character(other, "Raditz", gear=[make_gear("Scouter")], zeni=900)
        fights.concede(fights.make_fight(make_character(owner, "Gohan"), loser, kind="real"), other)
        finished_study(owner, [hero], [rival])
        practice.start_sparring(by=owner, character=hero, level="easy")
        for game in games().values():
            fights.play_out(fights.random_spar(game, Random(1), "aabb", [owner, other]), most=12)
