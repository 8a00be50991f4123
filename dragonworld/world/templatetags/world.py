"""Filters and tags for every template."""

import re
from datetime import UTC, datetime
from functools import cache, lru_cache

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from markupsafe import Markup, escape

from dragonworld.world import numbers

register = template.Library()

PORTRAITS = 8
RIGHT_TO_LEFT = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]+"
FOREIGN = re.compile(f"{RIGHT_TO_LEFT}(?:[ \u200c]{RIGHT_TO_LEFT})*")
HUGE = re.compile(r"(?<![\w,.])(\d{1,3}(?:,\d{3}){4,30}|\d{13,90})(?![.,]?\w)")


@register.filter
def commas(number: int | str | None) -> str:
    return "" if number is None or number == "" else f"{int(number):,}"


@register.filter
def big(number: int) -> str:
    """Short enough for a card, with the exact figure on hover."""
    exact, short = f"{number:,}", numbers.short(number)
    if short == exact:
        return exact
    lead, _, power = short.partition("^")
    shown = format_html("{}<sup>{}</sup>", lead, power) if power else lead
    return format_html('<data value="{}" title="{}">{}</data>', number, exact, shown)


@register.filter
def prose(text: str) -> Markup:
    """Shortens numbers from a trillion up, and keeps a right-to-left name from reversing what follows it."""
    html = HUGE.sub(lambda number: big(int(number[0].replace(",", ""))), str(escape(text)))
    return Markup(FOREIGN.sub(r"<bdi>\g<0></bdi>", html))


@register.filter
def signed(number: int) -> str:
    return f"{number:+,}".replace("-", "−")


@register.filter
def when(moment: datetime | None, style: str = "full") -> str:
    """A time that the site's script rewrites in the reader's zone: `full`, `date` or `relative`."""
    if not moment:
        return ""
    moment = moment.astimezone(UTC)
    stamp, plain = moment.isoformat(timespec="seconds"), f"{moment:%d %b %Y, %H:%M} UTC"
    return format_html('<time datetime="{}" data-style="{}">{}</time>', stamp, style, plain)


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("img/icons.svg"), name
    )


@register.filter
def default_portrait(number: int) -> str:
    """The address of one of our portraits, always the same for a number."""
    return static(f"img/portraits/{number % PORTRAITS}.svg")


@register.filter
@lru_cache(maxsize=8192)
def page_of(pk: int, name: str) -> str:
    """As `{% url name pk %}`, for pages with so many links that reversing them is a tenth of the work."""
    return reverse(name, args=[pk])
