"""Things for the API's calls to act on, each made when it is first wanted. They are `owner`'s."""

from datetime import timedelta
from functools import cached_property

from django.utils import timezone

from battles.actors import Actor
from battles.models import Aftermath, Fight
from battles.services import joining, motions, practice
from dragonworld.world.models import Location
from dragonworld.world.services import invitations, tokens, worlds
from sheets.models import Holding
from sheets.services import succession, travel
from techniques.services import drafts
from tests.battles import factories, seasons
from tests.battles.lab.factories import finished_study
from tests.cast import make_user
from tests.sheets.factories import make_character, make_gear
from tests.techniques.factories import judge, make_text, submit, teach

KNOWN = ["ki-sense", "ki-suppression", "kai-kai", "awaken-potential", "magic-materialization"]


class Props:
    def __init__(self, owner, gm):
        self.owner, self.gm = owner, gm
        worlds.current()

    def __getitem__(self, name):
        """An id, for `str.format_map`."""
        thing = getattr(self, name)
        return getattr(thing, "fight", thing).pk

    def seen(self, name, **more):
        return {"seen": Fight.objects.get(pk=self[name]).number, **more}

    @cached_property
    def rival(self):
        return make_user("frieza")

    @cached_property
    def hero(self):
        gift = make_gear("Mystic blood", "trait", effects={"tags": ["mystic"]})
        return make_character(
            self.owner, techniques=KNOWN, zeni=10**5, skills={"intelligence": "C"}, gear=[gift]
        )

    @cached_property
    def novice(self):
        return make_character(self.owner, "Gohan", approved=False)

    @cached_property
    def sketch(self):
        return make_character(self.owner, "Sketch", is_draft=True)

    @cached_property
    def slain(self):
        return make_character(self.owner, "Yamcha", life="slain")

    @cached_property
    def ghost(self):
        return make_character(self.owner, "Chiaotzu", life="dead", location=self.heaven)

    @cached_property
    def trainee(self):
        character = make_character(self.owner, "Tien")
        travel.begin_activity(character=character, by=self.owner, name="Training", quarters=2)
        return character

    @cached_property
    def foe(self):
        return make_character(self.rival, "Frieza", zeni=10)

    @cached_property
    def gear(self):
        return make_gear(price=10)

    @cached_property
    def holding(self):
        return Holding.objects.create(character=self.hero, gear=self.gear, needs_repair=True)

    @cached_property
    def slot(self):
        return teach(self.hero, self.gm).slot

    @cached_property
    def draft(self):
        return drafts.save(by=self.owner, text=make_text("Moon Lance"))

    @cached_property
    def request(self):
        return submit(self.hero, "Star Lance").submitted

    @cached_property
    def verdict(self):
        return judge(submit(self.hero, "Dull Lance").submitted, self.gm, "rejected", "Too dull")

    @cached_property
    def offer(self):
        succession.name_successor(
            character=make_character(self.rival, "Cold"), by=self.rival, successor=self.hero
        )
        return self.hero.offers.last()

    @cached_property
    def token(self):
        return tokens.issue(user=self.owner, name="A bot")[0]

    @cached_property
    def place(self):
        return Location.objects.create(name="Namek")

    @cached_property
    def heaven(self):
        return worlds.location_for(Location.Role.HEAVEN)

    @cached_property
    def sign_up(self):
        return invitations.create(by=self.gm, note="", uses=1)

    @cached_property
    def duel(self):
        return factories.make_fight(self.owner, self.rival)

    @cached_property
    def invitation(self):
        return factories.invite(self.rival, self.owner)

    @cached_property
    def late(self):
        return factories.overdue(factories.make_fight(self.rival, self.owner))

    @cached_property
    def moved(self):
        return motions.change_dice(**factories.sent(factories.make_fight(self.owner, self.rival), self.rival))

    @cached_property
    def joined(self):
        scene, cooler = factories.make_fight(self.owner, self.rival), make_character(self.rival, "Cooler")
        joining.ask(fight_id=scene.fight.pk, by=self.rival, character=cooler, side="Blue")
        return scene

    @cached_property
    def rolling(self):
        return factories.move(
            factories.make_fight(self.owner, self.rival, table_dice=True), "physical-strikes"
        )

    @cached_property
    def lesson(self):
        return practice.start_lesson(actor=Actor(self.owner), who="a test")

    @cached_property
    def study(self):
        giant = make_character(self.owner, "Giant", power_level=10**9)
        return finished_study(self.owner, [giant], [self.hero], fights=3, level="easy")

    @cached_property
    def won(self):
        return seasons.beat(make_character(self.owner), make_character(self.rival, "Zarbon", zeni=10))

    @cached_property
    def lapsed(self):
        scene = seasons.beat(make_character(self.owner), make_character(self.rival, "Dodoria", zeni=10))
        Aftermath.objects.filter(pk=scene.fight.pk).update(deadline=timezone.now() - timedelta(hours=1))
        return scene

    @cached_property
    def settled(self):
        scene = seasons.beat(make_character(self.owner), make_character(self.rival, "Cui", zeni=10))
        seasons.choose(scene, self.owner)
        return scene
