import re

from django import template
from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from dragonworld.rules.dragon_world.rulings import rulings

register = template.Library()


@register.filter
def link_rulings(text: str) -> SafeString:
    """Our own text, with each R54 or E8 in it linked to that ruling."""
    page = reverse("rulings")

    def link(key: re.Match[str]) -> str:
        ruling = rulings().get(key[0])
        return f'<a href="{page}#{key[0]}" title="{escape(ruling.title)}">{key[0]}</a>' if ruling else key[0]

    return mark_safe(re.sub(r"\b[RE]\d{1,3}\b", link, escape(text)))
