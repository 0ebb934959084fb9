from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from engine.staff import ReadOnlyAdmin, SettingsAdmin
from players.visitors import player_of
from tournaments import intervening, repeating
from tournaments.models import DailyHeats, Event, Subscription, Tournament, TournamentSettings

admin.site.register(TournamentSettings, SettingsAdmin)
admin.site.register(DailyHeats, list_display=["title", "at", "tickets", "places", "is_active"])


class TournamentInline(admin.TabularInline[Tournament, Event]):
    model = Tournament
    fields = ["number", "starts_at", "status", "cause", "champion"]


@admin.register(Event)
class EventAdmin(ReadOnlyAdmin[Event]):
    list_display = [
        "title",
        "game_key",
        "format",
        "size",
        "status",
        "tickets",
        "places",
        "starts_at",
        "creator",
    ]
    list_select_related = ["creator"]
    list_filter = ["status", "format"]
    search_fields = ["title"]
    ordering = ["-starts_at"]
    exclude = ["entry_key"]
    inlines = [TournamentInline]
    actions = ["cancel", "stop_repeating", "remove_description"]

    def has_cancel_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("tournaments.change_event")

    @admin.action(description=_("Cancel, and refund every fee"), permissions=["cancel"])
    def cancel(self, request: HttpRequest, events: QuerySet[Event]) -> HttpResponse | None:
        return self.act_on_each(
            request,
            events,
            lambda event: intervening.cancel(event_id=event.pk, staff=player_of(request), now=timezone.now()),
            question=_("Cancel these events? Their fees go back, but a tour’s finished tournaments stand."),
            done=_("Cancelled."),
        )

    @admin.action(description=_("Stop repeating"), permissions=["cancel"])
    def stop_repeating(self, request: HttpRequest, events: QuerySet[Event]) -> HttpResponse | None:
        return self.act_on_each(
            request,
            events,
            lambda event: repeating.stop(event_id=event.pk),
            question=_("Stop repeating these events? The editions that are planned stand."),
            done=_("Stopped."),
        )

    @admin.action(description=_("Remove the description and the banner"), permissions=["cancel"])
    def remove_description(self, request: HttpRequest, events: QuerySet[Event]) -> HttpResponse | None:
        return self.act_on_each(
            request,
            events,
            lambda event: intervening.remove_description(event_id=event.pk),
            question=_("Remove the descriptions and banners of these events?"),
            done=_("Removed."),
        )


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
    def disqualify(self, request: HttpRequest, subscriptions: QuerySet[Subscription]) -> HttpResponse | None:
        return self.act_on_each(
            request,
            subscriptions,
            lambda each: intervening.disqualify(
                event_id=each.event_id, player=each.player, staff=player_of(request), now=timezone.now()
            ),
            question=_("Disqualify these players? The fees of their matches stay in the pot."),
            done=_("Disqualified."),
        )
