from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.staff import ReadOnlyAdmin
from figures import page, periods, tables
from figures.models import Figures
from figures.report import Report
from figures.tallies import day_of


@admin.register(Figures)
class FiguresAdmin(ReadOnlyAdmin[Figures]):
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        today = day_of(timezone.now())
        offered = periods.offered(today)
        chosen, download = request.GET.get("period") or periods.DEFAULT, request.GET.get("csv")
        if chosen not in offered or (download and download not in tables.DOWNLOADS):
            raise Http404
        report = Report(offered[chosen], today)
        if download:
            return tables.download(report, download)
        context = self.admin_site.each_context(request) | page.context(report)
        context |= {"title": _("Figures"), "opts": self.opts, "periods": offered, "chosen": chosen}
        return TemplateResponse(request, "figures/page.html", context)

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> None:
        return None
