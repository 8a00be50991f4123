"""A sheet's history."""

from collections import Counter
from datetime import datetime
from itertools import accumulate
from typing import Any

from django.db.models import QuerySet, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from dragonworld.server.queries import compiled
from dragonworld.world.paging import paged
from sheets import lookups
from sheets.access import require_ledger
from sheets.chart import chart
from sheets.models import COUNTED, Account, Character, LedgerEntry
from sheets.skills import has_skills


@compiled
def _sums(character_id: int, newer_than: int) -> QuerySet[LedgerEntry, Any]:
    entries = LedgerEntry.objects.filter(character=character_id, account__in=COUNTED, pk__gt=newer_than)
    return entries.values_list("account").annotate(Sum("amount"))


def _totals(character: Character, newer_than: int = 0) -> Counter[str]:
    return Counter(dict(_sums(character.pk, newer_than)))


@compiled
def _gains(character_id: int) -> QuerySet[LedgerEntry, tuple[datetime, int]]:
    entries = LedgerEntry.objects.filter(character=character_id, account=Account.POWER_LEVEL)
    return entries.order_by("pk").values_list("at", "amount")


def _with_balances(
    entries: list[LedgerEntry], balances: Counter[str]
) -> list[tuple[LedgerEntry, int | None]]:
    """Each entry, newest first, with what its value came to. `balances` stand as after the first."""
    rows = []
    for entry in entries:
        rows.append((entry, balances[entry.account] if entry.account in COUNTED else None))
        balances[entry.account] -= entry.amount
    return rows


@require_safe
def ledger(request: HttpRequest, pk: int) -> HttpResponse:
    character = lookups.readable(request, pk)
    require_ledger(request.user, character)
    only = request.GET.get("only") if request.GET.get("only") in Account.values else None
    entries = character.ledger.select_related("gear", "by").order_by("-pk")
    page = paged(request, entries.filter(account=only) if only else entries)
    # Summed from the entries and not read off the sheet, so that the page shows that the two agree.
    totals = _totals(character)
    balances = totals.copy()
    if page.has_previous and page.rows:
        balances.subtract(_totals(character, newer_than=page.rows[0].pk))
    power = _gains(character.pk)
    history = zip((at for at, _ in power), accumulate(amount for _, amount in power), strict=True)
    context = {
        "character": character,
        "page": page,
        "rows": _with_balances(page.rows, balances),
        "only": only,
        "accounts": [(a.value, a.label) for a in Account if a in totals or a not in COUNTED]
        * has_skills(character),
        "totals": [(account.label, totals[account]) for account in COUNTED if account in totals],
        "adds_up": all(totals[account] == getattr(character, account) for account in COUNTED),
        "chart": chart(list(history), timezone.now()),
    }
    return render(request, "sheets/ledger.html", context)
