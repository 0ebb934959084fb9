from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from arcade.daily import rounds, standings
from arcade.models import ArcadeSettings, Play, Round
from game.staff import ReadOnlyAdmin, SettingsAdmin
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
