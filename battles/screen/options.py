"""A prompt's options as one form, and that form's answers. Nothing here knows any move by name."""

from collections import Counter
from collections.abc import Collection, Mapping
from functools import lru_cache
from zlib import crc32

from django.http import QueryDict
from markupsafe import Markup

from battles.screen.jinja import macros
from battles.screen.odds import odds_html
from dragonworld.rules.asks import Answer, Ask, Number, Pick, Several, Switch
from dragonworld.rules.board import Board, Figure
from dragonworld.rules.errors import Invalid
from dragonworld.rules.moves import Barred, Option, Prompt
from dragonworld.world.errors import Denied
from dragonworld.world.numbers import read_whole

AIM = "aim"  # the field of the target that several options share
ODDS_GO_HERE = Markup("<odds>")
MOST_IN_VIEW = 2  # an option with more questions than this opens to ask them


def is_settled(ask: Ask) -> bool:
    """Whether there is only one answer, so that nobody need be asked."""
    if isinstance(ask, Pick):
        return len(ask.choices) == 1
    if isinstance(ask, Several):
        return not ask.most or ask.least == len(ask.choices) == 1
    return isinstance(ask, Number) and ask.least == ask.most


def shared_target(options: list[Option], bodies: Collection[str]) -> Pick | None:
    """The choice of fighter that most options ask for. Asking it once keeps a 4v4 as short as a 1v1."""
    picks = Counter(
        [ask for option in options for ask in option.asks if isinstance(ask, Pick) and len(ask.choices) > 1]
    )
    for pick, count in picks.most_common():
        if count > 1 and all(choice.value in bodies for choice in pick.choices):
            return pick
    return None


@lru_cache(maxsize=2048)
def option_html(option: Option, aim: Pick | None, has_odds: bool) -> tuple[str, str]:
    """What comes before its odds and what comes after, since they change far more often than it does."""
    asks = [ask for ask in option.asks if ask != aim and not is_settled(ask)]
    by_default = all(isinstance(a, Pick | Switch) or (isinstance(a, Several) and not a.least) for a in asks)
    opens = not option.flow and (len(asks) > MOST_IN_VIEW or not by_default)
    typed = [(ask, type(ask).__name__.lower()) for ask in asks]
    element = f"option-{crc32(option.key.encode()):x}"
    html = macros("options").option(option, element, typed, opens, ODDS_GO_HERE if has_odds else "")
    before, _, after = str(html).partition(ODDS_GO_HERE)
    return before, after


@lru_cache(maxsize=256)
def barred_html(barred: tuple[Barred, ...]) -> Markup:
    reasons: dict[tuple[str, tuple[str, ...]], list[str]] = {}
    for bar in barred:
        reasons.setdefault((bar.reason, bar.rulings), []).append(bar.label)
    return Markup(macros("options").barred(reasons))


@lru_cache(maxsize=512)
def aim_html(aim: Pick) -> Markup:
    return Markup(macros("options").aim(aim, AIM))


def options_html(prompt: Prompt, board: Board, odds: Mapping[str, tuple[Figure, ...]]) -> Markup:
    bars = {card.id: card.bars for card in board.cards}
    aim = shared_target(prompt.options, bars)
    names = {card.id: card.name for card in board.cards}
    flow: list[str] = []
    groups: dict[str, list[str]] = {}
    for option in prompt.options:
        figures = odds.get(option.key, ()) if odds else ()
        before, after = option_html(option, aim, bool(figures))
        html = before + odds_html(figures, option, aim, names) + after if figures else before + after
        (flow if option.flow else groups.setdefault(option.group, [])).append(html)
    sections = [(name, Markup("".join(offered))) for name, offered in groups.items()]
    barred = barred_html(tuple(prompt.barred))
    onward = Markup("".join(flow))
    return Markup(
        macros("options").options(aim and aim_html(aim), sections, barred, onward, bars.get(prompt.by, ()))
    )


def answers_in(data: QueryDict, option: Option) -> dict[str, Answer]:
    answers: dict[str, Answer] = {}
    for ask in option.asks:
        try:
            if not is_settled(ask) and (answer := ask.read(typed_for(ask, option, data))) is not None:
                answers[ask.name] = answer
            elif ask.default is not None:
                answers[ask.name] = ask.default
        except Invalid as error:
            raise Denied(error.reason, ask.name) from None
        except ValueError as error:
            raise Denied(f"{ask.label}: {error}", ask.name) from None
    return answers


def typed_for(ask: Ask, option: Option, data: QueryDict) -> object:
    field = f"{option.key}|{ask.name}"
    if isinstance(ask, Several):
        return data.getlist(field)
    if isinstance(ask, Switch):
        return field in data
    if field not in data:
        return data.get(AIM, ask.default) if isinstance(ask, Pick) else ask.default
    typed = str(data[field])
    return (read_whole(typed) if typed.strip() else None) if isinstance(ask, Number) else typed
