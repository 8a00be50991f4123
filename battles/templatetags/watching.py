from django import template
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from battles.actors import awaited
from battles.models import Fight
from battles.scene import Scene
from battles.services.endings import result_of
from battles.watching import picture
from dragonworld.world.services import worlds

register = template.Library()


@register.simple_tag(takes_context=True)
def link_preview(context: template.Context, scene: Scene) -> SafeString:
    fight = scene.fight
    if fight.status == Fight.Status.FINISHED:
        news = result_of(fight.winner, scene.seats.values())
    elif scene.is_live:
        news = f"Live now, waiting for {awaited(fight.waiting_for, scene.seats.values())}"
    else:
        news = "Waiting to begin" if fight.status == Fight.Status.INVITING else fight.get_status_display()
    return preview_tags(context, fight, fight.get_absolute_url(), news, fight.number)


@register.simple_tag(takes_context=True)
def preview_tags(context: template.Context, fight: Fight, path: str, news: str, number: int) -> SafeString:
    """Open Graph tags, which Discord reads. The picture's address names the entry, so none goes stale."""
    if fight.kind == Fight.Kind.PRACTICE:
        return SafeString()
    tags = {
        "og:type": "website",
        "og:site_name": context["frame"].world.name,
        "og:title": fight.title,
        "og:description": f"{fight.get_kind_display()} · {news}",
        "og:url": worlds.absolute(path),
    }
    if number:
        tags |= {
            "og:image": worlds.absolute(f"{reverse('fight-picture', args=[fight.pk])}?at={number}"),
            "og:image:width": picture.WIDTH,
            "og:image:height": picture.HEIGHT,
            "og:image:alt": f"The fighters of {fight.title}",
            "twitter:card": "summary_large_image",  # without it, Discord shows only a thumbnail
        }
    rows = (("property" if name.startswith("og:") else "name", name, value) for name, value in tags.items())
    return format_html_join("\n", '<meta {}="{}" content="{}">', rows)
