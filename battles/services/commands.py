"""A player's commands. Pages, the API and bots all come through here."""

from collections.abc import Callable, Mapping

from battles.actors import Actor
from battles.errors import Illegal
from battles.models import Entry
from battles.records import Throw
from battles.scene import Scene
from battles.services import downtime, referee
from battles.services.sitting import play, sitting
from dragonworld.rules.asks import Answer, Pick
from dragonworld.rules.moves import CONCEDE, GM, TIMEOUT, Command, Option, Prompt
from dragonworld.world.errors import Denied, Forbidden

Answers = Mapping[str, Answer] | Callable[[Option], Mapping[str, Answer]]


def send(*, fight_id: int, actor: Actor, seen: int, command: Command) -> Scene:
    """Answer the current prompt with a whole command."""
    with sitting(fight_id, actor, seen) as scene:
        prompt = open_prompt(scene)
        if command.by != prompt.by:
            raise Forbidden("It is not that fighter's turn.")
        option = next((option for option in prompt.options if option.move == command.move), None)
        if option is None:
            raise refusal(scene, command.move)
        answer(scene, prompt, option, Command(command.by, command.move, command.answers))
    return scene


def choose(*, fight_id: int, actor: Actor, seen: int, key: str, answers: Answers) -> Scene:
    """Answer the current prompt with the option of this key. `answers` may be a function of the option."""
    with sitting(fight_id, actor, seen) as scene:
        prompt = open_prompt(scene)
        option = option_of(scene, prompt.options, key)
        answer(scene, prompt, option, command_of(option, prompt.by, answers))
    return scene


def concede(*, fight_id: int, actor: Actor, seen: int | None, entrant: str) -> Scene:
    """R175: at any time."""
    with sitting(fight_id, actor, seen) as scene:
        if not scene.plays(entrant):
            raise Forbidden("Only a fighter's own player can concede for them.")
        body = scene.body_of(entrant)
        if body is None:
            raise Denied(f"{scene.seats[entrant].name} is already out of the fight.")
        play(scene, Command(body.id, CONCEDE), kind=Entry.Kind.MOVE, entrant=entrant)
    return scene


def claim(*, fight_id: int, actor: Actor, seen: int) -> Scene:
    """R33: knock out the fighter whose time is up. Against their late move, the first to the lock wins."""
    downtime.catch_up()
    with sitting(fight_id, actor, seen) as scene:
        if not scene.prompt or not scene.is_late:
            raise Denied("The turn clock has not run out.")
        if not may_claim(scene):
            raise Forbidden("Only another fighter's player can claim the knock-out.")
        roller = scene.body_of(scene.pending.by) if isinstance(scene.pending, Throw) else None
        late, scene.pending = roller.id if roller else scene.prompt.by, None
        play(scene, Command(GM, TIMEOUT, {"at": late}), kind=Entry.Kind.MOVE, entrant=GM)
    return scene


def may_claim(scene: Scene) -> bool:
    return scene.is_late and bool(scene.mine) and not scene.plays(scene.fight.waiting_for)


def open_prompt(scene: Scene) -> Prompt:
    prompt = scene.game.prompt(scene.state, explain=False)
    if prompt is None or not scene.may_answer(prompt):
        raise Forbidden("It is not your turn.")
    if scene.pending and not (prompt.entrant == GM and scene.referees):
        raise Denied("A move is already on the table, waiting for its dice or for the other side's word.")
    scene.pending = None
    return prompt


def option_of(scene: Scene, options: list[Option], key: str) -> Option:
    for option in options:
        if key.startswith(option.move) and option.key == key:
            return option
    raise refusal(scene, key.partition(";")[0])


def command_of(option: Option, by: str, answers: Answers) -> Command:
    return option.command(by, answers(option) if callable(answers) else answers)


def refusal(scene: Scene, move: str) -> Illegal:
    for bar in scene.prompt.barred if scene.prompt else ():
        if bar.move == move:
            return Illegal(bar.reason, bar.rulings)
    return Illegal("That is not one of the moves on offer now.")


def answer(scene: Scene, prompt: Prompt, option: Option, command: Command) -> None:
    if prompt.entrant == GM and not scene.referees:
        referee.propose(scene, option, command)
    else:
        play(scene, command, kind=Entry.Kind.MOVE, entrant=prompt.entrant, label=label_of(option, command))


def label_of(option: Option, command: Command) -> str:
    """With the target, where there was a choice of one."""
    for ask in option.asks:
        if isinstance(ask, Pick) and ask.name == "at" and len(ask.choices) > 1:
            return f"{option.label} at {ask.spell(command.answers.get(ask.name, ask.default))}"
    return option.label
