from collections.abc import Callable
from functools import partial

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from arcade.daily import rounds, standings
from arcade.models import ArcadeSettings, Bet, Play, Pool, Round, Seat, Table
from arcade.potato import playing, resuming
from game.staff import ReadOnlyAdmin, SettingsAdmin
from players.visitors import player_of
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
    def close_now(self, request: HttpRequest, days: QuerySet[Round]) -> HttpResponse | None:
        return self.act_on_each(
            request,
            days,
            lambda day: rounds.close_now(number=day.number, staff=player_of(request), now=timezone.now()),
            question=rounds.CLOSE_QUESTION,
            done=_("Closed."),
        )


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
    def pause(self, request: HttpRequest, tables: QuerySet[Table]) -> HttpResponse | None:
        return self.act_on_each(request, tables, partial(_run, request, playing.pause), done=_("Paused."))

    @admin.action(description=_("Resume"), permissions=["run"])
    def resume(self, request: HttpRequest, tables: QuerySet[Table]) -> HttpResponse | None:
        done = _("It goes on as soon as none of its players is in another game.")
        return self.act_on_each(request, tables, partial(_run, request, resuming.resume), done=done)

    @admin.action(description=_("Stop, and give every ticket back"), permissions=["run"])
    def stop(self, request: HttpRequest, tables: QuerySet[Table]) -> HttpResponse | None:
        return self.act_on_each(
            request,
            tables,
            partial(_run, request, playing.stop),
            question=_("Stop these tables? Nobody wins, and every ticket goes back."),
            done=_("Stopped."),
        )


def _run(request: HttpRequest, service: Callable[..., object], table: Table) -> None:
    playing.check_staff(table, player_of(request))
    service(table_id=table.pk, now=timezone.now())


class BetInline(admin.TabularInline[Bet, Pool]):
    model = Bet
    fields = ["player", "seat", "stake", "gain_units"]


@admin.register(Pool)
class PoolAdmin(ReadOnlyAdmin[Pool]):
    list_display = ["room", "outcome", "paid_at"]
    list_select_related = ["room"]
    ordering = ["-match"]
    inlines = [BetInline]
