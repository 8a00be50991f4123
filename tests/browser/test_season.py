"""Several Quarters of one community, by clicking."""

import re

from playwright.sync_api import expect

from battles.models import Fight
from dragonworld.world.services import worlds
from tests.battles.factories import look, overdue
from tests.browser.fighting import play
from tests.browser.people import assert_accessible, say_yes
from tests.sheets.factories import assert_ledger_adds_up, make_character, make_gear


def click(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.click()


def confirm(page, name):
    click(page, name)
    say_yes(page)


def says(page, text):
    expect(page.get_by_role("main")).to_contain_text(text)


def challenge(page, opponent):
    page.goto("/")
    click(page, "Start a fight", "link")
    click(page, f"Fight {opponent}")
    expect(page.locator("#lineup")).to_contain_text(opponent)
    page.get_by_label("Real Challenge").check()
    confirm(page, "Send the challenge")


def trade_blows(winner, loser):
    """One side strikes and the other lets them, until it is over."""
    winner.wait_for_url(re.compile(r"/battles/\d+/$"))
    fight = Fight.objects.latest("pk")
    loser.goto(fight.get_absolute_url())
    while (scene := look(fight)).prompt:
        attacking = scene.prompt.entrant == next(iter(scene.seats))
        page = winner if attacking else loser
        wanted = ["physical-strikes"] * attacking + ["resolve", "end"]
        option = next(option for move in wanted for option in scene.prompt.options if option.move == move)
        expect(page.locator("#turn")).to_have_attribute("data-number", str(scene.fight.number))
        play(page, option.label)
    return fight


def begin_quarter(desk, name):
    desk.goto("/calendar/")
    confirm(desk, f"Begin {name} now")
    says(desk, f"{name} has begun.")


def test_a_season(person, owner, other, gm):
    worlds.current()
    armour = make_gear("Battle Armour", price=800)
    goku = make_character(owner, "Goku", power_level=60_000, skills={"combat": "Z"}, alignment="good")
    nappa = make_character(
        other,
        "Nappa",
        power_level=4000,
        zeni=3001,
        dragon_balls=2,
        gear=[armour, make_gear("Scouter", price=50)],
    )
    ana, ben, desk = person(owner, phone=True), person(other, color_scheme="dark"), person(gm)

    # Q1: a win with loot.
    challenge(ana, "Nappa")
    fight = trade_blows(ana, ben)
    click(ana, "After the fight", "link")
    says(ana, "Power Level +200, to 60,200")
    ana.get_by_label("Take one item").select_option(label="Battle Armour")
    says(ana, "Takes: Battle Armour")
    assert_accessible(ana)
    click(ben, "After the fight", "link")
    says(ben, "Goku chooses for the victors")
    expect(ben.get_by_text("Battle Armour")).to_have_count(0)
    confirm(ana, "Settle the fight")
    says(ana, "What happened")
    says(ana, "Zeni +1,500")
    ana.goto(goku.get_absolute_url())
    says(ana, "Battle Armour")
    challenge(ana, "Nappa")
    says(ana, "cannot be Challenged until 3 Quarters have turned")
    ben.goto("/calendar/")
    says(ben, "Nappa: May be Challenged again")
    assert_accessible(ben)

    for quarter in ("Q2", "Q3"):
        begin_quarter(desk, f"{quarter}, Age 900")
    challenge(ana, "Nappa")
    says(ana, "cannot be Challenged until the next Quarter")
    begin_quarter(desk, "Q4, Age 900")

    # Q4: a claimed timeout, which a GM rewinds, and another that ends in a death.
    challenge(ana, "Nappa")
    play(ana, "End the turn")
    says(ana, "Waiting for Nappa")
    fight = Fight.objects.latest("pk")
    waiting_at = fight.number
    for rewound in (True, False):
        overdue(look(fight))
        ana.reload()
        confirm(ana, "Claim the knock-out")
        expect(ana.locator("#status")).to_contain_text("Goku wins")
        if rewound:
            desk.goto(f"/battles/{fight.pk}/desk/")
            click(desk, "Rewind", "link")
            desk.get_by_label("Back to just after").fill(str(waiting_at))
            desk.get_by_label("Reason").fill("Ben told us that he was away.")
            click(desk, "Rewind")
            says(ana, "Ben told us that he was away.")
            says(ana, "Waiting for Nappa")
    ana.goto("/")
    click(ana, "Choose the spoils", "link")
    ana.get_by_label("Kill Nappa").check()
    says(ana, "Power Level +400, to 60,600")
    confirm(ana, "Settle the fight")
    says(ana, "What happened")
    says(ana, "Dies")

    # A GM reverses it, and after all lets it stand.
    desk.goto(f"/battles/{fight.pk}/aftermath/")
    desk.get_by_text("Reverse it").click()
    desk.get_by_label("Why").fill("Checking the sums.")
    confirm(desk, "Reverse the aftermath")
    expect(desk.get_by_label("Kill Nappa")).to_be_checked()
    desk.get_by_label("Reason").fill("They were right.")
    assert_accessible(desk)
    confirm(desk, "Settle it as a GM")
    says(desk, "What happened")

    # A reincarnation.
    ben.goto("/")
    click(ben, "Choose what follows", "link")
    click(ben.locator("#world"), "Reincarnate", "link")
    says(ben, "50 for Scouter")
    ben.get_by_label("The new character's name").fill("Uub")
    assert_accessible(ben)
    confirm(ben, "Reincarnate")
    says(ben, "Nappa is reborn as Uub.")
    begin_quarter(desk, "Q1, Age 901")

    uub = other.characters.get(name="Uub")
    goku.refresh_from_db()
    assert (uub.power_level, uub.zeni, uub.exp) == (4000 + 3010, 1050, 400)
    assert (goku.power_level, goku.zeni, goku.dragon_balls, goku.exp) == (60_600, 2250, 2, 400)
    for character in (goku, nappa, uub):
        assert_ledger_adds_up(character)


def test_life_between_fights(person, owner, other, gm):
    worlds.current()
    arts = ["ki-sense", "ki-suppression", "telepathy", "kai-kai", "kai-kai-enhanced"]
    kibito = make_character(owner, "Kibito", techniques=arts, power_level=2_000_000)
    gohan = make_character(
        other, "Gohan", techniques=arts[:2], power_level=9001, life="slain", alignment="good"
    )
    ana, ben, desk = person(owner, phone=True), person(other, phone=True), person(gm)

    ben.goto(gohan.get_absolute_url())
    click(ben.locator("#world"), "Go to the Afterlife", "link")
    ben.get_by_label("Heaven").check()
    confirm(ben, "Go to the Afterlife")
    click(ben.locator("#world"), "Suppress", "link")
    ben.get_by_label("Power Level to show").fill("5")
    click(ben, "Save")
    says(ben, "Gohan is suppressed.")

    ana.goto(kibito.get_absolute_url())
    assert_accessible(ana)
    click(ana.locator("#world"), "Kai Kai", "link")
    ana.get_by_label("Where to").select_option(label="Heaven")
    confirm(ana, "Teleport")
    click(ana.locator("#world"), "Ki Sense", "link")
    expect(ana.locator(".felt li")).to_have_text(["5"])
    says(ana, "Within Telepathy's reach")
    assert_accessible(ana)

    ana.goto(kibito.get_absolute_url())
    click(ana.locator("#world"), "Kai Kai", "link")
    says(ana, "1 of 2 trips left")
    ana.get_by_label("Where to").select_option(label="Earth")
    ana.get_by_label("Passenger").fill("gohan")
    assert_accessible(ana)
    confirm(ana, "Teleport")
    says(ana, "You go once every passenger accepts.")
    ben.goto("/")
    assert_accessible(ben)
    click(ben, "Accept")
    expect(ben.get_by_role("dialog")).to_contain_text("lost to Maikai for good")
    say_yes(ben)
    says(ben, "Visiting the living.")

    click(ben.locator("#world"), "Return to life", "link")
    ben.get_by_label("Where to").select_option(label="Earth")
    ben.get_by_label("What brings them back").fill("Bulma's wish")
    click(ben, "Ask a GM")
    says(ben, "This has gone to a GM.")
    desk.goto("/admin/techniques/submission/")
    click(desk, re.compile("Approve .*Gohan"))
    says(desk, "Approved 1 request.")

    ben.reload()
    click(ben.locator("#world"), "Travel", "link")
    ben.get_by_label("Where to").select_option(label="Interstellar Market: 1 Quarter")
    click(ben, "Set out")
    says(ben, "Finishes “Travel to Interstellar Market”")
    begin_quarter(desk, "Q2, Age 900")
    ben.reload()
    expect(ben.locator("#world")).to_contain_text("LocationInterstellar Market")

    ana.goto(kibito.get_absolute_url())
    click(ana.locator("#world"), "Retire", "link")
    ana.get_by_label("A character in play").check()
    ana.get_by_label("The successor").fill("Gohan")
    assert_accessible(ana)
    confirm(ana, "Retire")
    says(ana, "Kibito retires once Gohan agrees.")
    ben.reload()
    confirm(ben, "Accept")
    says(ben, "Gohan succeeds Kibito.")
    says(ben, "11,251")
