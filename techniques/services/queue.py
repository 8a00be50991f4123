"""The approval queue: asking a GM, and the GM's verdict.

A kind's `approve` and `release` lock a character, as a player's own changes do. So that the two cannot
deadlock, a submission's row is always written last, and only if nobody else has settled it meanwhile.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db import transaction
from django.db.models import Count, Q, QuerySet, Subquery
from django.urls import reverse
from django.utils import timezone

from dragonworld.rules.asks import read_answers
from dragonworld.rules.errors import Invalid
from dragonworld.server.queries import compiled
from dragonworld.server.rows import Batch, insert
from dragonworld.world.errors import Denied, Forbidden
from dragonworld.world.markup import discord_text
from dragonworld.world.models import Notice, User
from dragonworld.world.models.accounts import Topic
from dragonworld.world.models.messages import Route
from dragonworld.world.roles import is_gm, require_gm
from dragonworld.world.services import outbox, worlds
from dragonworld.world.services.audit import audit
from dragonworld.world.services.notices import notify
from techniques.kinds import KINDS, Kind, asks_about
from techniques.models import Submission
from techniques.models.submission import LONGEST_NOTE

State = Submission.State
MOST_WAITING = 100  # for each player
VERDICTS = {State.APPROVED: "Approved", State.CHANGES: "Changes asked for", State.REJECTED: "Rejected"}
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
def _with_owner(pk: int) -> QuerySet[Submission]:
    return Submission.objects.select_related("owner").filter(pk=pk)


@transaction.atomic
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
    kind = KINDS[submission.kind]
    approving = verdict == State.APPROVED
    if not (found := _with_owner(submission.pk)):
        raise Denied("That request no longer exists.")
    judged = found[0]
    if judged.state != State.WAITING:
        _require_open(submission, even_replaced=approving and kind.outlives_edits)

    judged.state, judged.reason, judged.judge, judged.judged_at = verdict, reason, by, timezone.now()
    judged.dismissed = False
    if approving:
        try:
            judged.terms = read_answers(asks_about(judged), terms)
        except Invalid as error:
            raise Denied(error.reason, str(error.path[0])) from None
    (kind.approve if approving else kind.release)(judged)
    _require_open(submission, even_replaced=approving and kind.outlives_edits, hold=True)
    with Batch() as batch:
        batch.keep(judged, "state", "reason", "terms", "judge", "judged_at", "dismissed")

    said = f"{VERDICTS[State(verdict)]}: {judged}"
    audit(by=by, action=said, reason=reason, url=review_url(judged), owners=[judged.owner_id])
    text = f"{said}. {reason}".strip()
    notify(user=judged.owner, topic=Topic.VERDICT, text=text, url=judged.link, key=_notice_key(judged))
    return judged


def approve_all(*, submissions: Iterable[Submission], by: User) -> tuple[int, list[tuple[Submission, str]]]:
    """Approve each in its own transaction. Returns how many were, and why the others were not."""
    require_gm(by)
    approved, refused = 0, []
    for submission in submissions:
        try:
            judge(submission=submission, by=by, verdict=State.APPROVED)
            approved += 1
        except Denied as denied:
            refused.append((submission, denied.reason))
    return approved, refused


@transaction.atomic
def withdraw(*, submission: Submission, by: User) -> None:
    if submission.owner_id != by.pk and not is_gm(by):
        raise Forbidden("That is not your request.")
    _require_open(submission)
    submission.state = State.WITHDRAWN
    KINDS[submission.kind].release(submission)
    _require_open(submission, hold=True)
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


def _states_since(kind: str, subject: str, pk: int) -> QuerySet[Submission, str]:
    return Submission.objects.filter(kind=kind, subject=subject, pk__gte=pk).values_list("state", flat=True)


_states = compiled(_states_since)
_held_states = compiled(lambda kind, subject, pk: _states_since(kind, subject, pk).select_for_update())


def _require_open(submission: Submission, *, even_replaced: bool = False, hold: bool = False) -> None:
    states = (_held_states if hold else _states)(submission.kind, submission.subject, submission.pk)
    if not states:
        raise Denied("That request no longer exists.")
    if states[0] == State.REPLACED:
        if not (even_replaced and states[-1] == State.WAITING and set(states[:-1]) == {State.REPLACED}):
            raise Denied("A newer version has replaced this one.")
    elif states[0] != State.WAITING:
        raise Denied(f"This request is already settled: {State(states[0]).label.lower()}.")


def _plain(text: str, field: str) -> str:
    if len(text) > LONGEST_NOTE or "\0" in text:
        raise Denied(f"Write plain text of at most {LONGEST_NOTE:,} characters.", field)
    return text.strip()
