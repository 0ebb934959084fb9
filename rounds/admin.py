from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from engine.staff import ReadOnlyAdmin, SettingsAdmin
from players.visitors import player_of
from rounds import days, standings
from rounds.models import Play, Round, RoundSettings
from wallet.amounts import format_units

admin.site.register(RoundSettings, SettingsAdmin)


@admin.register(Round)
class RoundAdmin(ReadOnlyAdmin[Round]):
    list_display = ["number", "game_key", "closes_at", "paid_at", "pot", "service_percent"]
    ordering = ["-opened_at"]
    actions = ["close_now"]

    def pot(self, day: Round) -> str:
        return format_units(standings.pot_units(day))

    def has_run_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("rounds.change_round")

    @admin.action(description=_("Close now, and share out the pot"), permissions=["run"])
    def close_now(self, request: HttpRequest, chosen: QuerySet[Round]) -> HttpResponse | None:
        return self.act_on_each(
            request,
            chosen,
            lambda day: days.close_now(round_id=day.pk, staff=player_of(request), now=timezone.now()),
            question=days.CLOSE_QUESTION,
            done=_("Closed."),
        )


@admin.register(Play)
class PlayAdmin(ReadOnlyAdmin[Play]):
    list_display = ["run", "entry__player", "entry__round", "outcome", "ended_at"]
    list_select_related = ["run", "entry__player", "entry__round"]
    list_filter = ["outcome"]
    ordering = ["-ended_at"]
