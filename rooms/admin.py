from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from game.staff import ReadOnlyAdmin, SettingsAdmin
from players.models import Player
from rooms.models import Report, Room, RoomSettings, Seat

admin.site.register(RoomSettings, SettingsAdmin)


class SeatInline(admin.TabularInline[Seat, Room]):
    model = Seat
    fields = ["player", "address", "is_ready", "stake", "run"]


@admin.register(Room)
class RoomAdmin(ReadOnlyAdmin[Room]):
    list_display = ["id", "mode", "status", "size", "tickets", "created_at"]
    list_filter = ["status", "mode"]
    ordering = ["-game"]
    inlines = [SeatInline]


@admin.register(Report)
class ReportAdmin(ReadOnlyAdmin[Report]):
    list_display = ["message", "message__player", "reporter", "created_at", "handled_by"]
    list_select_related = ["message__player", "reporter", "handled_by"]
    list_filter = [("handled_by", admin.EmptyFieldListFilter)]
    actions = ["dismiss", "ban"]

    def has_handle_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("rooms.change_report")

    @admin.action(description=_("Mark as handled"), permissions=["handle"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        reports.filter(handled_by=None).update(handled_by=request.user)

    @admin.action(description=_("Ban the writers, and mark as handled"), permissions=["handle"])
    def ban(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        Player.objects.filter(pk__in=reports.values("message__player"), is_staff=False).update(
            is_active=False
        )
        self.dismiss(request, reports)
