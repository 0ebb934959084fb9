from datetime import timedelta

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from core import live
from players import limits
from wallet import linking
from wallet.fields import WholeField
from wallet.ledger.staking import played_units
from wallet.pages.requests import player_of

BREAKS_DAYS = {
    1: _("24 hours"),
    7: _("7 days"),
    30: _("30 days"),
    183: _("6 months"),
    365: _("1 year"),
    1826: _("5 years"),
}


class DailyLimitForm(forms.Form):
    tickets = WholeField(
        label=_("Most tickets in 24 hours"),
        help_text=_("Empty means no limit. A lower limit holds at once, a higher one after 24 hours."),
        required=False,
        min_value=0,
        max_value=1_000_000,
    )


class BreakForm(forms.Form):
    days = forms.TypedChoiceField(label=_("For how long?"), choices=list(BREAKS_DAYS.items()), coerce=int)
    understood = forms.BooleanField(
        label=_("I understand that a break cannot be cut short"),
        error_messages={"required": _("Tick this to start the break.")},
    )


@never_cache
@login_required
def play_limits(request: HttpRequest) -> HttpResponse:
    player, now = player_of(request), timezone.now()
    subjects = linking.limit_subjects(player)
    limit = limits.strictest(subjects, now=now)
    daily = DailyLimitForm(
        request.POST if "tickets" in request.POST else None, initial={"tickets": limit.daily_tickets}
    )
    pause = BreakForm(request.POST if "days" in request.POST else None)
    if daily.is_valid():
        limits.set_daily_limit(subjects, daily.cleaned_data["tickets"], now=now)
        messages.success(request, _("Limit saved."))
        return redirect("play_limits")
    if pause.is_valid():
        limits.exclude(subjects, until=now + timedelta(days=pause.cleaned_data["days"]))
        live.tell(player.pk)
        return redirect("play_limits")
    context = {
        "limit": limit,
        "daily": daily,
        "pause": pause,
        "played_units": played_units(now, player=player),
    }
    return render(request, "wallet/limits.html", context)
