from datetime import timedelta

import pytest
from django.utils import timezone

from battles.errors import Stale
from battles.models import Aftermath
from battles.services import desk, spoils
from dragonworld.rules.games import DEFAULT_GAME, games
from dragonworld.world.errors import Denied, Forbidden
from dragonworld.world.models import AuditEntry, Location
from dragonworld.world.services import worlds
from sheets.models import Activity, Character, Life, Wound
from sheets.services import afterlife, characters, gifts, succession, travel
from sheets.spoils import Choices, Taking, share_out
from tests.battles.factories import concede, look, make_fight, move, offer, play_out
from tests.battles.seasons import (
    beat,
    choose,
    entrant,
    fresh,
    knock_out,
    pass_quarters,
    reverse,
    rule,
    seen,
    stage,
)
from tests.cast import make_user
from tests.racing import race
from tests.sheets.factories import assert_ledger_adds_up, make_character, make_gear


@pytest.fixture
def sword(db):
    return make_gear("Sword", price=1000, effects={"repair": 100})


@pytest.fixture
def goku(owner):
    return make_character(owner, "Goku", power_level=9000, zeni=10)


@pytest.fixture
def vegeta(other, sword):
    return make_character(other, "Vegeta", power_level=18_000, zeni=1001, dragon_balls=3, gear=[sword])


def run_out_of_time():
    Aftermath.objects.update(deadline=timezone.now() - timedelta(seconds=1))


def take_everything(scene, by, loser):
    return choose(scene, by, loser, kill=True, zeni=True, dragon_balls=True, item=loser.holdings.get().pk)


def test_nothing_reaches_the_sheets_until_the_victor_has_chosen(goku, vegeta):
    scene = beat(goku, vegeta)
    assert stage(scene) == "victors"
    assert (fresh(goku).power_level, fresh(goku).fight_id) == (9000, scene.fight.pk)
    with pytest.raises(Denied, match="in a real fight"):
        gifts.give(character=vegeta, by=vegeta.owner, to=goku, zeni=1001)


def test_a_spared_loser_pays_five_percent_and_recovers(goku, vegeta, owner):
    choose(beat(goku, vegeta), owner)
    goku, vegeta = fresh(goku), fresh(vegeta)
    assert (goku.power_level, vegeta.power_level) == (9900, 18_000)
    assert (vegeta.hp_lost, vegeta.recovering_through, vegeta.protected_through) == (100, 1, 2)
    assert (goku.recovering_through, goku.fight_id, vegeta.fight_id) == (None, None, None)


def test_loot_comes_before_the_kill_and_the_dead_keep_the_rest(goku, vegeta, owner, sword):
    scene = beat(goku, vegeta)
    take_everything(scene, owner, vegeta)
    goku, vegeta = fresh(goku), fresh(vegeta)
    assert (goku.power_level, goku.zeni, goku.dragon_balls) == (10_800, 510, 3)
    assert (vegeta.power_level, vegeta.zeni, vegeta.dragon_balls) == (18_450, 501, 0)
    assert (vegeta.life, vegeta.hp_lost, vegeta.recovering_through) == (Life.SLAIN, 0, None)
    assert list(goku.holdings.values_list("gear", "needs_repair")) == [(sword.pk, True)]
    assert goku.ledger.filter(fight_id=scene.fight.pk, by=owner).count() == 4
    assert_ledger_adds_up(goku)
    assert_ledger_adds_up(vegeta)


def test_a_used_bean_is_gone_and_cannot_be_looted(goku, other, owner):
    bean = make_gear("Bean", effects={"activated": True, "consumable": True, "heal": "100%"})
    krillin = make_character(other, "Krillin", gear=[bean, bean])
    scene = rule(make_fight(krillin, goku, kind="real"), "set", krillin, value="hp", amount=5)
    scene = knock_out(move(look(scene, other), "bean"), krillin)
    eaten, left = krillin.holdings.all()
    with pytest.raises(Denied, match="an item that Krillin has"):
        choose(scene, owner, krillin, item=eaten.pk)
    choose(scene, owner, krillin, item=left.pk)
    assert (krillin.holdings.count(), goku.holdings.count()) == (0, 1)
    assert_ledger_adds_up(krillin)


def test_only_items_of_the_loser_can_be_taken(goku, other, owner):
    yamcha = make_character(other, "Yamcha", gear=[make_gear("Oozaru", "form")])
    stranger = make_character(None, "Bulma", gear=[make_gear("Radar")])
    scene = beat(goku, yamcha)
    for holding in (yamcha.holdings.get(), stranger.holdings.get()):
        with pytest.raises(Denied, match="an item that Yamcha has"):
            choose(scene, owner, yamcha, item=holding.pk)
    with pytest.raises(Denied, match="Goku cannot be killed"):
        choose(scene, owner, goku, kill=True)


def test_one_named_victor_shares_out_half_the_zeni_in_total(goku, vegeta, owner):
    gohan = make_character(make_user("gohan"), "Gohan")
    scene = beat([goku, gohan], [vegeta])
    takings = {"vegeta": Taking(zeni=True, dragon_balls=True, item=vegeta.holdings.get().pk, item_to="gohan")}
    for outsider in (gohan.owner, vegeta.owner):
        with pytest.raises(Forbidden, match="Goku decides"):
            choose(scene, outsider)
    with pytest.raises(Denied, match="come to 501 Zeni, but there are 500"):
        spoils.choose(by=owner, choices=Choices(takings, zeni={"goku": 501}), **seen(scene))
    spoils.choose(by=owner, choices=Choices(takings, zeni={"goku": 100}), **seen(scene))
    assert [(c.zeni, c.dragon_balls, c.holdings.count()) for c in map(fresh, (goku, gohan))] == [
        (110, 2, 0),
        (400, 1, 1),
    ]


@pytest.mark.parametrize("named", [{"x": 1}, {"a": -1}, {"a": 2, "b": 2}, {"a": 6}])
def test_shares_must_be_the_victors_and_add_up(named):
    with pytest.raises(Denied):
        share_out(5, named, ["a", "b"], "Zeni")


def test_after_a_day_anyone_in_the_fight_may_spare_everyone(goku, vegeta, other):
    scene = beat(goku, vegeta)
    with pytest.raises(Denied, match="still have time"):
        spoils.fall_back(by=other, **seen(scene))
    run_out_of_time()
    with pytest.raises(Forbidden):
        spoils.fall_back(by=make_user("passer-by"), **seen(scene))
    spoils.fall_back(by=other, **seen(scene))
    vegeta = fresh(vegeta)
    assert (vegeta.life, vegeta.zeni, vegeta.dragon_balls, vegeta.holdings.count()) == ("alive", 501, 3, 1)
    assert fresh(goku).zeni == 510


def test_a_draw_settles_itself_and_both_sides_recover(goku, vegeta, gm):
    scene = make_fight(goku, vegeta, kind="real")
    desk.end(by=gm, reason="Time", winner="", **seen(scene))
    assert stage(scene) == "settled"
    assert [(c.power_level, c.recovering_through, c.fight_id) for c in map(fresh, (goku, vegeta))] == [
        (9000, 1, None),
        (18_000, 1, None),
    ]


def test_a_runner_is_defeated_but_keeps_everything(goku, vegeta):
    scene = move(make_fight(vegeta, goku, kind="real"), "flee")
    while scene.prompt:
        scene = move(scene, "end" if any(o.move == "end" for o in scene.prompt.options) else "resolve")
    assert stage(scene) == "settled"
    assert (fresh(goku).power_level, fresh(vegeta).zeni, fresh(vegeta).recovering_through) == (9900, 1001, 1)


def test_nobody_is_killed_in_the_afterlife(owner, other):
    hell = worlds.location_for(Location.Role.HELL)
    cell, frieza = (make_character(u, u.username, life="dead", location=hell, zeni=8) for u in (owner, other))
    with pytest.raises(Denied, match="cannot be killed"):
        choose(beat(cell, frieza), owner, frieza, kill=True)


def test_a_spar_has_no_aftermath(goku, vegeta, other):
    concede(make_fight(goku, vegeta), other)
    assert not Aftermath.objects.exists()
    assert (fresh(goku).power_level, fresh(vegeta).hp_lost) == (9000, 0)


@pytest.mark.parametrize("game", [key for key in games() if key != DEFAULT_GAME])
def test_the_other_games_fights_settle_themselves_and_can_be_reversed(owner, other, game):
    offer(game)
    pair = [characters.create(by=user, name=user.username, game=game) for user in (owner, other)]
    Character.objects.update(approved=True)
    scene = play_out(make_fight(*pair, kind="real"), most=60)
    scene = concede(scene, other) if scene.prompt else scene
    lasting = scene.game.aftermath(scene.state, ()).get("goku", {}).get("sheet", {})
    assert fresh(pair[0]).answers == pair[0].answers | lasting
    assert (stage(scene), fresh(pair[1]).fight_id, fresh(pair[1]).recovering_through) == (
        "settled",
        None,
        None,
    )
    reverse(scene)
    assert [fresh(character).answers for character in pair] == [character.answers for character in pair]


def test_rewards_within_one_account_wait_for_a_gm(goku, owner, gm):
    dummy = make_character(owner, "Dummy", zeni=1000)
    scene = beat(goku, dummy)
    assert choose(scene, owner, dummy, zeni=True) == "gm"
    assert fresh(goku).zeni == 10
    assert gm.notices.filter(text__contains="one account").exists()
    with pytest.raises(Denied, match="A GM decides"):
        spoils.fall_back(by=owner, **seen(scene))
    spoils.rule(by=gm, reason="Fair", choices=Choices({"dummy": Taking(zeni=True)}), **seen(scene))
    assert fresh(goku).zeni == 510
    assert AuditEntry.objects.filter(reason="Fair").exists()


def test_running_out_the_clock_does_not_get_round_the_gm(goku, owner):
    scene = beat(goku, make_character(owner, "Dummy", zeni=1000))
    run_out_of_time()
    assert spoils.fall_back(by=owner, **seen(scene)).aftermath.stage == "gm"
    assert fresh(goku).power_level == 9000


def test_maikai_needs_a_gm_who_may_send_the_choice_back(goku, owner, other, gm):
    visitor = make_character(other, "Gohan", life="dead")
    scene = beat(goku, visitor)
    assert choose(scene, owner, visitor, kill=True) == "gm"
    spoils.hand_back(by=gm, reason="Think again", **seen(scene))
    assert choose(scene, owner, visitor, kill=True) == "gm"
    assert fresh(visitor).life == Life.DEAD
    spoils.rule(by=gm, reason="So be it", choices=Choices({"gohan": Taking(kill=True)}), **seen(scene))
    assert fresh(visitor).life == Life.MAIKAI
    reverse(scene)
    assert (fresh(visitor).life, fresh(visitor).fight_id) == (Life.DEAD, scene.fight.pk)


def wounds(character):
    return list(character.wounds.values_list("limb", "kind", "heals_at"))


def test_crippled_limbs_heal_in_turn_and_later_for_the_defeated(goku, vegeta, owner):
    scene = make_fight(goku, vegeta, kind="real")
    for who, status, limb in (
        (goku, "crippled", "left-arm"),
        (goku, "crippled", "left-leg"),
        (vegeta, "crippled", "left-arm"),
        (vegeta, "severed", "right-leg"),
    ):
        rule(scene, "status", who, status=status, limb=limb)
    choose(knock_out(scene, vegeta), owner)
    assert wounds(goku) == [("left-arm", "crippled", 5), ("left-leg", "crippled", 9)]
    assert wounds(vegeta) == [("left-arm", "crippled", 6), ("right-leg", "severed", None)]


def test_a_limb_that_heals_during_a_long_fight_stays_healed(goku, vegeta, owner):
    Wound.objects.create(character=goku, limb="left-arm", kind="crippled", heals_at=1)
    scene = make_fight(goku, vegeta, kind="real")
    pass_quarters()
    choose(knock_out(scene, vegeta), owner)
    assert wounds(goku) == []


def test_a_late_settlement_counts_from_the_quarter_of_the_last_blow(goku, vegeta, owner):
    scene = beat(goku, vegeta)
    pass_quarters()
    choose(scene, owner)
    assert (fresh(vegeta).hp_lost, fresh(vegeta).recovering_through) == (0, 1)


@pytest.mark.parametrize(("journey", "kill", "ends_at"), [(0, 0, 4), (0, 1, 5), (1, 0, 3), (1, 1, None)])
def test_defeat_delays_an_activity_and_death_undoes_it(goku, vegeta, owner, journey, kill, ends_at):
    place = worlds.location_for(Location.Role.MARKET) if journey else None
    Activity.objects.create(character=vegeta, name="Training", quarters=3, ends_at=3, destination=place)
    pass_quarters(2)
    choose(beat(goku, vegeta), owner, vegeta, kill=bool(kill))
    assert Activity.objects.values_list("ends_at", flat=True).first() == ends_at


def test_voiding_or_rewinding_drops_the_aftermath(goku, vegeta, owner, gm):
    scene = beat(goku, vegeta)
    desk.rewind(by=gm, reason="Misread", number=1, **seen(scene))
    assert not Aftermath.objects.exists()
    assert stage(knock_out(scene, vegeta)) == "victors"
    desk.void(by=gm, reason="Misread", **seen(scene))
    with pytest.raises(Denied, match="fought to its end"):
        choose(scene, owner)
    assert (fresh(goku).power_level, fresh(goku).fight_id) == (9000, None)


def test_deleting_an_account_neither_saves_the_loot_nor_brings_the_character_back(goku, vegeta, owner):
    scene = beat(goku, vegeta)
    characters.erase(character=fresh(vegeta))
    take_everything(scene, owner, vegeta)
    assert (fresh(goku).zeni, fresh(vegeta).life) == (510, Life.DELETED)


def test_a_deleted_victor_takes_nothing(goku, vegeta, other):
    scene = beat(goku, vegeta)
    characters.erase(character=fresh(goku))
    run_out_of_time()
    spoils.fall_back(by=other, **seen(scene))
    assert (fresh(vegeta).zeni, fresh(vegeta).fight_id) == (1001, None)


def sheet(character):
    character = fresh(character)
    values = {name: value for name, value in vars(character).items() if name not in ("_state", "fight_id")}
    things = sorted(character.holdings.values_list("gear", "needs_repair"))
    return values, things, wounds(character), list(Activity.objects.values_list("name", "ends_at"))


def test_a_reversal_restores_the_sheets_even_from_the_afterlife(goku, vegeta, owner, other, gm):
    Wound.objects.create(character=vegeta, limb="tail", kind="severed")
    travel.begin_activity(character=vegeta, by=other, name="Training", quarters=3)
    before = sheet(goku), sheet(vegeta)
    scene = beat(goku, vegeta)
    take_everything(scene, owner, vegeta)
    afterlife.move_on(character=vegeta, by=other, destination=worlds.location_for(Location.Role.HELL))
    reverse(scene)
    assert (sheet(goku), sheet(vegeta)) == before
    assert_ledger_adds_up(goku)
    assert_ledger_adds_up(vegeta)
    with pytest.raises(Denied, match="not been settled"):
        reverse(scene)
    spoils.rule(by=gm, reason="Spared", choices=Choices(), **seen(scene))
    assert (fresh(goku).power_level, fresh(vegeta).life) == (9900, Life.ALIVE)


def test_a_reversal_keeps_what_has_happened_since(goku, vegeta, owner):
    scene = beat(goku, vegeta)
    choose(scene, owner, vegeta, zeni=True)
    pass_quarters()
    reverse(scene)
    vegeta = fresh(vegeta)
    assert (vegeta.exp, vegeta.hp_lost, vegeta.zeni, vegeta.recovering_through) == (100, 0, 1001, None)


@pytest.mark.parametrize(
    ("gift", "why"), [("zeni", "gained 500 Zeni"), ("things", "no longer has the Sword")]
)
def test_a_reversal_never_makes_up_spoils_that_have_been_passed_on(goku, vegeta, owner, gift, why):
    scene = beat(goku, vegeta)
    take_everything(scene, owner, vegeta)
    given = {"zeni": 100, "things": [goku.holdings.get().pk]}[gift]
    gifts.give(character=goku, by=owner, to=make_character(None, "Bulma"), **{gift: given})
    with pytest.raises(Denied, match=why):
        reverse(scene)
    assert (stage(scene), fresh(goku).power_level) == ("settled", 10_800)


def test_a_reversal_waits_for_a_reincarnation_to_be_put_right(goku, vegeta, owner, other):
    scene = beat(goku, vegeta)
    choose(scene, owner, vegeta, kill=True)
    succession.reincarnate(character=vegeta, by=other, heir="Uub")
    with pytest.raises(Denied, match="has since been reincarnated"):
        reverse(scene)


@pytest.mark.django_db(transaction=True)
def test_a_victor_racing_the_fallback_and_a_gm_settles_once(goku, vegeta, owner, other, gm):
    scene = beat(goku, vegeta)
    run_out_of_time()
    at, choices = seen(scene), Choices({entrant(scene, vegeta): Taking(zeni=True)})
    results = race(
        lambda: spoils.choose(by=owner, choices=choices, **at),
        lambda: spoils.choose(by=owner, choices=choices, **at),
        lambda: spoils.fall_back(by=other, **at),
        lambda: spoils.rule(by=gm, reason="Slow", choices=choices, **at),
    )
    assert sum(isinstance(result, Stale) for result in results) == 3
    assert (fresh(goku).zeni, fresh(goku).power_level) == (510, 9900)


class TestTheScreen:
    def page(self, client_for, user, scene):
        return client_for(user).get(f"/battles/{scene.fight.pk}/aftermath/").text

    def test_belongings_are_shown_only_to_those_who_may_loot(self, goku, vegeta, gm, client_for):
        scene = beat(goku, vegeta)
        viewers = (goku.owner, gm, vegeta.owner, make_user("passer-by"), None)
        assert ["Sword" in self.page(client_for, user, scene) for user in viewers] == [1, 1, 0, 0, 0]

    def test_rewards_are_shown_only_to_those_who_get_them(self, goku, vegeta, owner, other, gm, client_for):
        scene = beat(goku, vegeta)
        take_everything(scene, owner, vegeta)
        secrets = ("+1,800", "+450", "Sword", "Dies")
        pages = [self.page(client_for, user, scene) for user in (owner, other, gm, None)]
        assert [[secret in page for secret in secrets] for page in pages] == [
            [1, 0, 1, 1],
            [0, 1, 1, 1],
            [1, 1, 1, 1],
            [0, 0, 0, 1],
        ]

    def test_the_preview_changes_nothing_and_hides_the_losers_gain(self, goku, vegeta, owner, client_for):
        scene = beat(goku, vegeta)
        reply = client_for(owner).post(f"/battles/{scene.fight.pk}/aftermath/preview/", {"kill-vegeta": "on"})
        assert "+1,800" in reply.text
        assert "+450" not in reply.text
        assert fresh(vegeta).life == Life.ALIVE

    def test_bad_shares_keep_what_was_typed(self, goku, vegeta, owner, client_for):
        scene = beat([goku, make_character(make_user("gohan"), "Gohan")], [vegeta])
        form = {"seen": seen(scene)["seen"], "zeni-vegeta": "on", "share-zeni-goku": "1 000"}
        reply = client_for(owner).post(f"/battles/{scene.fight.pk}/aftermath/settle/", form)
        assert "there are 500 to share" in reply.text
        assert 'value="1 000"' in reply.text

    def test_a_second_click_changes_nothing(self, goku, vegeta, owner, client_for):
        scene = beat(goku, vegeta)
        form = {"seen": seen(scene)["seen"], "zeni-vegeta": "on"}
        for _ in range(2):
            reply = client_for(owner).post(f"/battles/{scene.fight.pk}/aftermath/settle/", form)
            assert reply.status_code == 302
        assert fresh(goku).zeni == 510

    def test_a_big_fight_costs_no_more_queries(
        self, goku, vegeta, sword, client_for, django_assert_max_num_queries
    ):
        losers = [make_character(None, f"Saibaman {n}", zeni=10, gear=[sword]) for n in range(7)]
        scene, client = beat([goku], [vegeta, *losers]), client_for(goku.owner)
        with django_assert_max_num_queries(12):
            client.get(f"/battles/{scene.fight.pk}/aftermath/")
