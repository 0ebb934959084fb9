from collections.abc import Callable
from functools import partial

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from game.staff import ReadOnlyAdmin, SettingsAdmin
from players.refusals import Refusal
from tournaments import intervening
from tournaments.models import DailyHeats, Event, Subscription, Tournament, TournamentSettings

admin.site.register(TournamentSettings, SettingsAdmin)
admin.site.register(DailyHeats, list_display=["title", "at", "tickets", "places", "is_active"])


def _attempt(request: HttpRequest, service: Callable[..., None], done: StrOrPromise) -> bool:
    try:
        service(now=timezone.now())
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return False
    messages.success(request, done)
    return True


class TournamentInline(admin.TabularInline[Tournament, Event]):
    model = Tournament
    fields = ["number", "starts_at", "status", "cause", "champion"]


@admin.register(Event)
class EventAdmin(ReadOnlyAdmin[Event]):
    list_display = ["title", "format", "size", "status", "tickets", "places", "starts_at", "creator"]
    list_select_related = ["creator"]
    list_filter = ["status", "format"]
    search_fields = ["title"]
    ordering = ["-starts_at"]
    inlines = [TournamentInline]
    actions = ["cancel"]

    def has_cancel_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("tournaments.change_event")

    @admin.action(description=_("Cancel, and refund every fee"), permissions=["cancel"])
    def cancel(self, request: HttpRequest, events: QuerySet[Event]) -> None:
        for event in events:
            if _attempt(
                request, partial(intervening.cancel, event_id=event.pk), _("%s is cancelled.") % event
            ):
                self.log_change(request, event, "Cancelled.")


@admin.register(Subscription)
class SubscriptionAdmin(ReadOnlyAdmin[Subscription]):
    list_display = ["player", "event", "event__status", "is_up_front", "is_disqualified"]
    list_select_related = ["player", "event"]
    list_filter = ["event__status", "is_disqualified"]
    search_fields = ["player__username", "event__title"]
    actions = ["disqualify"]

    def has_disqualify_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("tournaments.change_subscription")

    @admin.action(description=_("Disqualify"), permissions=["disqualify"])
    def disqualify(self, request: HttpRequest, subscriptions: QuerySet[Subscription]) -> None:
        for each in subscriptions:
            service = partial(intervening.disqualify, event_id=each.event_id, player=each.player)
            if _attempt(request, service, _("%s is disqualified.") % each):
                self.log_change(request, each, "Disqualified.")
