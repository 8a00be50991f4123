"""The approval queue: asking a GM, and the GM's verdict.

A kind's `approve` and `release` lock a character, as a player's own changes do. So that the two cannot
deadlock, a submission's row is always written last, and only if nobody else has settled it meanwhile.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.db import transaction
from django.db.models import Count, Q, QuerySet, Subquery
from django.urls import reverse
from django.utils import timezone

from dragonworld.rules.asks import read_answers
from dragonworld.rules.errors import Invalid
from dragonworld.server.queries import among, among_texts, compiled
from dragonworld.server.rows import Batch, insert
from dragonworld.world.errors import Denied, Forbidden
from dragonworld.world.markup import discord_text
from dragonworld.world.models import Notice, User
from dragonworld.world.models.accounts import Topic
from dragonworld.world.models.messages import Route
from dragonworld.world.roles import is_gm, require_gm
from dragonworld.world.services import outbox, worlds
from dragonworld.world.services.audit import Deed, audit, audit_all
from dragonworld.world.services.notices import notify, notify_all
from techniques.kinds import KINDS, Kind, asks_about
from techniques.models import Submission
from techniques.models.submission import LONGEST_NOTE

State = Submission.State
MOST_WAITING = 100  # for each player
VERDICTS = {State.APPROVED: "Approved", State.CHANGES: "Changes asked for", State.REJECTED: "Rejected"}
GONE = "That request no longer exists."
UNSEEN = Q(state__in=VERDICTS, dismissed=False)


def waiting() -> QuerySet[Submission]:
    return Submission.objects.filter(state=State.WAITING)


@compiled
def oldest_waiting() -> QuerySet[Any]:
    """Each with the length of the whole queue as `total`."""
    total = waiting().order_by().values("state").annotate(total=Count("pk")).values("total")
    return waiting().select_related("owner").annotate(total=Subquery(total))[:5]


@compiled
def unseen_verdicts(owner_id: int) -> QuerySet[Submission]:
    return Submission.objects.filter(UNSEEN, owner=owner_id).order_by("-judged_at")[:20]


@compiled
def news_for(character_id: int) -> QuerySet[Submission]:
    """A character's waiting requests, and verdicts that their player has not cleared."""
    return Submission.objects.filter(UNSEEN | Q(state=State.WAITING), character_id=character_id)


def review_url(submission: Submission) -> str:
    return reverse("admin:techniques_submission_change", args=[submission.pk])


@compiled
def _waiting_from(owner_id: int) -> QuerySet[Submission, int]:
    return waiting().filter(owner=owner_id).order_by().values_list("pk", flat=True)


def count_waiting(owner_id: int) -> int:
    return len(_waiting_from(owner_id))


def require_room(waiting_already: int) -> None:
    if waiting_already >= MOST_WAITING:
        raise Denied(f"You already have {MOST_WAITING} requests waiting for a GM.")


def written(*, kind: Kind, title: str, note: str = "", **fields: Any) -> Submission:
    """An unsaved request."""
    return Submission(kind=kind.key, title=title[:300], note=_plain(note, "note"), **fields)


def submit(
    *,
    kind: Kind,
    owner: User,
    subject: str,
    title: str,
    link: str,
    data: dict[str, Any],
    character_id: int | None = None,
    note: str = "",
) -> Submission:
    """Ask a GM, replacing any waiting version of `subject`. Hold the lock of whatever it is about."""
    fields = {"owner": owner, "subject": subject, "link": link, "data": data, "character_id": character_id}
    return put_forward(written(kind=kind, title=title, note=note, **fields))


@compiled
def _held_news(kind: str, subject: str) -> QuerySet[Submission]:
    """The version that waits, and any that their player has not cleared."""
    current = Q(state=State.WAITING) | Q(dismissed=False)
    return Submission.objects.filter(current, kind=kind, subject=subject).select_for_update()


def put_forward(request: Submission) -> Submission:
    """`submit`, for a request that is already `written`."""
    before = _held_news(request.kind, request.subject)
    earlier = next((version for version in before if version.state == State.WAITING), None)
    if earlier and (earlier.data, earlier.note) == (request.data, request.note):
        return earlier
    if not earlier:
        require_room(count_waiting(request.owner_id))
    with Batch() as batch:
        for version in before:
            batch.set(version, state=State.REPLACED if version == earlier else version.state, dismissed=True)
    enter([request], edited=bool(earlier))
    return request


def enter(requests: Sequence[Submission], *, edited: bool = False) -> None:
    """Store requests that have room and no waiting version, and tell the GMs of those that wait."""
    insert(requests)
    asking = [request for request in requests if request.state == State.WAITING]
    if asking and outbox.connected(Route.QUEUE):
        for request in asking:
            said = f"{KINDS[request.kind].label} from {request.owner}{', edited' * edited}: {request}"
            outbox.post(
                text=f"{discord_text(said)} <{worlds.absolute(review_url(request))}>", route=Route.QUEUE
            )


@compiled
def _with_owners(ids: list[int]) -> QuerySet[Submission]:
    return Submission.objects.select_related("owner").filter(pk__in=among(ids))


def judge(
    *, submission: Submission, by: User, verdict: str, reason: str = "", terms: Mapping[str, object] = {}
) -> Submission:
    """Give a verdict on exactly this version."""
    require_gm(by)
    reason = _plain(reason, "reason")
    if verdict not in VERDICTS:
        raise Denied("Approve, ask for changes or reject.", "verdict")
    if verdict != State.APPROVED and not reason:
        raise Denied("Tell the player why.", "reason")
    return _settle([submission], by, State(verdict), reason, terms)[0]


def approve_all(*, submissions: Iterable[Submission], by: User) -> tuple[int, list[tuple[Submission, str]]]:
    """Approve each that can be, oldest first. Returns how many were, and why the others were not."""
    require_gm(by)
    chosen, refused = sorted(set(submissions), key=attrgetter("pk")), []

    def approve(run: list[Submission]) -> None:
        try:
            _settle(run, by, State.APPROVED, "", {})
        except Denied as denied:
            if len(run) == 1:
                refused.append((run[0], denied.reason))
            else:  # None of them went through. Halving finds the ones at fault.
                approve(run[: len(run) // 2])
                approve(run[len(run) // 2 :])

    for _, run in groupby(chosen, lambda one: KINDS[one.kind].approve if KINDS[one.kind].in_bulk else one):
        approve(list(run))
    return len(chosen) - len(refused), refused


@transaction.atomic
def _settle(
    run: Sequence[Submission], by: User, verdict: State, reason: str, terms: Mapping[str, object]
) -> list[Submission]:
    """Give one verdict on all of these or on none. If there are several, they are approved `in_bulk`."""
    approving, judged = verdict == State.APPROVED, _with_owners([submission.pk for submission in run])
    if len(judged) < len(run):
        raise Denied(GONE)
    _require_open([each for each in judged if each.state != State.WAITING], approving=approving)
    for each in judged:
        each.state, each.reason, each.judge, each.judged_at = verdict, reason, by, timezone.now()
        each.dismissed = False
        if approving:
            try:
                each.terms = read_answers(asks_about(each), terms)
            except Invalid as error:
                raise Denied(error.reason, str(error.path[0])) from None
    kind = KINDS[judged[0].kind]
    (kind.approve if approving else kind.release)(*judged)
    _require_open(judged, approving=approving, hold=True)
    with Batch() as batch:
        for each in judged:
            batch.keep(each, "state", "reason", "terms", "judge", "judged_at", "dismissed")

    deeds, notices = [], []
    for each in judged:
        said = f"{VERDICTS[verdict]}: {each}"
        deeds.append(Deed(said, review_url(each), each.owner_id))
        text = f"{said}. {reason}".strip()
        notices.append(Notice(user=each.owner, text=text, url=each.link, key=_notice_key(each)))
    audit_all(by=by, deeds=deeds, reason=reason)
    notify_all(topic=Topic.VERDICT, notices=notices)
    return judged


@transaction.atomic
def withdraw(*, submission: Submission, by: User) -> None:
    if submission.owner_id != by.pk and not is_gm(by):
        raise Forbidden("That is not your request.")
    _require_open([submission])
    submission.state = State.WITHDRAWN
    KINDS[submission.kind].release(submission)
    _require_open([submission], hold=True)
    submission.save(update_fields=["state"])
    if submission.owner_id != by.pk:
        audit(by=by, action=f"Withdrew {submission}", url=review_url(submission))
        notify(
            user=submission.owner,
            topic=Topic.VERDICT,
            text=f"A GM withdrew {submission}.",
            url=submission.link,
        )


def drop(*, submissions: QuerySet[Submission]) -> None:
    """Take requests out of the queue because what they were about is gone, so there is nothing to release."""
    submissions.filter(state=State.WAITING).update(state=State.WITHDRAWN)
    submissions.update(dismissed=True)


def dismiss(*, submission: Submission, by: User) -> None:
    """Clear a verdict from its owner's Home, and from their count of unread notices."""
    if submission.owner_id != by.pk:
        raise Forbidden("That is not your request.")
    Submission.objects.filter(pk=submission.pk).update(dismissed=True)
    Notice.objects.filter(user=by, key=_notice_key(submission)).update(read=True)


def _notice_key(submission: Submission) -> str:
    return f"verdict {submission.pk}"


def _versions_since(pk: int, kinds: list[str], subjects: list[str]) -> QuerySet[Submission, tuple[Any, ...]]:
    since = Submission.objects.filter(
        pk__gte=pk, kind__in=among_texts(kinds), subject__in=among_texts(subjects)
    )
    return since.values_list("pk", "kind", "subject", "state")


_versions = compiled(_versions_since)
_held_versions = compiled(
    lambda pk, kinds, subjects: _versions_since(pk, kinds, subjects).select_for_update()
)


def _require_open(submissions: Sequence[Submission], *, approving: bool = False, hold: bool = False) -> None:
    """They come oldest first."""
    if not submissions:
        return
    kinds, subjects = [one.kind for one in submissions], [one.subject for one in submissions]
    states_of: dict[tuple[str, str], dict[int, str]] = defaultdict(dict)
    for pk, kind, subject, state in (_held_versions if hold else _versions)(
        submissions[0].pk, kinds, subjects
    ):
        states_of[kind, subject][pk] = state
    for one in submissions:
        versions = states_of[one.kind, one.subject]
        if one.pk not in versions:
            raise Denied(GONE)
        states = [state for pk, state in versions.items() if pk >= one.pk]
        if states[0] == State.REPLACED:
            only_edited = states[-1] == State.WAITING and set(states[:-1]) == {State.REPLACED}
            if not (approving and KINDS[one.kind].outlives_edits and only_edited):
                raise Denied("A newer version has replaced this one.")
        elif states[0] != State.WAITING:
            raise Denied(f"This request is already settled: {State(states[0]).label.lower()}.")


def _plain(text: str, field: str) -> str:
    if len(text) > LONGEST_NOTE or "\0" in text:
        raise Denied(f"Write plain text of at most {LONGEST_NOTE:,} characters.", field)
    return text.strip()
