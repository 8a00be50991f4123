from typing import Any

from django.contrib.admin import AdminSite, ModelAdmin, ShowFacets
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse


class GmSite(AdminSite):
    """The admin as one of the GM's tools: one way to sign in, and the desk for a front page."""

    site_header = site_title = "GM's desk"
    index_title = "Records"
    enable_nav_sidebar = False

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        # The admin's own form would be a way round the limit on sign-in attempts.
        if not request.user.is_authenticated:
            return redirect_to_login(request.GET.get("next", reverse("gm-desk")))
        if not self.has_permission(request):
            raise PermissionDenied
        return redirect("gm-desk")

    def password_change(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return redirect("account_change_password")


class Records[Record: Model](ModelAdmin[Record]):
    """A list under its own name, which never counts a whole table."""

    list_per_page = 20
    show_full_result_count = False
    show_facets = ShowFacets.NEVER

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        return super().changelist_view(request, {"title": str(self.opts.verbose_name_plural).capitalize()})
