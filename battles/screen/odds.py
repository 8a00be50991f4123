"""The odds on a button: one line for each fighter that they are about.

They change with most moves, so they are joined here, where a template would cost more than the odds do.
"""

from collections.abc import Mapping
from functools import lru_cache

from markupsafe import escape

from dragonworld.rules.asks import Pick
from dragonworld.rules.board import Figure
from dragonworld.rules.moves import Option
from dragonworld.world.chances import amount, percent


@lru_cache(maxsize=4096)
def figure_html(figure: Figure) -> str:
    shown = percent(figure.value) if figure.chance else amount(figure.value)
    nil = ' class="nil"' if figure.chance and not figure.value else ""
    return f"<span{nil}><b>{'' if figure.exact else '≈'}{escape(shown)}</b> {escape(figure.label)}</span> "


def odds_html(
    figures: tuple[Figure, ...], option: Option, aim: Pick | None, names: Mapping[str, str], aimed: str = ""
) -> str:
    """Of the fighters among whom the page's `aim` chooses, only the one who is `aimed` at is shown."""
    lines: dict[str, str] = {}
    for figure in figures:
        lines[figure.at] = lines.get(figure.at, "") + figure_html(figure)
    if len(lines) == 1:
        return f"<span>{lines.popitem()[1]}</span>"
    choices = [choice.value for choice in aim.choices] if aim else []
    follows_aim = bool(choices) and all(choice in lines for choice in choices)
    html = []
    for at, line in lines.items():
        if at and aim not in option.asks and len(lines) > 1 + ("" in lines):
            line = f"<bdi>{escape(names[at])}</bdi> {line}"
        if follows_aim and at in choices:
            hidden = "" if at == (aimed or choices[0]) else " hidden"
            html.append(f'<span data-at="{escape(at)}"{hidden}>{line}</span>')
        else:
            html.append(f"<span>{line}</span>")
    return "".join(html)
