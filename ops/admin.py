from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

from engine.staff import ReadOnlyAdmin
from ops import overview, watchdog
from ops.launch import branding, legal, switching
from ops.models import Audit, Overview
from ops.moderation import pages
from wallet.models import Binding

__all__ = ["branding", "legal", "pages", "switching"]


@admin.register(Audit)
class AuditAdmin(ReadOnlyAdmin[Audit]):
    list_display = ["made_at", "outcome", "is_scheduled"]
    list_filter = ["outcome"]
    fields = ["made_at", "outcome", "is_scheduled", "checks"]

    def checks(self, audit: Audit) -> SafeString:
        return format_html("<pre>{}</pre>", audit.report)


@admin.register(Overview)
class OverviewAdmin(ReadOnlyAdmin[Overview]):
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if request.method == "POST":
            if Binding.objects.exists():
                watchdog.audit_now(now=timezone.now())
            return redirect(request.path)
        context = self.admin_site.each_context(request) | {"title": "Staff overview", "opts": self.opts}
        return TemplateResponse(
            request, "admin/fifsite/overview.html", context | overview.context(timezone.now())
        )
