"""Who is in a fight: the line-up, late joins, and giving up."""

from collections.abc import Mapping, Sequence

from dragonworld.rules.dice import Dice
from dragonworld.rules.dragon_world.house import read_house
from dragonworld.rules.dragon_world.scene import Scene
from dragonworld.rules.dragon_world.sheet import Sheet, read_sheet
from dragonworld.rules.dragon_world.state import Character, Fight, Fighter
from dragonworld.rules.dragon_world.turn import begin_turn
from dragonworld.rules.errors import Invalid, Refused
from dragonworld.rules.moves import Entrant
from dragonworld.rules.ruleset import check_newcomer


def enter(fight: Fight, id: str, name: str, side: str, sheet: Sheet) -> Fighter:
    """A new fighter goes last (R20)."""
    skills = sheet.skills
    fighter = Fighter(
        id,
        name,
        id,
        skills.max_hp if sheet.hp is None else sheet.hp,
        skills.max_ki if sheet.ki is None else sheet.ki,
        crippled=sheet.crippled,
        severed=sheet.severed,
        suppressed=None if sheet.suppressed is None else max(1, sheet.suppressed),  # R76
    )
    fight.characters.append(Character(id, name, side, sheet, sheet.power_level, awakened=sheet.awakened))
    fight.fighters.append(fighter)
    fight.link()
    return fighter


def admit(fight: Fight, entrant: Entrant) -> None:
    taken = {*fight.became, *(fighter.id for fighter in fight.fighters)}
    check_newcomer(entrant.id, len(fight.entrants), taken)
    enter(fight, entrant.id, entrant.name, entrant.side, read_sheet(entrant.sheet))


def open_fight(lineup: Sequence[Entrant], house: Mapping[str, object], dice: Dice) -> Scene:
    fight = Fight(read_house(house), [], [])
    for entrant in lineup:
        admit(fight, entrant)
    if not fight.contested:
        raise Refused("A fight needs at least two sides.")
    scene = Scene(fight, dice)
    begin_turn(scene, fight.fighters[0])
    return scene


def join(scene: Scene, entrant: Entrant | None) -> None:
    if entrant is None:
        raise Refused("Say who joins.")
    try:
        admit(scene.fight, entrant)
    except Invalid as error:
        raise Refused(f"{entrant.name} cannot join: {error.reason}") from None
    scene.say("gm", f"{entrant.name} joins the fight!", at=scene.fight.fighters[-1])


def give_up(scene: Scene, id: object, how: str) -> None:
    """Conceding and running out of time knock out every body of a character (R33, R175)."""
    fighter = next((fighter for fighter in scene.fight.standing if fighter.id == id), None)
    if fighter is None:
        raise Refused("No such fighter is standing.", "R175")
    for body in fighter.bodies:
        scene.knock_out(body, how)
