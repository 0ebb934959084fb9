"""The pages on which events are made and edited."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from core import rates
from core.refusals import Refusal
from engine import games
from engine.models import Mode
from players.visitors import player_of
from tournaments import creating, editing
from tournaments.event_form import EventForm
from tournaments.models import Event

CREATING_RATE = "30/hour"
EDITING_RATE = "20/hour"  # each edit notifies the players


@never_cache
@login_required
def create(request: HttpRequest, is_tour: bool) -> HttpResponse:
    game_type = games.get_or_404(request.GET.get("game"), Mode.TOURNAMENT)
    form = EventForm(request, is_tour=is_tour, game_key=game_type.key)
    if form.is_valid():
        event = form.event()
        event.creator = player_of(request)
        try:
            if not rates.allow(CREATING_RATE, "new-event", str(event.creator.pk)):
                raise Refusal(_("That is too many new events for one hour. Try again later."))
            return redirect(creating.create_event(event, form.starts(), now=timezone.now()))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return _page(request, form, is_tour)


@never_cache
@login_required
def edit(request: HttpRequest, event_id: UUID) -> HttpResponse:
    event, player = get_object_or_404(Event, pk=event_id), player_of(request)
    reason = editing.obstacle(event, player, timezone.now())
    if reason and (request.method != "POST" or event.creator != player):
        messages.error(request, reason)
        return redirect(event)
    form = EventForm(request, is_tour=event.is_tour, edited=event)
    if form.is_valid():
        try:
            if not rates.allow(EDITING_RATE, "edit-event", str(player.pk)):
                raise Refusal(_("That is too many edits for one hour. Try again later."))
            return redirect(editing.edit(form.event(), form.starts(), editor=player, now=timezone.now()))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return _page(request, form, event.is_tour)


@require_POST
@login_required
def quote(request: HttpRequest, is_tour: bool) -> HttpResponse:
    return render(request, "tournaments/costs.html", EventForm(request, is_tour=is_tour).quote())


def _page(request: HttpRequest, form: EventForm, is_tour: bool) -> HttpResponse:
    context = {"form": form, "is_tour": is_tour} | form.quote()
    return render(request, "tournaments/create.html", context, status=400 if form.errors else 200)
