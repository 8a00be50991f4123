from random import Random

import pytest

from battles.models import Fight
from dragonworld.rules.games import games
from tests.api.client import Api
from tests.battles import factories, seasons
from tests.sheets.factories import fresh, make_character


def answer(ask, random):
    """Any legal answer, from the question as JSON alone."""
    values = [choice["value"] for choice in ask.get("choices", ())]
    match ask["kind"]:
        case "pick":
            return random.choice(values)
        case "several":
            return random.sample(values, random.randint(ask.get("least", 0), ask["most"]))
        case "number":
            return str(random.randint(int(ask["least"]), int(ask["most"])))
        case "switch":
            return random.random() < 0.5
    return ask.get("default", "")


def send(api, screen, path, **body):
    return api.post(f"fights/{screen['fight']['id']}/{path}/", {"seen": screen["fight"]["number"], **body})


def look(api, scene):
    return api.get(f"fights/{scene.fight.pk}/")


def strike(api, screen):
    key = next(
        option["key"] for option in screen["prompt"]["options"] if option["move"] == "physical-strikes"
    )
    return send(api, screen, "commands", option=key)


@pytest.mark.parametrize("sides", ["ab", "abab"])
@pytest.mark.parametrize("game", games().values(), ids=games())
def test_every_option_offered_is_taken_with_any_answers_or_none(game, sides, owner, other, gm):
    with factories.seeded(len(sides)) as random:
        scene = factories.random_spar(game, random, sides, [owner, other])
        apis, commands = [Api(gm), Api(owner), Api(other)], 0
        while commands < 60 and (
            turn := next(((a, s) for a in apis if (s := look(a, scene))["prompt"]), None)
        ):
            api, screen = turn
            option = random.choice(screen["prompt"]["options"])
            answers = {ask["name"]: answer(ask, random) for ask in option["asks"] if random.random() < 0.7}
            after = send(api, screen, "commands", option=option["key"], answers=answers)
            assert after["entries"][0]["number"] == screen["fight"]["number"] + 1
            commands += 1
    assert commands == 60 or look(Api(), scene)["fight"]["status"] == "finished"


@pytest.mark.parametrize("game", games())
def test_two_players_make_characters_and_start_a_spar(game, owner, other):
    factories.offer(game)
    goku, vegeta = Api(owner), Api(other)
    first = goku.post("characters/", {"name": "Goku", "game": game})["profile"]["id"]
    vegeta.post("characters/", {"name": "Vegeta", "game": game})
    (second,) = goku.get("characters/names/?q=veg")["results"]
    lineup = [{"character": first, "side": "Red"}, {"character": second["id"], "side": "Blue"}]
    assert goku.post("fights/", {"lineup": lineup})["board"] is None
    (duty,) = vegeta.get("me/fights/")
    screen = vegeta.post(f"fights/{duty['fight']['id']}/invitation/", {"agree": True})
    assert [card["name"] for card in screen["board"]["cards"]] in (["Goku", "Vegeta"], ["Vegeta", "Goku"])
    assert send(vegeta, screen, "concede", entrant="vegeta")["fight"]["winner"] == "Red"
    ladder = Api().get(f"ladder/?game={game}&kind=spar")["results"]
    assert [(rung["place"], rung["name"], rung["wins"]) for rung in ladder] == [
        (1, "Goku", 1),
        (2, "Vegeta", 0),
    ]
    assert Api().get(f"ladder/{first}/") == ladder[:1]
    assert [result["title"] for result in Api().get(f"ladder/{first}/results/")["results"]] == [
        "Goku vs Vegeta"
    ]


def test_a_command_sent_twice_is_made_once(owner, other):
    api = Api(owner)
    screen = look(api, scene := factories.make_fight(owner, other))
    number, body = (
        strike(api, screen)["fight"]["number"],
        {"seen": screen["fight"]["number"], "option": "end"},
    )
    assert api.post(f"fights/{scene.fight.pk}/commands/", body, status=409)["code"] == "conflict"
    assert look(api, scene)["fight"]["number"] == number


def test_a_wrong_answer_names_its_question(owner, other):
    api = Api(owner)
    screen = look(api, scene := factories.make_fight(owner, [other, make_character(other, "Nappa")]))
    for answers, field in (({"at": "nobody"}, "at"), ({"target": "nappa"}, "target")):
        body = {"seen": screen["fight"]["number"], "option": "physical-strikes", "answers": answers}
        assert api.post(f"fights/{scene.fight.pk}/commands/", body, status=400)["field"] == field


def test_options_carry_odds_unless_the_world_hides_them(owner, other):
    api, scene = Api(owner), factories.make_fight(owner, other)
    assert any(option["odds"] for option in look(api, scene)["prompt"]["options"])
    Fight.objects.update(show_odds=False)
    assert not any(option["odds"] for option in look(api, scene)["prompt"]["options"])


def test_table_dice_bind_the_move_and_are_marked_in_the_log(owner, other):
    api = Api(owner)
    screen = strike(api, look(api, factories.make_fight(owner, other, table_dice=True)))
    assert (screen["prompt"], screen["may"], screen["dice"]["sides"]) == (None, ["roll"], 20)
    while screen["dice"]:
        screen = send(api, screen, "dice", text=" ".join("3" * screen["dice"]["count"]))
    assert screen["entries"][0]["entered"]
    assert screen["entries"][0]["rolls"][0]["faces"] == [3]


def test_a_take_back_waits_for_the_opponent(owner, other):
    goku, vegeta = Api(owner), Api(other)
    before = look(goku, scene := factories.make_fight(owner, other))
    assert send(goku, strike(goku, before), "take-back")["motion"]["needs"] == ["vegeta"]
    screen = look(vegeta, scene)
    assert screen["may"] == ["agree"]
    send(vegeta, screen, "motion", agree=True)
    assert look(goku, scene)["board"] == before["board"]


@pytest.mark.parametrize("game", games().values(), ids=games())
def test_every_tool_of_the_desk_works_or_says_why_not(game, owner, other, gm):
    api, random, used = Api(gm), Random(1), set()
    tools = api.get(f"fights/{factories.random_spar(game, Random(2), 'ab', [owner, other]).fight.pk}/desk/")
    for tool in {tool["key"].partition(";")[0]: tool for tool in tools}.values():
        fight = factories.random_spar(game, Random(2), "ab", [owner, other]).fight
        answers = {ask["name"]: answer(ask, random) for ask in tool["asks"]}
        body = {"seen": fight.number, "tool": tool["key"], "answers": answers, "reason": "A test"}
        if api.send("post", f"fights/{fight.pk}/desk/", body).status_code == 200:
            used.add(tool["key"].partition(":")[0])
    assert used >= {"override", "act", "end", "void", "rewind", "pause", "extend", "dice"}


def test_the_log_is_read_in_pages_and_any_entry_brings_its_board(owner, other):
    scene = factories.play_out(factories.make_fight(owner, other), most=12)
    api, address, entries = Api(), f"fights/{scene.fight.pk}/log/?size=5", []
    while address:
        entries += (page := api.get(address))["results"]
        address = page["next"]
    assert [entry["number"] for entry in entries] == list(range(1, scene.fight.number + 1))
    moment = api.get(f"fights/{scene.fight.pk}/log/{scene.fight.number}/")
    assert (moment["entry"], moment["board"]) == (entries[-1], look(api, scene)["board"])
    api.get(f"fights/{scene.fight.pk}/log/{scene.fight.number + 1}/", status=400)


def test_the_victor_takes_a_purse_of_any_size_to_the_last_zeni(owner, other, gm):
    goku, vegeta = make_character(owner, "Goku"), make_character(other, "Vegeta", zeni=2 * 10**30 + 2)
    api, path = Api(owner), f"fights/{seasons.beat(goku, vegeta).fight.pk}/aftermath/"
    assert [each["stage"] for each in api.get("me/aftermaths/")] == ["victors"]
    aftermath, purse = api.get(path), str(10**30 + 1)
    assert aftermath["losers"][0]["zeni"] == purse
    spoils = {"takings": {"vegeta": {"zeni": True}}, "zeni": {"goku": purse}}
    forecast = api.post(path + "preview/", spoils)
    settled = api.post(path + "choice/", {"seen": aftermath["seen"], "spoils": spoils})
    assert (settled["stage"], settled["consequences"]) == ("settled", forecast["consequences"])
    assert fresh(goku).zeni == 10**30 + 1
    reversal = Api(gm).post(path + "reversal/", {"seen": settled["seen"], "reason": "A mistake"})
    assert (reversal["entered"]["zeni"], fresh(goku).zeni) == ({"goku": purse}, 0)


def test_a_fight_shows_the_house_rules_that_it_began_under(owner, other, gm):
    api, house = Api(gm), "games/dragon-world/house-rules/"
    began_under = api.patch(house, {"league_dr": 5})
    fight = factories.make_fight(owner, other).fight
    api.patch(house, {"league_dr": 7})
    assert Api().get(f"fights/{fight.pk}/house-rules/") == began_under
