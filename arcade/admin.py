from collections.abc import Callable

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from arcade.daily import rounds, standings
from arcade.models import ArcadeSettings, Bet, Play, Pool, Round, Seat, Table
from arcade.potato import playing
from game.staff import ReadOnlyAdmin, SettingsAdmin
from players.refusals import Refusal
from wallet.amounts import format_units

admin.site.register(ArcadeSettings, SettingsAdmin)


@admin.register(Round)
class RoundAdmin(ReadOnlyAdmin[Round]):
    list_display = ["number", "closes_at", "paid_at", "pot", "service_percent"]
    ordering = ["-number"]
    actions = ["close_now"]

    def pot(self, day: Round) -> str:
        return format_units(standings.pot_units(day))

    def has_run_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("arcade.change_round")

    @admin.action(description=_("Close now, and share out the pot"), permissions=["run"])
    def close_now(self, request: HttpRequest, days: QuerySet[Round]) -> None:
        for day in list(days):
            was_open = rounds.close_now(number=day.number, now=timezone.now())
            self.message_user(request, (_("%s is closed.") if was_open else _("%s had ended already.")) % day)


@admin.register(Play)
class PlayAdmin(ReadOnlyAdmin[Play]):
    list_display = ["run", "entry__player", "entry__round_id", "outcome", "ended_at"]
    list_select_related = ["run", "entry__player"]
    list_filter = ["outcome"]
    ordering = ["-ended_at"]


class SeatInline(admin.TabularInline[Seat, Table]):
    model = Seat
    fields = ["player", "hands", "stake", "failed_passes"]


@admin.register(Table)
class TableAdmin(ReadOnlyAdmin[Table]):
    list_display = ["__str__", "host", "status", "tickets", "deadline", "ended_at"]
    fields = ["host", "status", "outcome", "tickets", "opens_at", "deadline", "ended_at"]
    list_select_related = ["host"]
    list_filter = ["status"]
    ordering = ["-game"]
    inlines = [SeatInline]
    actions = ["pause", "resume", "stop"]

    def has_run_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("arcade.change_table")

    @admin.action(description=_("Pause"), permissions=["run"])
    def pause(self, request: HttpRequest, tables: QuerySet[Table]) -> None:
        self._each(request, tables, playing.pause)

    @admin.action(description=_("Resume"), permissions=["run"])
    def resume(self, request: HttpRequest, tables: QuerySet[Table]) -> None:
        self._each(request, tables, playing.resume)

    @admin.action(description=_("Stop, and give every ticket back"), permissions=["run"])
    def stop(self, request: HttpRequest, tables: QuerySet[Table]) -> None:
        self._each(request, tables, playing.stop)

    def _each(self, request: HttpRequest, tables: QuerySet[Table], service: Callable[..., None]) -> None:
        for table in tables:
            try:
                service(table_id=table.pk, now=timezone.now())
            except Refusal as refusal:
                self.message_user(request, f"{table}: {refusal}", messages.ERROR)
            else:
                table.refresh_from_db()
                self.log_change(request, table, table.get_status_display())
                self.message_user(request, f"{table}: {table.get_status_display()}.")


class BetInline(admin.TabularInline[Bet, Pool]):
    model = Bet
    fields = ["player", "seat", "stake", "gain_units"]


@admin.register(Pool)
class PoolAdmin(ReadOnlyAdmin[Pool]):
    list_display = ["room", "outcome", "paid_at"]
    list_select_related = ["room"]
    ordering = ["-match"]
    inlines = [BetInline]
