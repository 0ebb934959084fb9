from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from game.fairplay import banning
from game.staff import ReadOnlyAdmin, SettingsAdmin
from players.models import Player
from players.refusals import Refusal
from players.visitors import player_of
from rooms import closing
from rooms.models import Message, Report, Room, RoomSettings, Seat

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
    actions = ["stop"]

    def has_stop_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("rooms.change_room")

    @admin.action(description=_("End, and give every ticket back"), permissions=["stop"])
    def stop(self, request: HttpRequest, rooms: QuerySet[Room]) -> HttpResponse | None:
        return self.act_on_each(
            request,
            rooms,
            lambda room: closing.stop(room_id=room.pk, staff=player_of(request), now=timezone.now()),
            question=_("End these rooms? Every stake goes back, and a tournament’s match is called again."),
            done=_("Ended."),
        )


@admin.register(Report)
class ReportAdmin(ReadOnlyAdmin[Report]):
    list_display = ["message", "message__player", "reporter", "created_at", "handled_by"]
    list_select_related = ["message__player", "reporter", "handled_by"]
    list_filter = [("handled_by", admin.EmptyFieldListFilter)]
    actions = ["dismiss", "ban"]

    def has_handle_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("rooms.change_report")

    def has_ban_permission(self, request: HttpRequest) -> bool:
        return self.has_handle_permission(request) and request.user.has_perm(banning.PERMISSION)

    @admin.action(description=_("Mark as handled"), permissions=["handle"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        reports.filter(handled_by=None).update(handled_by=request.user)

    @admin.action(description=_("Ban the writers, and mark as handled"), permissions=["ban"])
    def ban(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        reported = Message.objects.filter(pk__in=reports.values("message")).order_by("pk")
        cause, spared = _("Staff have banned your account for what you wrote in a chat:\n\n%s"), []
        for writer in Player.objects.filter(pk__in=reported.values("player"), is_active=True):
            words = "\n".join(reported.filter(player=writer).values_list("text", flat=True))
            try:
                banning.ban(writer, cause % words)
            except Refusal as refusal:
                spared.append(writer)
                self.message_user(request, f"{writer}: {refusal}", messages.ERROR)
        self.dismiss(request, reports.exclude(message__player__in=spared))
