from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from core import parts
from engine import games
from engine.stakes.forms import StakeForm
from game import rules
from game.highscore.entering import enter
from game.highscore.models import Entry
from game.highscore.table import table
from wallet.fields import WholeField


class EntryForm(StakeForm):
    field_order = ["tickets"]

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(request, **options)
        self.fields["tickets"] = WholeField(
            label=_("Tickets"),
            min_value=1,
            max_value=table().most_tickets,
            initial=1,
            help_text=_("Each is three lives. Those that you do not open come back in full."),
        )
        self.order_fields(self.field_order)


@parts.shared
@never_cache
def high_score(request: HttpRequest) -> HttpResponse:
    form = EntryForm(request)
    if run := form.attempt(
        lambda player: enter(
            player=player,
            tickets=form.cleaned_data["tickets"],
            run_id=form.cleaned_data["once"],
            now=timezone.now(),
        )
    ):
        return redirect(run)
    wins = Entry.objects.filter(outcome=Entry.Outcome.WON).select_related("run__player", "run__result")
    context = {"form": form, "game_type": games.get(rules.KEY), "wins": wins.order_by("-ended_at")[:5]}
    return render(request, "highscore/page.html", context, status=400 if form.errors else 200)


@parts.shared
@never_cache
def standing(request: HttpRequest) -> HttpResponse:
    """The record and the pot, as every board shows them."""
    return render(request, "highscore/standing.html")
