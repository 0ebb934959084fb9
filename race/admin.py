from django.contrib import admin, messages
from django.db.models import Case, Q, QuerySet, When
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from core.refusals import Refusal
from engine.staff import ReadOnlyAdmin
from players.visitors import player_of
from race.collection import flying
from race.models import Flight
from wallet.amounts import format_units


@admin.register(Flight)
class FlightAdmin(ReadOnlyAdmin[Flight]):
    list_display = ["__str__", "status", "mw", "reasons", "replay", "ended_at"]
    list_select_related = ["wizard", "game"]
    list_filter = ["status"]
    search_fields = ["address"]
    ordering = [Case(When(status=Flight.Status.HELD, then=0), default=1), "-pk"]
    fields = ["wizard", "address", "status", "mw", "xp", "reasons", "replay", "ended_at"]
    actions = ["release", "void"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Flight]:
        return super().get_queryset(request).filter(Q(units__gt=0) | Q(final_units__gt=0) | ~Q(reasons=""))

    def has_decide_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("race.change_flight")

    @admin.display(description="MW")
    def mw(self, flight: Flight) -> str:
        return format_units(flight.won_units)

    def replay(self, flight: Flight) -> str:
        return format_html('<a href="{}">{}</a>', reverse("replay", args=[flight.game.uid]), _("Watch"))

    @admin.action(description=_("Pay the held prizes"), permissions=["decide"])
    def release(self, request: HttpRequest, flights: QuerySet[Flight]) -> None:
        self._decide(request, flights, release=True)

    @admin.action(description=_("Void the held prizes"), permissions=["decide"])
    def void(self, request: HttpRequest, flights: QuerySet[Flight]) -> None:
        self._decide(request, flights, release=False)

    def _decide(self, request: HttpRequest, flights: QuerySet[Flight], *, release: bool) -> None:
        for flight in flights:
            try:
                flying.decide(
                    flight_id=flight.pk, staff=player_of(request), release=release, now=timezone.now()
                )
            except Refusal as refusal:
                self.message_user(request, f"{flight}: {refusal}", messages.ERROR)
            else:
                self.log_change(request, flight, "Paid." if release else "Voided.")
