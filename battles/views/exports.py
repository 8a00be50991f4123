"""A fight as text to copy, or as a file."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from battles.actors import actor_of
from battles.views.finding import or_404
from battles.watching import downloads, reels, transcript
from dragonworld.world.sent import number_in
from dragonworld.world.services import outbox
from dragonworld.world.services.limits import requester


@require_safe
@or_404()
def copy(request: HttpRequest, fight_id: int) -> HttpResponse:
    """The turn that `at` falls in, or with no `at` the whole fight."""
    reel, number = reels.load(fight_id, actor_of(request)), number_in(request.GET, "at")
    styles = transcript.STYLES["bbcode"], transcript.STYLES["discord"]
    if number:
        forum, discord = transcript.turn_texts(reel, number, styles)
    else:
        downloads.count_export(requester(request))
        forum, discord = transcript.fight_texts(reel, styles)
    context = {"fight": reel.fight, "at": number, "forum": forum, "parts": list(outbox.split(discord))}
    return render(request, "battles/watching/copy.html", context)


@require_safe
@or_404()
def download(request: HttpRequest, fight_id: int) -> HttpResponse:
    reel = reels.load(fight_id, actor := actor_of(request))
    downloads.count_export(requester(request))
    file = downloads.download(reel, actor, log="log" in request.GET)
    headers = {"Content-Disposition": content_disposition_header(True, file.name), "Cache-Control": "private"}
    return HttpResponse(file.text, file.content_type, headers=headers)
