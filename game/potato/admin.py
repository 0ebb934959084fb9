from collections.abc import Callable
from functools import partial

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from engine.staff import ReadOnlyAdmin
from game.potato import pausing
from game.potato.models import Table
from players.visitors import player_of
from rooms import closing
from rooms.admin import SeatInline


@admin.register(Table)
class TableAdmin(ReadOnlyAdmin[Table]):
    list_display = ["__str__", "creator", "phase", "tickets", "start_by", "ended_at"]
    fields = ["creator", "status", "reason", "tickets", "opens_at", "start_by", "ended_at"]
    list_select_related = ["creator", "game"]
    list_filter = ["status"]
    ordering = ["-game"]
    inlines = [SeatInline]
    actions = ["pause", "resume", "stop"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        """The matches of events are under Rooms."""
        return super().get_queryset(request).filter(event="")

    def has_run_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("potato.change_table")

    @admin.action(description=_("Pause"), permissions=["run"])
    def pause(self, request: HttpRequest, tables: QuerySet[Table]) -> HttpResponse | None:
        return self.act_on_each(request, tables, partial(_run, request, pausing.pause), done=_("Paused."))

    @admin.action(description=_("Resume"), permissions=["run"])
    def resume(self, request: HttpRequest, tables: QuerySet[Table]) -> HttpResponse | None:
        done = _("It goes on as soon as none of its players is in another game.")
        return self.act_on_each(request, tables, partial(_run, request, pausing.resume), done=done)

    @admin.action(description=_("Stop, and give every ticket back"), permissions=["run"])
    def stop(self, request: HttpRequest, tables: QuerySet[Table]) -> HttpResponse | None:
        return self.act_on_each(
            request,
            tables,
            lambda table: closing.stop(room_id=table.pk, staff=player_of(request), now=timezone.now()),
            question=_("Stop these tables? Nobody wins, and every ticket goes back."),
            done=_("Stopped."),
        )


def _run(request: HttpRequest, service: Callable[..., object], table: Table) -> None:
    pausing.check_staff(table, player_of(request))
    service(table_id=table.pk, now=timezone.now())
