from django.contrib.auth.decorators import login_required, permission_required
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from arcade.daily import plays, rounds, standings
from arcade.daily.models import Play, Round
from game.entropy import new_id
from game.stakes.forms import StakeForm
from players.actions import showing_refusal
from players.confirming import ask_first
from players.visitors import player_of
from wallet.fields import WholeField

PER_PAGE = 20


class BuyForm(StakeForm):
    tickets = WholeField(
        label=_("Tickets"),
        min_value=1,
        max_value=rounds.MOST_TICKETS,
        initial=1,
        help_text=_("Each buys ten plays."),
    )


@never_cache
def today(request: HttpRequest, number: int | None = None) -> HttpResponse:
    """A purchase is sent to the address of the round that was on the page."""
    form, now = BuyForm(request, sent=request.method == "POST" and number is not None), timezone.now()
    if number is not None:
        bought = form.attempt(
            lambda player: rounds.buy(
                number=number,
                player=player,
                tickets=form.cleaned_data["tickets"],
                once=form.cleaned_data["once"],
                now=now,
            )
        )
        if bought or not form.is_bound:
            return redirect("daily")
    context = {
        "form": form,
        "standings": standings.of(rounds.current(now=now), request.user.pk),
        "past": _past()[:3],
        "plays": _plays_of(request.user.pk)[:5] if request.user.pk else [],
    }
    return render(request, "arcade/daily/today.html", context, status=400 if form.errors else 200)


@require_POST
@login_required
def play(request: HttpRequest) -> HttpResponse:
    with showing_refusal(request):
        return redirect(plays.begin(player=player_of(request), run_id=new_id(), now=timezone.now()))
    return redirect("daily")


@require_POST
@permission_required("arcade.change_round", raise_exception=True)
def close(request: HttpRequest, number: int) -> HttpResponse:
    day = get_object_or_404(Round, number=number)
    if question := ask_first(request, rounds.CLOSE_QUESTION, [day], back=reverse("daily")):
        return question
    with showing_refusal(request):
        rounds.close_now(number=day.number, staff=player_of(request), now=timezone.now())
    return redirect("daily")


@never_cache
def one_round(request: HttpRequest, number: int) -> HttpResponse:
    day = get_object_or_404(Round.objects.defer("record_text"), number=number)
    if timezone.now() < day.closes_at:
        return redirect("daily")
    return render(request, "arcade/daily/round.html", {"standings": standings.of(day, request.user.pk)})


def record(request: HttpRequest, number: int) -> HttpResponse:
    return get_object_or_404(Round, number=number).record_file(f"daily-round-{number}")


def past_rounds(request: HttpRequest) -> HttpResponse:
    page = Paginator(_past(), PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "arcade/daily/past.html", {"past": page})


@login_required
def own_plays(request: HttpRequest) -> HttpResponse:
    page = Paginator(_plays_of(player_of(request).pk), PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "arcade/daily/plays.html", {"plays": page})


def _past() -> QuerySet[Round]:
    return Round.objects.exclude(record_hash="").defer("record_text").order_by("-number")


def _plays_of(player_id: int) -> QuerySet[Play]:
    ended = Play.objects.filter(entry__player=player_id).exclude(outcome="")
    return ended.select_related("entry", "run__result").order_by("-ended_at")
