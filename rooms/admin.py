from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from core.refusals import Refusal
from engine.staff import ReadOnlyAdmin, SettingsAdmin
from players.models import Player
from players.visitors import player_of
from rooms import closing, muting
from rooms.models import Message, Mute, Report, Room, RoomSettings, Seat

MUTE_PERMISSIONS = ["rooms.change_report", "players.change_player"]

admin.site.register(RoomSettings, SettingsAdmin)


class SeatInline(admin.TabularInline[Seat, Room]):
    model = Seat
    fields = ["player", "address", "is_ready", "stake", "run"]


@admin.register(Room)
class RoomAdmin(ReadOnlyAdmin[Room]):
    list_display = ["id", "game_key", "mode", "status", "size", "tickets", "created_at"]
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
    actions = ["dismiss", "mute"]

    def has_handle_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("rooms.change_report")

    def has_mute_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perms(MUTE_PERMISSIONS)

    @admin.action(description=_("Mark as handled"), permissions=["handle"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        reports.filter(handled_by=None).update(handled_by=request.user)

    @admin.action(description=_("Mute the writers, and mark as handled"), permissions=["mute"])
    def mute(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        reported, spared = Message.objects.filter(pk__in=reports.values("message")).order_by("pk"), []
        for writer in Player.objects.filter(pk__in=reported.values("player")):
            words = list(reported.filter(player=writer).values_list("text", flat=True))
            try:
                muting.mute(
                    writer,
                    why=format_lazy(_("You wrote: {words}"), words=", ".join(f"“{each}”" for each in words)),
                    now=timezone.now(),
                )
            except Refusal as refusal:
                spared.append(writer)
                self.message_user(request, f"{writer}: {refusal}", messages.ERROR)
            else:
                self.message_user(request, _("%s is muted. Lift it under Muted players.") % writer)
        self.dismiss(request, reports.exclude(message__player__in=spared))


@admin.register(Mute)
class MuteAdmin(ReadOnlyAdmin[Mute]):
    list_display = ["player", "created_at", "until"]
    search_fields = ["player__username"]
    actions = ["lift"]

    def has_view_permission(self, request: HttpRequest, obj: Mute | None = None) -> bool:
        return self.has_mute_permission(request) or super().has_view_permission(request, obj)

    def has_mute_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perms(MUTE_PERMISSIONS)

    @admin.action(description=_("Lift the mute"), permissions=["mute"])
    def lift(self, request: HttpRequest, mutes: QuerySet[Mute]) -> None:
        for player in [mute.player for mute in mutes]:
            muting.lift(player, now=timezone.now())
            self.message_user(request, _("%s can write in chat again.") % player)
