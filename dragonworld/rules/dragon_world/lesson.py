"""A newcomer's first fight: its two sheets, and what the coach says as it stands."""

from dragonworld.rules.board import Tip
from dragonworld.rules.dragon_world.state import ACT, Fight

SHEETS = (
    {
        "skills": {"combat": "A", "mobility": "D", "ki_control": "C", "constitution": "B"},
        "techniques": ["kamehameha", "super-kamehameha", "ki-shield"],
    },
    {"skills": {"combat": "B", "mobility": "E", "constitution": "C"}},
)
LOW_KI = 30

ATTACK = Tip(
    "attack",
    "Attack",
    "You are Rookie, and you win by bringing the robot to 0 HP. Each turn gives you two Standard "
    "Actions. Spend one on Kamehameha, which costs Ki.",
)
AGAIN = Tip(
    "again",
    "Attack again",
    "Your attack is rolled, but it lands only on the robot’s turn, after it has had a chance to "
    "react. Until then it waits on the robot’s card. You have one more Standard Action.",
)
FREE = Tip(
    "free",
    "The free attack",
    "Your Standard Actions are spent, but every turn also has one free attack. Physical Strikes cost no Ki.",
)
END = Tip(
    "end",
    "End the turn",
    "That is all your attacks. End the turn, and the robot will face them and strike back.",
)
REACT = Tip(
    "react",
    "React",
    "The robot’s attacks are rolled, so you can see what each will do. You have one Reaction a turn: "
    "Guard and Ki Shield soak damage, and Rapid Movement may turn a close hit into a miss. Or save "
    "your Ki, and resolve the attacks as they are.",
)
RESOLVE = Tip(
    "resolve",
    "Take the hits",
    "Your Reaction is made, and the forecast has changed with it. Resolve the attacks to begin your own.",
)
FINISHER = Tip(
    "finisher",
    "Finishers",
    "Super Kamehameha is a Finisher: one a turn, and two a fight. Before you fire, your Extra Action "
    "can make this turn’s attacks better: Charge Attack for damage, or Rush for aim.",
)
KI = Tip(
    "ki",
    "Mind your Ki",
    "Ki does not come back by itself. Power Up takes only your Extra Action, so you can still attack,"
    " and it works three times a fight.",
)
ONWARD = Tip(
    "onward",
    "Finish it",
    "You know all that a turn holds. Open any number in the log to see its dice and its terms.",
)


def coach(fight: Fight, pupil: str) -> Tip:
    assert fight.turn
    turn = fight.turn
    if turn.step != ACT:
        return RESOLVE if turn.reaction else REACT
    if turn.standard >= 2:
        return END if turn.free else FREE
    if fight.round == 1:
        return AGAIN if turn.standard else ATTACK
    if fight.body(pupil).ki < LOW_KI and not turn.extra:
        return KI
    return FINISHER if fight.round == 2 else ONWARD
