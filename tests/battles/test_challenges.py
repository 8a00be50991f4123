import pytest

from battles.errors import Illegal
from battles.models import Fight
from battles.services import challenges, desk, joining
from dragonworld.world.errors import Denied, Forbidden
from dragonworld.world.models import AuditEntry, Location, World
from dragonworld.world.services import worlds
from sheets.models import Character
from tests.battles.factories import fighter, invite, look, make_fight, ruled
from tests.cast import make_user
from tests.racing import race
from tests.sheets.factories import make_character


def locked():
    return set(Character.objects.exclude(fight_id=None).values_list("name", flat=True))


def test_a_spar_waits_for_consent_and_locks_nobody(owner, other):
    fight = invite(owner, other)
    assert (fight.status, fight.title) == ("inviting", "Goku vs Vegeta")
    assert "proposes a friendly spar" in other.notices.get().text
    assert challenges.accept(fight_id=fight.pk, by=owner).status == "inviting"
    assert challenges.accept(fight_id=fight.pk, by=other).status == "live"
    assert locked() == set()


def test_only_the_invited_answer(owner, other):
    fight, stranger = invite(owner, other), make_user("yamcha")
    for answer in (challenges.accept, challenges.decline):
        with pytest.raises(Forbidden):
            answer(fight_id=fight.pk, by=stranger)


def test_a_declined_spar_never_starts(owner, other):
    fight = invite(owner, other)
    assert challenges.decline(fight_id=fight.pk, by=other).status == "called-off"
    assert "called off" in owner.notices.get().text
    with pytest.raises(Denied, match="called off"):
        challenges.accept(fight_id=fight.pk, by=other)


@pytest.mark.django_db(transaction=True)
def test_double_clicks_make_one_fight_and_start_it_once(owner, other):
    goku, vegeta = fighter(owner), fighter(other)
    worlds.current()
    fights = race(*[lambda: invite(goku, vegeta)] * 3)
    assert {fight.pk for fight in fights} == {Fight.objects.get().pk}
    race(*[lambda: challenges.accept(fight_id=fights[0].pk, by=other)] * 3)
    assert fights[0].entries.filter(kind=0).count() == 1


def test_a_real_challenge_starts_without_consent(owner, other):
    assert invite(owner, other, kind="real").status == "live"
    assert locked() == {"Goku", "Vegeta"}
    assert "A Challenge" in other.notices.get().text


def test_an_ally_must_consent_to_a_real_challenge_and_its_target_cannot_decline(owner, other):
    ally = make_user("krillin")
    fight = invite([owner, ally], other, kind="real")
    assert (fight.status, locked()) == ("inviting", set())
    with pytest.raises(Forbidden):
        challenges.decline(fight_id=fight.pk, by=other)
    assert challenges.accept(fight_id=fight.pk, by=ally).status == "live"


def test_a_real_challenge_needs_approved_characters(owner, other):
    with pytest.raises(Denied, match="Vegeta needs a GM's approval"):
        invite(owner, fighter(other, approved=False), kind="real")
    assert make_fight(owner, fighter(other, approved=False)).is_live


def test_a_character_is_in_one_real_fight_at_a_time(owner, other):
    vegeta = fighter(other)
    invite(owner, vegeta, kind="real")
    with pytest.raises(Denied, match="in a real fight"):
        invite(make_user("frieza"), vegeta, kind="real")
    assert make_fight(make_user("nappa"), vegeta).is_live


@pytest.mark.django_db(transaction=True)
def test_of_two_racing_challenges_to_one_character_one_starts(owner, other, gm):
    vegeta, rivals = fighter(other), [fighter(owner), fighter(gm)]
    worlds.current()
    results = race(*[lambda rival=rival: invite(rival, vegeta, kind="real") for rival in rivals])
    assert sum(isinstance(result, Denied) for result in results) == Fight.objects.count() == 1


@pytest.mark.parametrize(
    ("quarter", "may_attack", "may_be_attacked"), [(1, False, False), (2, True, False), (3, True, True)]
)
def test_a_loser_is_protected(owner, other, quarter, may_attack, may_be_attacked):
    World.objects.filter(pk=worlds.current().pk).update(quarter=quarter)

    def starts(attacks):
        loser = fighter(other, recovering_through=1, protected_through=2)
        try:
            return bool(invite(*([loser, owner] if attacks else [owner, loser]), kind="real"))
        except Illegal as refusal:
            return refusal.rulings != ("R149",)

    assert (starts(attacks=True), starts(attacks=False)) == (may_attack, may_be_attacked)


def test_the_living_cannot_challenge_the_afterlife(owner, other):
    earth, heaven = (worlds.location_for(role) for role in (Location.Role.START, Location.Role.HEAVEN))
    with pytest.raises(Denied, match="Afterlife"):
        invite(fighter(owner, location=earth), fighter(other, location=heaven, life="dead"), kind="real")


def test_a_real_fight_starts_wounded_and_a_spar_rested(owner, other):
    def hp(kind):
        return make_fight(fighter(owner, hp_lost=30), other, kind=kind).board().cards[0].bars[0].value

    assert (hp("real"), hp("spar")) == (70, 100)


def test_only_a_gm_forces_table_dice(owner, other, gm):
    with pytest.raises(Denied, match="site's dice"):
        invite(owner, other, kind="real", table_dice=True)
    assert invite(gm, other, kind="real", table_dice=True).table_dice


def test_bad_line_ups_are_refused(owner, other):
    goku = fighter(owner)
    for teams, reason in [
        ([[goku, other]], "two sides"),
        ([goku, goku], "only be in the line-up once"),
        ([[goku] + [other] * 8, [other] * 8], "at most 16"),
        ([goku, fighter(other, game="martial-styles")], "another game"),
        ([goku, fighter(other, is_draft=True)], "draft"),
        ([goku, fighter(other, life="retired")], "left the world"),
    ]:
        with pytest.raises(Denied, match=reason):
            invite(*teams)
    with pytest.raises(Forbidden):
        invite(other, goku, by=owner)
    assert not Fight.objects.exists()


def test_sixteen_namesakes_are_told_apart(owner):
    scene = make_fight(*[fighter(owner, name="Saibaman") for _ in range(16)])
    assert len({card.name for card in scene.board().cards}) == len(scene.sides) == 16


def test_the_challengers_side_goes_first(owner, other):
    lineup = [(fighter(owner), "Red"), (fighter(other), "Blue"), (fighter(owner, name="Gohan"), "Red")]
    fight = challenges.challenge(by=owner, kind="real", lineup=lineup)
    assert [card.name for card in look(fight).board().cards] == ["Goku", "Gohan", "Vegeta"]


def ask_to_join(scene, side="Red"):
    krillin = make_user("krillin")
    joining.ask(fight_id=scene.fight.pk, by=krillin, character=fighter(krillin), side=side)
    return {"fight_id": scene.fight.pk, "entrant": "krillin", "agree": True}


def test_an_opponent_lets_a_latecomer_into_a_spar(owner, other):
    request = ask_to_join(make_fight(owner, other))
    with pytest.raises(Forbidden):
        joining.respond(**request, by=owner)
    scene = joining.respond(**request, by=other)
    assert [card.name for card in scene.board().cards] == ["Goku", "Vegeta", "Krillin"]
    assert (scene.fight.waiting_for, look(scene).fight.title) == ("goku", "Goku & Krillin vs Vegeta")
    with pytest.raises(Denied, match="already"):
        joining.respond(**request, by=other)


def test_only_a_gm_lets_a_latecomer_into_a_real_fight(owner, other, gm):
    request = ask_to_join(make_fight(owner, other, kind="real"))
    assert "asks to join" in gm.notices.get().text
    with pytest.raises(Forbidden):
        joining.respond(**request, by=other)
    joining.respond(**request, by=gm)
    assert locked() == {"Goku", "Vegeta", "Krillin"}
    assert "Krillin was let into" in AuditEntry.objects.get().action


def test_an_npc_that_the_bot_plays_needs_no_invitation(owner):
    assert invite(owner, make_character(bot_level="random")).status == "live"
    assert invite(owner, make_character()).status == "inviting"


def test_a_request_to_join_can_be_withdrawn_and_made_again_under_the_same_name(owner, other):
    scene, nappa = make_fight(owner, other), fighter(make_user("nappa"))
    asking = {"fight_id": scene.fight.pk, "by": nappa.owner}
    joining.ask(**asking, character=nappa, side="Blue")
    with pytest.raises(Forbidden):
        joining.respond(**asking, entrant="nappa", agree=True)
    joining.respond(**asking, entrant="nappa", agree=False)
    assert not owner.notices.filter(text__contains="asks to join")
    assert joining.ask(**asking, character=nappa, side="Blue").name == "Nappa"


def test_nobody_joins_a_real_fight_from_the_other_realm(owner, other, gm):
    earth, heaven = (worlds.location_for(role) for role in (Location.Role.START, Location.Role.HEAVEN))
    scene = make_fight(fighter(owner, location=earth), fighter(other, location=earth), kind="real")
    ghost = fighter(make_user("nappa"), location=heaven, life="dead")
    with pytest.raises(Denied, match="Afterlife"):
        joining.ask(fight_id=scene.fight.pk, by=ghost.owner, character=ghost, side="Blue")
    with pytest.raises(Denied, match="Afterlife"):
        desk.add_fighter(**ruled(scene, gm), character=ghost, side="Blue")
