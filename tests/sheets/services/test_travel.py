import pytest

from dragonworld.world.errors import Denied, Forbidden
from dragonworld.world.models import Location
from dragonworld.world.services import worlds
from sheets import senses, whereabouts
from sheets.entrants import entrant_for
from sheets.models import Activity, Life, Offer, Trip, Wound
from sheets.services import afterlife, offers, slots, teleports, travel
from techniques.services import queue
from tests.battles.seasons import fresh, pass_quarters
from tests.cast import make_user
from tests.racing import race
from tests.sheets.factories import make_character, make_gear

KAI_KAI = ["kai-kai", "kai-kai-enhanced", "kai-kai-mastered"]
TRANSMISSION = ["instant-transmission", "instant-transmission-enhanced", "instant-transmission-mastered"]


def place(name):
    worlds.current()
    return Location.objects.get(name__contains=name)


def where(character):
    return whereabouts.place_of(fresh(character)).name


def hop(character, to, *passengers):
    technique = character.slots.first().slug
    trip = {"technique": technique, "destination": place(to), "passengers": passengers}
    return teleports.teleport(character=character, by=character.owner, **trip)


class TestJourneys:
    def test_a_journey_takes_the_quarters_that_a_gm_set(self, owner):
        goku = make_character(owner)
        for _ in range(2):  # a double click
            travel.set_out(character=goku, by=owner, destination=place("Market"))
        assert where(goku) == "Earth"
        pass_quarters()
        assert where(goku) == "Interstellar Market"
        Location.objects.update(journey=0)
        travel.set_out(character=goku, by=owner, destination=place("Earth"))
        assert where(goku) == "Earth"

    @pytest.mark.parametrize(
        ("alignment", "start", "end", "asks"),
        [
            ("good", "Check-In", "Snakeway", False),
            ("good", "Check-In", "Hell", True),
            ("neutral", "Heaven", "Snakeway", True),
            ("evil", "Hell", "Snakeway", True),
            ("good", "Heaven", "Earth", True),
            ("evil", "Earth", "Market", False),
        ],
    )
    def test_the_dead_travel_by_their_alignment(self, owner, alignment, start, end, asks):
        soul = make_character(owner, life="dead", alignment=alignment, location=place(start))
        request = travel.set_out(character=soul, by=owner, destination=place(end))
        assert (request is not None, Activity.objects.exists()) == (asks, not asks)

    def test_a_gm_lets_the_dead_visit_and_they_may_go_back_at_will(self, owner, gm):
        goku = make_character(owner, life="dead", alignment="good", location=place("Heaven"))
        request = travel.set_out(character=goku, by=owner, destination=place("Earth"), note="Baba")
        queue.judge(submission=request, by=gm, verdict="approved", terms={"quarters": 0})
        assert whereabouts.is_visiting(fresh(goku))
        afterlife.move_on(character=goku, by=owner, destination=place("Heaven"))
        assert (where(goku), fresh(goku).life) == ("Heaven", Life.DEAD)

    def test_one_activity_at_a_time(self, owner):
        goku = make_character(owner)
        travel.begin_activity(character=goku, by=owner, name=" Gravity   training ", quarters=2)
        with pytest.raises(Denied, match="busy with “Gravity training”"):
            travel.set_out(character=goku, by=owner, destination=place("Market"))
        travel.give_up_activity(character=goku, by=owner)
        assert not Activity.objects.exists()

    @pytest.mark.parametrize(
        "fields", [{"fight_id": 1}, {"life": "slain"}, {"life": "retired"}, {"is_draft": True}]
    )
    def test_not_everyone_can_set_out(self, owner, fields):
        with pytest.raises(Denied):
            travel.set_out(character=make_character(owner, **fields), by=owner, destination=place("Market"))


class TestTeleports:
    @pytest.mark.parametrize(
        ("tiers", "trips"),
        [(KAI_KAI[:1], 1), (KAI_KAI[:2], 2), (KAI_KAI, 4), (TRANSMISSION[:2], 2), (TRANSMISSION, 2)],
    )
    def test_each_tier_has_its_trips_a_quarter(self, owner, tiers, trips):
        goku, stops = make_character(owner, techniques=tiers), ["Market", "Earth"] * 3
        for stop in stops[:trips]:
            assert hop(goku, stop)
        with pytest.raises(Denied, match="no trips left"):
            hop(goku, stops[trips])
        pass_quarters()
        assert hop(goku, stops[trips])

    def test_instant_transmission_leaves_a_location_when_enhanced_and_a_dimension_when_mastered(self, owner):
        with pytest.raises(Denied, match="cannot reach other locations"):
            hop(make_character(owner, techniques=TRANSMISSION[:1]), "Market")
        with pytest.raises(Denied, match="cannot cross"):
            hop(make_character(owner, techniques=TRANSMISSION[:2]), "Heaven")
        assert hop(make_character(owner, techniques=TRANSMISSION), "Heaven")

    @pytest.mark.parametrize(("tier", "room"), [(1, "nobody else"), (2, "at most 1")])
    def test_passengers_are_limited_by_tier(self, owner, tier, room):
        riders = [make_character(owner) for _ in range(tier)]
        with pytest.raises(Denied, match=room):
            hop(make_character(owner, techniques=KAI_KAI[:tier]), "Heaven", *riders)

    def test_everyone_goes_when_the_last_passenger_accepts(self, owner, other):
        kibito, own = make_character(owner, techniques=KAI_KAI), make_character(owner)
        guests = [make_character(other), make_character(make_user("gohan"))]
        travel.set_out(character=guests[0], by=other, destination=place("Market"))
        for _ in range(2):
            assert not hop(kibito, "Heaven", own, *guests)
        assert other.notices.count() == 1
        first, second = (guest.offers.get() for guest in guests)
        with pytest.raises(Forbidden):
            teleports.accept(offer=first, by=owner)
        assert not teleports.accept(offer=first, by=other)
        assert where(guests[0]) == "Earth"
        assert teleports.accept(offer=second, by=guests[1].owner)
        assert {where(character) for character in (kibito, own, *guests)} == {"Heaven"}
        assert (Trip.objects.count(), Offer.objects.count(), Activity.objects.count()) == (1, 0, 0)

    def test_an_offer_does_not_give_away_where_someone_is(self, owner, other):
        far = make_character(other, location=place("Market"))
        hop(make_character(owner, techniques=KAI_KAI), "Heaven", far)
        with pytest.raises(Denied, match="not at the same location"):
            teleports.accept(offer=far.offers.get(), by=other)

    def test_one_no_calls_the_trip_off(self, owner, other):
        kibito, guest = make_character(owner, techniques=KAI_KAI), make_character(other)
        hop(kibito, "Hell", guest, make_character(owner))
        offer = guest.offers.get()
        offers.call_off(offer=offer, by=other)
        with pytest.raises(Denied, match="no longer stands"):
            teleports.accept(offer=offer, by=other)
        assert not Offer.objects.exists()

    @pytest.mark.django_db(transaction=True)
    def test_two_requests_cannot_share_one_trip(self, owner):
        kibito = make_character(owner, techniques=KAI_KAI[:1])
        worlds.current()
        race(lambda: hop(kibito, "Heaven"), lambda: hop(kibito, "Hell"))
        assert Trip.objects.count() == 1


class TestSenses:
    def felt(self, character, at="Earth"):
        return [each.power for each in senses.presences(list(senses.sensed_at(character, place(at))))]

    def test_ki_sense_feels_power_levels_as_suppressed(self, owner, other):
        krillin, hider = make_character(owner, techniques=["ki-sense"]), ["ki-sense", "ki-suppression"]
        armed = make_character(other, power_level=500, gear=[make_gear("Z", effects={"multiplier": 2})])
        Wound.objects.create(character=armed, limb="left-arm", kind="severed")
        make_character(other, power_level=9001, techniques=hider, suppressed_to=5)
        make_character(other, power_level=9002, techniques=hider, suppressed_to=0)
        rusty = make_character(other, power_level=700, techniques=hider, suppressed_to=1)
        slots.forget(character=rusty, by=other, slot_id=rusty.slots.get(slug="ki-suppression").pk)
        make_character(other, is_draft=True)
        make_character(other, power_level=3, location=place("Market"))
        assert (self.felt(krillin), self.felt(krillin, "Market")) == ([800, 700, 5], [3])

    @pytest.mark.parametrize(("power", "reaches"), [(9_999_999, False), (10_000_000, True)])
    def test_ki_sense_crosses_dimensions_from_ten_million(self, owner, power, reaches):
        assert (place("Hell") in senses.in_range(make_character(owner, power_level=power))) == reaches

    def test_the_page_names_nobody_and_shows_nothing_out_of_range(self, owner, other, gm, client_for):
        krillin = make_character(owner, techniques=["ki-sense"])
        make_character(other, "Nappa", power_level=4321)
        make_character(other, "Raditz", power_level=1234, location=place("Hell"))
        address = f"/characters/{krillin.pk}/ki-sense/?at={place('Hell').pk}"
        page = client_for(owner).get(address).text
        assert [word in page for word in ("4,321", "Nappa", "1,234")] == [True, False, False]
        assert "Nappa" in client_for(gm).get(address).text

    @pytest.mark.parametrize(
        ("power", "reached"), [(999_999, 1), (1_000_000, 2), (39_999_999_999, 2), (40_000_000_000, 3)]
    )
    def test_telepathy_reaches_further_with_power(self, owner, power, reached):
        lookout = Location.objects.create(name="Lookout", planet="earth")
        reach = senses.reach_of(make_character(owner, power_level=power, techniques=["telepathy"]))
        places = (lookout, place("Market"), place("Hell"))
        assert [reach.covers(place("Earth"), there) for there in places] == [n < reached for n in range(3)]

    def test_suppression_needs_the_technique_and_carries_into_a_fight(self, owner):
        with pytest.raises(Denied, match="not learned"):
            travel.suppress(character=make_character(owner), by=owner, power_level=5)
        goku = make_character(owner, techniques=["ki-sense", "ki-suppression"])
        with pytest.raises(Denied, match="from 0 to 1,000"):
            travel.suppress(character=goku, by=owner, power_level=1001)
        travel.suppress(character=goku, by=owner, power_level=0)
        assert entrant_for(fresh(goku), "goku", "Red").sheet["suppressed"] == 1
        travel.suppress(character=goku, by=owner, power_level=None)
        assert fresh(goku).suppressed_to is None


class TestTheAfterlife:
    @pytest.mark.parametrize(
        ("alignment", "open_to_them"),
        [("good", {"Heaven", "Check-In"}), ("evil", {"Hell"}), ("neutral", {"Heaven", "Hell", "Check-In"})],
    )
    @pytest.mark.parametrize("name", ["Heaven", "Hell", "Check-In", "Earth"])
    def test_alignment_decides_where_a_soul_may_go(self, owner, alignment, open_to_them, name):
        soul = make_character(owner, life="slain", alignment=alignment)
        if name in open_to_them:
            afterlife.move_on(character=soul, by=owner, destination=place(name))
            assert (fresh(soul).life, fresh(soul).location) == (Life.DEAD, place(name))
        else:
            with pytest.raises(Denied, match="A soul judged"):
                afterlife.move_on(character=soul, by=owner, destination=place(name))

    def test_a_soul_is_judged_once(self, owner):
        soul = make_character(owner, life="dead", location=place("Hell"))
        with pytest.raises(Denied, match="not on the way"):
            afterlife.move_on(character=soul, by=owner, destination=place("Heaven"))

    def test_a_gm_brings_the_dead_back_to_life(self, owner, gm):
        soul = make_character(owner, life="dead", location=place("Hell"))
        request = afterlife.ask_to_return(character=soul, by=owner, destination=place("Earth"), note="A wish")
        assert fresh(soul).life == Life.DEAD
        queue.judge(submission=request, by=gm, verdict="approved")
        assert (fresh(soul).life, where(soul)) == (Life.ALIVE, "Earth")
