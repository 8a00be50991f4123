"""The matchup lab's pages."""

from urllib.parse import urlencode

from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from battles.forms.lab import StudyForm
from battles.jobs.lab import KEPT_DAYS
from battles.lab import running
from battles.lab.curve import curve
from battles.lab.findings import design_of, findings
from battles.lab.records import DRAW, SIDES
from battles.models import Sample, Study
from battles.screen.jinja import macros
from battles.services import lab
from battles.views import replay
from dragonworld.rules.simulation import MOST_ROUNDS
from dragonworld.world.chances import amount, percent
from dragonworld.world.forms.refusals import refusals_on
from dragonworld.world.paging import paged
from dragonworld.world.roles import PlayerRequest, player_required
from dragonworld.world.sent import number_in, whole, words_in
from dragonworld.world.services import worlds
from sheets import sweeps
from sheets.histogram import histogram

LIMITS = {
    "side": lab.MOST_A_SIDE,
    "fights": lab.MOST_FIGHTS,
    "points": sweeps.MOST_POINTS,
    "minutes": running.MOST_SECONDS // 60,
    "running": lab.MOST_RUNNING,
    "hourly": lab.MOST_AN_HOUR,
    "rounds": MOST_ROUNDS,
    "days": KEPT_DAYS,
}


def side_in(sent: QueryDict, name: str) -> list[int]:
    """A side's characters, once the button that was pressed has added or dropped one."""
    pks = [whole(pk) for pk in sent.getlist(name)]
    dropped = number_in(sent, f"drop-{name}")
    pks = [pk for place, pk in enumerate(pks, 1) if place != dropped] + [number_in(sent, f"add-{name}")]
    return [pk for pk in pks if pk][: lab.MOST_A_SIDE]


@player_required
@require_http_methods(["GET", "HEAD", "POST"])
def setting_up(request: PlayerRequest) -> HttpResponse:
    sent, user = request.POST if request.method == "POST" else request.GET, request.user
    red, blue = side_in(sent, "red"), side_in(sent, "blue")
    chosen, runs = lab.sides_of(user, red, blue), "run" in request.POST
    sides = {side: [pair for pair in chosen if pair[0].side == side] for side in SIDES}
    form = StudyForm(sent, by=user, chosen=chosen, judged=runs) if all(sides.values()) else None
    if runs and form and form.is_valid():
        with refusals_on(form):
            url = lab.start(by=user, red=red, blue=blue, **form.arguments()).get_absolute_url()
            return HttpResponseClientRedirect(url) if request.htmx else redirect(url)
    words = words_in(sent)
    offered = lab.on_offer(user, words, chosen[0][1].game if chosen else "")
    full = {side: len(team) >= lab.MOST_A_SIDE for side, team in sides.items()}
    context = {
        "sides": sides,
        "form": form,
        "words": words,
        "roster": mark_safe(macros("lab").roster(offered, full, worlds.offered_games(worlds.current()))),
        "limits": LIMITS,
    }
    if request.htmx:
        return render(request, "battles/lab/lab.html#setting", context)
    page = paged(request, lab.studies_of(user).defer("tallies"), 10)
    studies = [(study, design_of(study).swept) for study in page]
    return render(request, "battles/lab/lab.html", context | {"page": page, "studies": studies})


def own_study(request: PlayerRequest, pk: int) -> Study:
    for study in lab.study_of(request.user.pk, pk):
        return study
    raise Http404


@player_required
@require_safe
def study(request: PlayerRequest, pk: int) -> HttpResponse:
    study = own_study(request, pk)
    if request.htmx and study.is_running and request.GET.get("shown") == str(study.fights):
        return HttpResponse(status=204)
    found = findings(study, number_in(request.GET, "point"))
    design, result = found.design, found.results[found.point]
    settings = [(name, getattr(design, name)) for name in ("fights", "level", "first")]
    lengths = {rounds: fights / result.fights for rounds, fights in result.rounds.items()}
    context = {
        "study": study,
        "found": found,
        "design": design,
        "result": result,
        "teams": [(side, design.names(side), result.rates[side]) for side in SIDES],
        "draws": result.rates[DRAW],
        "lengths": histogram(lengths) if lengths else None,
        "curve": mark_safe(macros("lab").sweep(found, curve(found, design.side), percent))
        if design.swept
        else "",
        "repertoires": mark_safe(macros("lab").repertoires(found.repertoires, percent, amount)),
        "again": urlencode(settings + [(one.side.lower(), one.character) for one in design.fighters]),
        "limits": LIMITS,
    }
    return render(request, f"battles/lab/study.html{'#live' if request.htmx else ''}", context)


@player_required
@require_POST
def cancel(request: PlayerRequest, pk: int) -> HttpResponse:
    lab.cancel(study=(study := own_study(request, pk)))
    return redirect(study)


@player_required
@require_POST
def delete(request: PlayerRequest, pk: int) -> HttpResponse:
    lab.delete(study=own_study(request, pk))
    return redirect("lab")


@player_required
@require_safe
def sample(request: PlayerRequest, pk: int, point: int, result: str) -> HttpResponse:
    study = own_study(request, pk)
    try:
        reel = lab.sample(study, point, result.title())
    except Sample.DoesNotExist:
        raise Http404 from None
    return replay.show(request, reel, back=("Back to the study", f"{study.get_absolute_url()}?point={point}"))
