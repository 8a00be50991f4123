"""The rules' plain sentences, made fit to read on a page."""

import re

from markupsafe import Markup, escape

from dragonworld.world.templatetags.world import big

RIGHT_TO_LEFT = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]+"
FOREIGN = re.compile(f"{RIGHT_TO_LEFT}(?:[ \u200c]{RIGHT_TO_LEFT})*")
HUGE = re.compile(r"(?<![\w,.])(\d{1,3}(?:,\d{3}){4,30}|\d{13,90})(?![.,]?\w)")


def prose(text: str) -> Markup:
    """Shortens numbers from a trillion up, and keeps a right-to-left name from reversing what follows it."""
    html = HUGE.sub(lambda number: big(int(number[0].replace(",", ""))), str(escape(text)))
    return Markup(FOREIGN.sub(r"<bdi>\g<0></bdi>", html))
