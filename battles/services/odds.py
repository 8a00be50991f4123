"""What a move is worth with the answers that its player has chosen so far."""

from collections.abc import Collection, Mapping

from msgspec import structs

from battles.scene import Scene
from dragonworld.rules.asks import Answer, Ask
from dragonworld.rules.board import Figure
from dragonworld.rules.moves import Option, Prompt
from dragonworld.world.errors import Forbidden


def own_prompt(scene: Scene) -> Prompt:
    prompt = scene.prompt
    if prompt is None or not scene.may_answer(prompt):
        raise Forbidden("It is not your turn.")
    if not scene.fight.show_odds:
        raise Forbidden("A house rule hides the odds in this fight.")
    return prompt


def answered(
    scene: Scene, option: Option, answers: Mapping[str, Answer], left_open: Collection[Ask] = ()
) -> tuple[Figure, ...]:
    """The option must be one of `own_prompt`'s, and the answers legal ones to its questions."""
    prompt, still_asked = own_prompt(scene), tuple(ask for ask in option.asks if ask in left_open)
    settled = {name: answer for name, answer in answers.items() if all(name != a.name for a in still_asked)}
    given = tuple(option.command(prompt.by, settled).answers.items())
    narrowed = structs.replace(option, given=given, asks=still_asked)
    return scene.game.odds(scene.state, structs.replace(prompt, options=[narrowed])).get(narrowed.key, ())
