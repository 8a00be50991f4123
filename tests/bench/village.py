"""Twenty characters and their fights, played through the real services. Larger worlds are copies of it."""

from random import Random

from django.db import transaction

from battles.models import Aftermath, Fight, Participant
from battles.services import remarks
from dragonworld.rules.dragon_world.catalogue import CATALOGUE
from dragonworld.rules.games import games
from dragonworld.world.errors import Denied
from dragonworld.world.models import User
from sheets.models import Account, Character
from sheets.services import ledger
from sheets.services.portraits import set_portrait
from tests.battles import factories as fights
from tests.battles import seasons
from tests.cast import make_user
from tests.sheets.factories import credit, make_character, picture, stocked
from tests.techniques import factories as techniques

PLAYERS = ("goku", "vegeta", "bulma", "ピッコロ", "Tien", "Ёла", "maron", "Dende")
NAMES = (
    *("Kakarot", "Nappa", "Basil", "Chard", "孫悟飯", "Daikon", "Endive", "Fennel", "Gherkin", "Horseradish"),
    *("Ирис", "Jicama", "Kale", "Leek", "Mizuna", "Nori", "Okra", "Parsnip", "Quince", "Radicchio"),
)
SKILLS = ("combat", "mobility", "ki_control", "constitution", "intelligence")
TEAMS = (1, 1, 1, 1, 1, 1, 1, 2, 2, 4)  # Fighters on each side.
LONGEST = 400  # Commands, after which one side gives up.
PROSE = "The ridge gives way under the blast, and for a moment nothing shows through the dust but sparks. "


def settle_in(random):
    """The GM `kami`, the players, and their characters. The first is `goku`'s Kakarot."""
    fights.offer(*games())
    gm, players = fights.a_gm(), [make_user(name) for name in PLAYERS]
    learnable = [slug for slug, entry in CATALOGUE.items() if entry.slots == 1]
    for number, name in enumerate(NAMES):
        character = make_character(
            players[number % len(players)],
            name,
            skills=dict(zip(SKILLS, random.sample("BCCCD", 5), strict=True)),
            techniques=random.sample(learnable, 2),
            gear=[stocked(thing) for thing in random.sample(["Z-Sword", "Energy Blaster", "Oozaru"], 2)],
            power_level=random.randrange(1000, 3000),
            zeni=random.randrange(1, 50_000),
            story=PROSE * random.randrange(12),
            shared=number % 2 == 1,
        )
        techniques.teach(character, gm, f"{name} Cannon")
        techniques.teach(character, gm, f"Final {name}", core="finisher")
        if number % 2:
            set_portrait(character=character, by=character.owner, upload=picture())


def begin(random, kind="spar"):
    size = random.choice(TEAMS)
    free = list(Character.objects.filter(life="alive", fight_id=None).order_by("pk"))
    chosen = random.sample(free, 2 * size)
    return fights.make_fight(chosen[:size], chosen[size:], kind=kind, by=fights.a_gm())


def fight_out(random):
    """One whole fight with some roleplay. One in three is real, and reaches the sheets."""
    Character.objects.update(recovering_through=None, protected_through=None)
    try:
        with transaction.atomic():
            scene = begin(random, random.choice(["spar", "spar", "real"]))
    except Denied:  # Somebody has no HP left.
        seasons.pass_quarters()
        scene = begin(random)
    while scene.prompt and scene.fight.number < LONGEST:
        speaker = random.choice(list(scene.seats.values()))
        sent = fights.sent(scene, User.objects.get(pk=speaker.user_id))
        scene = remarks.say(**sent, text=PROSE * 2, entrant=speaker.entrant)
        scene = fights.play_out(scene, seed=random.random(), most=20)
    for card in scene.board().cards:
        if scene.prompt and card.condition == "fighting":
            scene = seasons.rule(scene, "set", character_at(scene, card), value="hp", amount=0)
    if aftermath := Aftermath.objects.filter(pk=scene.fight.pk, stage="victors").first():
        seasons.choose(scene, aftermath.chooser.user)


def character_at(scene, card):
    return Character.objects.get(pk=scene.seats[card.entrants[0]].character_id)


def play_history(count):
    random = Random(1)
    settle_in(random)
    with fights.seeded():
        for _ in range(count):
            fight_out(random)


def play_today():
    """What is under way: a fight, an invitation, and a request in the queue."""
    hero, rival, *rest = Character.objects.order_by("pk")[:4]
    with fights.seeded():
        fights.play_out(fights.make_fight(hero, rival), most=12)
    fights.invite(rest[0], hero)
    techniques.submit(rest[1], "Moon Splitter")


def make_veteran(strides):
    """Give Kakarot the past of every twenty-fifth copy of himself."""
    hero = Character.objects.earliest("pk")
    last = Character.objects.latest("pk").pk
    copies = range(hero.pk, last + 1, 25 * strides[Character])
    finished = Participant.objects.filter(character__in=copies, fight__status=Fight.Status.FINISHED)
    finished.update(character=hero, user=hero.owner)
    for twin in Character.objects.filter(pk__in=copies[1:]):
        for entry in twin.ledger.exclude(fight_id=None).filter(account=Account.POWER_LEVEL):
            cause = ledger.Cause(entry.reason, None, entry.fight_id)
            credit(hero, cause, power_level=abs(entry.amount))
