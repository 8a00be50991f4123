from datetime import datetime
from typing import Annotated

from django.shortcuts import get_object_or_404
from msgspec import UNSET, Meta, Struct, UnsetType

from battles.api.fights import Span, log_page
from battles.api.replays import Moment, moment_view
from battles.api.shapes import Entry
from battles.lab.findings import Findings, findings
from battles.lab.records import First
from battles.models import lab as models
from battles.services import lab
from dragonworld.world.errors import Denied
from dragonworld.world.rest import Body, Id, Page, Paging, Section, Whole, given, page_of, shown
from dragonworld.world.roles import PlayerRequest
from sheets import sweeps

api = Section("Lab", "Many bot-played fights between sheets that you may read. A study is its owner's alone.")
Side = Annotated[list[Id], Meta(min_length=1, max_length=lab.MOST_A_SIDE, description="Characters' ids.")]


class Study(Struct):
    id: int
    title: str
    status: models.Study.Status
    fights: int
    wanted: int
    created_at: datetime


class StudySoFar(Struct):
    study: Study
    findings: Findings


class Scale(Body, tag="scale", tag_field="kind"):
    """A number on the sheet, from `low` to `high`. Left out, they are half and twice what it is."""

    fighter: str
    number: str | UnsetType = UNSET
    low: Whole | UnsetType = UNSET
    high: Whole | UnsetType = UNSET


class NewStudy(Body):
    red: Side
    blue: Side
    fights: int = lab.USUAL_FIGHTS
    level: str = ""
    first: First = "either"
    seed: int | None = None
    sweep: Scale | sweeps.MovedRanks | sweeps.Swap | None = None


class Focus(Body):
    point: Annotated[Id, Meta(description="Which step of a sweep the repertoires and samples are of.")] = 0


def _own(request: PlayerRequest, study_id: int) -> models.Study:
    return get_object_or_404(lab.studies_of(request.user), pk=study_id)


@api.get("studies/")
def list_studies(request: PlayerRequest, query: Paging) -> Page[Study]:
    """Your studies, newest first."""
    return page_of(request, query, lab.studies_of(request.user).defer("design", "tallies"), Study)


@api.post("studies/", creates=True)
def start_study(request: PlayerRequest, body: NewStudy) -> Study:
    """Start a study.

    A sweep changes one fighter step by step, and names them by place: `red-1`, `blue-2`.
    """
    sweep = sweeps.Scale(**given(body.sweep)) if isinstance(body.sweep, Scale) else body.sweep
    return shown(Study, lab.start(by=request.user, sweep=sweep, **given(body, but=["sweep"])))


@api.get("studies/<int:study_id>/")
def get_study(request: PlayerRequest, study_id: int, query: Focus) -> StudySoFar:
    """What it has found so far."""
    found = findings(study := _own(request, study_id), query.point)
    if found.point != query.point:
        raise Denied(f"This study has {len(found.results)} points, counted from 0.", "point")
    return StudySoFar(shown(Study, study), found)


@api.post("studies/<int:study_id>/cancel/")
def cancel_study(request: PlayerRequest, study_id: int) -> None:
    """Stop it, and keep what it has found."""
    lab.cancel(study=_own(request, study_id))


@api.delete("studies/<int:study_id>/")
def delete_study(request: PlayerRequest, study_id: int) -> None:
    """Delete it."""
    lab.delete(study=_own(request, study_id))


@api.get("studies/<int:study_id>/samples/<int:point>/<slug:result>/log/")
def get_sample_log(
    request: PlayerRequest, study_id: int, point: int, result: str, query: Span
) -> Page[Entry]:
    """The log of one of its fights. `result` is one of the findings' `samples`."""
    return log_page(request, query, lab.sample(_own(request, study_id), point, result.title()))


@api.get("studies/<int:study_id>/samples/<int:point>/<slug:result>/log/<int:number>/")
def get_sample_moment(request: PlayerRequest, study_id: int, point: int, result: str, number: int) -> Moment:
    """One entry of that fight, and the board afterwards."""
    return moment_view(lab.sample(_own(request, study_id), point, result.title()), number)
