import pytest

from dragonworld.rules.dice import RandomDice
from dragonworld.rules.games import games
from dragonworld.world.errors import Denied
from dragonworld.world.models import AuditEntry, Location
from sheets.entrants import entrant_for
from sheets.models import Character, Gear, Holding, Wound
from sheets.services import belongings, corrections, gifts, growth, ledger, locks, mystic, ranks
from tests.racing import race
from tests.sheets import factories
from tests.sheets.factories import SET_UP, assert_ledger_adds_up, fresh, make_character, stocked
from tests.techniques.factories import judge

GAME = games()["dragon-world"]


def buy(character, name, **order):
    belongings.buy(character=character, by=character.owner, gear=stocked(name), **order)


def give(giver, taker, **gift):
    return gifts.give(character=giver, by=giver.owner, to=taker, **gift)


def in_a_fight(character, **options):
    lineup = [entrant_for(character, "a", "a", **options), entrant_for(make_character(), "b", "b")]
    return GAME.report(GAME.start(lineup, {}, RandomDice())[0])["a"]


def a_mystic(owner, **fields):
    known = [mystic.AWAKEN, mystic.MATERIALIZE]
    return make_character(owner, "Guru", techniques=known, gear=[stocked("Mystic")], **fields)


def test_prices_are_half_as_much_again_away_from_the_market(owner):
    goku = make_character(owner, zeni=5000)
    buy(goku, "Energy Blaster")
    assert fresh(goku).zeni == 2000
    Character.objects.update(location=Location.objects.get(role="market"))
    with pytest.raises(Denied, match="now costs 2,000"):
        buy(goku, "Energy Blaster", expected=3000)
    buy(goku, "Energy Blaster", expected=2000)
    assert (fresh(goku).zeni, goku.holdings.count()) == (0, 2)


@pytest.mark.parametrize("name", ["Z-Sword", "Oozaru", "Magic Weapon (Slashing)"])
def test_what_has_no_price_or_costs_too_much_is_not_sold(owner, name):
    goku = make_character(owner, zeni=5000)
    with pytest.raises(Denied, match=r"not on sale|too few"):
        buy(goku, name)
    assert (fresh(goku).zeni, goku.holdings.count()) == (5000, 0)


def test_a_gm_may_name_a_price_for_a_form(owner, gm):
    goku = make_character(owner, exp=500)
    judge(growth.ask_for_gear(character=goku, by=owner, gear=stocked("Oozaru")), gm, exp=400)
    assert (fresh(goku).exp, entrant_for(goku, "a", "a").sheet["forms"][0]["name"]) == (100, "Oozaru")
    with pytest.raises(Denied, match="only once"):
        growth.ask_for_gear(character=goku, by=owner, gear=stocked("Oozaru"))


def test_belongings_and_wounds_reach_a_fight(owner):
    goku = make_character(owner, gear=[stocked("Z-Sword"), stocked("Makyo Star")], hp_lost=30, ki_lost=500)
    Wound.objects.create(character=goku, limb="left-arm", kind="severed")
    report = in_a_fight(goku)
    assert (report["power_level"], report["hp"], report["ki"]) == (4000, 70, 0)
    assert in_a_fight(goku, rested=True)["hp"] == 100
    belongings.stow(holding=goku.holdings.first(), by=owner, stowed=True)
    assert in_a_fight(goku)["power_level"] == 2400


def test_all_the_starting_gear_fits_into_one_fight(owner):
    stocked("Senzu Bean")
    assert in_a_fight(make_character(owner, gear=[*Gear.objects.all(), stocked("Senzu Bean")]))["hp"] == 100


def test_nobody_starts_a_real_fight_at_no_hp(owner):
    with pytest.raises(Denied, match="no HP left"):
        in_a_fight(make_character(owner, hp_lost=100))


def test_a_worn_weapon_stays_out_of_fights_until_repaired(owner):
    goku = make_character(owner, gear=[stocked("Energy Blaster")], zeni=500)
    goku.holdings.update(needs_repair=True)
    assert "items" not in entrant_for(goku, "a", "a").sheet
    for _click in range(2):
        belongings.repair(holding=goku.holdings.get(), by=owner)
    assert (fresh(goku).zeni, len(entrant_for(goku, "a", "a").sheet["items"])) == (300, 1)


def test_a_gift_to_another_player_arrives_at_once(owner, other):
    goku = make_character(owner, zeni=100, dragon_balls=1, gear=[stocked("Z-Sword")])
    vegeta = make_character(other, "Vegeta")
    assert give(goku, vegeta, zeni=40, dragon_balls=1, things=[goku.holdings.get().pk]) is None
    assert (fresh(vegeta).zeni, fresh(vegeta).dragon_balls, vegeta.holdings.count()) == (40, 1, 1)
    assert other.notices.get().text == "Kakarot gave Vegeta 40 Zeni, 1 Dragon Ball, Z-Sword."


def test_a_gift_within_one_account_needs_a_gm_and_the_means(owner, other, gm):
    goku, gohan = make_character(owner, zeni=100), make_character(owner)
    asked = give(goku, gohan, zeni=100)
    assert fresh(gohan).zeni == 0
    give(goku, make_character(other), zeni=1)
    with pytest.raises(Denied, match="has 99 Zeni"):
        judge(asked, gm)
    judge(give(goku, gohan, zeni=99), gm)
    assert (fresh(goku).zeni, fresh(gohan).zeni) == (0, 99)


@pytest.mark.parametrize(
    "state", [{"approved": False}, {"is_draft": True}, {"life": "retired"}, {"fight_id": 1}]
)
def test_gifts_pass_only_between_characters_in_play(owner, other, state):
    outside, inside = make_character(owner, zeni=10, **state), make_character(other, zeni=10)
    for giver, taker in ((outside, inside), (inside, outside)):
        with pytest.raises(Denied):
            give(giver, taker, zeni=1)
    assert fresh(inside).zeni == 10


def test_forms_and_other_peoples_things_make_no_gift(owner, other):
    goku = make_character(owner, gear=[stocked("Oozaru")])
    vegeta = make_character(other, gear=[stocked("Z-Sword")])
    for holding in Holding.objects.all():
        with pytest.raises(Denied, match="no longer has"):
            give(goku, vegeta, things=[holding.pk])


def test_an_npcs_gift_to_the_gms_own_character_is_marked(gm):
    gifts.give(character=make_character(zeni=5), by=gm, to=make_character(gm), zeni=5)
    assert AuditEntry.objects.get().own


def test_racing_gifts_neither_deadlock_nor_overspend(owner, other, transactional_db):
    goku, vegeta = make_character(owner, zeni=100), make_character(other, zeni=1)
    results = race(*[lambda: give(goku, vegeta, zeni=60)] * 2, lambda: give(vegeta, goku, zeni=1))
    assert sum(isinstance(result, Denied) for result in results) == 1
    assert (fresh(goku).zeni, fresh(vegeta).zeni) == (41, 60)


def test_nothing_at_stake_in_a_real_fight_can_be_spent(owner, other, gm):
    goku = a_mystic(owner, zeni=9000, exp=100)
    [blaster] = factories.give(goku, stocked("Energy Blaster"))
    asked = growth.ask_for_points(character=goku, by=owner, points=1)
    vegeta = make_character(other)
    locks.enter_fight(characters=[goku], fight_id=7)
    for attempt in (
        lambda: buy(goku, "Energy Blaster"),
        lambda: give(goku, vegeta, zeni=1),
        lambda: belongings.discard(holding=blaster, by=owner),
        lambda: belongings.repair(holding=blaster, by=owner),
        lambda: ranks.set_rank(character=goku, by=owner, skill="combat", rank=1),
        lambda: mystic.awaken(character=goku, by=owner, to=vegeta),
        lambda: mystic.materialize(character=goku, by=owner, gear=blaster.gear),
        lambda: judge(asked, gm, zeni=9000),
    ):
        with pytest.raises(Denied, match="in a real fight"):
            attempt()
    locks.leave_fight(fight_id=7)
    assert give(goku, vegeta, zeni=1) is None


def test_awakening_adds_half_once_in_a_life(owner, other):
    guru, krillin = a_mystic(owner, skills={"intelligence": "Z"}), make_character(other, power_level=1001)
    mystic.awaken(character=guru, by=owner, to=krillin)
    assert (fresh(krillin).power_level, fresh(guru).ki_lost) == (1501, 48)
    with pytest.raises(Denied, match="once in a life"):
        mystic.awaken(character=a_mystic(owner), by=owner, to=krillin)


def test_awakening_needs_the_technique_the_ki_and_another_character(owner, other):
    target, guru = make_character(other), a_mystic(owner)
    for mystic_, to, why in (
        (make_character(owner), target, "does not know"),
        (make_character(owner, techniques=[mystic.AWAKEN]), target, "Mystic access"),
        (a_mystic(owner, ki_lost=51), target, "takes 50 Ki"),
        (guru, guru, "another character"),
    ):
        with pytest.raises(Denied, match=why):
            mystic.awaken(character=mystic_, by=owner, to=to)


def test_awakening_ones_own_character_needs_a_gm(owner, gm):
    gohan = make_character(owner)
    asked = mystic.awaken(character=a_mystic(owner), by=owner, to=gohan)
    assert fresh(gohan).power_level == 1000
    judge(asked, gm)
    assert fresh(gohan).power_level == 1500


@pytest.mark.parametrize("name", ["Magic Weapon (Bashing)", "Z-Sword", "Oozaru"])
def test_only_cheap_things_that_wear_can_be_materialized(owner, name):
    with pytest.raises(Denied, match="3,000 Zeni or less"):
        mystic.materialize(character=a_mystic(owner), by=owner, gear=stocked(name))


def test_a_materialized_item_is_free_for_good_and_comes_back_from_a_thief(owner, other):
    guru, thief = a_mystic(owner), make_character(other)
    for _click in range(2):
        mystic.materialize(character=guru, by=owner, gear=stocked("Energy Blaster"))
    blaster = guru.holdings.get(gear__kind="item")
    assert belongings.repair_cost(blaster) == 0
    with pytest.raises(Denied, match="for good"):
        mystic.materialize(character=guru, by=owner, gear=stocked("Piercing Weapon"))
    with pytest.raises(Denied, match="no gift"):
        give(guru, thief, things=[blaster.pk])

    with ledger.Books(SET_UP) as books:
        books.hand_over(fresh(guru).holdings.get(pk=blaster.pk), fresh(thief))
    blaster.refresh_from_db()
    assert belongings.repair_cost(blaster) == 200
    locks.enter_fight(characters=[thief], fight_id=1)
    with pytest.raises(Denied, match="at stake"):
        mystic.materialize(character=guru, by=owner)
    locks.leave_fight(fight_id=1)
    mystic.materialize(character=guru, by=owner)
    assert Holding.objects.get(gear=blaster.gear).character == guru
    assert_ledger_adds_up(thief)


def test_the_slain_cannot_slip_their_cash_past_reincarnation(owner, other):
    slain, friend = make_character(owner, zeni=5000, life="slain"), make_character(other, zeni=1)
    for trick in (
        lambda: buy(slain, "Energy Blaster"),
        lambda: give(slain, friend, zeni=5000),
        lambda: give(friend, slain, zeni=1),
    ):
        with pytest.raises(Denied, match="has just died"):
            trick()
    assert (fresh(slain).zeni, slain.holdings.count()) == (5000, 0)


def test_nothing_passes_between_the_living_universe_and_the_afterlife(owner, other):
    guru = a_mystic(owner, zeni=10)
    ghost = make_character(other, life="dead", location=Location.objects.get(role="heaven"))
    with pytest.raises(Denied, match="Nothing passes"):
        give(guru, ghost, zeni=10)
    with pytest.raises(Denied, match="Nothing passes"):
        mystic.awaken(character=guru, by=owner, to=ghost)


def test_putting_an_item_away_is_in_the_ledger_once(owner):
    goku = make_character(owner, gear=[stocked("Z-Sword")])
    for _ in range(2):
        belongings.stow(holding=goku.holdings.get(), by=owner, stowed=True)
    assert [entry.what for entry in goku.ledger.filter(account="note")] == ["Put Z-Sword away"]


def test_a_gms_change_of_the_materialized_item_replaces_the_old_copy(owner, gm):
    guru = make_character(owner, techniques=[mystic.MATERIALIZE], gear=[stocked("Mystic")])
    mystic.materialize(character=guru, by=owner, gear=stocked("Energy Blaster"))
    corrections.correct(character=guru, by=gm, reason="A slip.", changes={"materialized": None})
    mystic.materialize(character=guru, by=owner, gear=stocked("Piercing Weapon"))
    assert [str(held) for held in guru.holdings.filter(gear__kind="item")] == ["Piercing Weapon"]
    assert_ledger_adds_up(guru)
