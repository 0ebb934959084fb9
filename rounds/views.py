from django.contrib.auth.decorators import login_required, permission_required
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from core import parts
from engine import games, records, switches
from engine.entropy import new_id
from engine.games import GameType
from engine.models import Mode
from engine.stakes.forms import StakeForm
from players.actions import showing_refusal
from players.confirming import ask_first
from players.visitors import player_of
from rounds import days, plays, standings
from rounds.models import Play, Round, url_of
from wallet.fields import WholeField

PER_PAGE = 20


class BuyForm(StakeForm):
    tickets = WholeField(
        label=_("Tickets"),
        min_value=1,
        max_value=days.MAX_TICKETS,
        initial=1,
        help_text=_("Each buys ten plays."),
    )


@parts.shared
@never_cache
def today(request: HttpRequest, number: int | None = None, game_key: str = "") -> HttpResponse:
    """A purchase is sent to the address of the round that was on the page."""
    game_type = games.get_or_404(game_key, Mode.DAILY)
    form, now = BuyForm(request, sent=request.method == "POST" and number is not None), timezone.now()
    if number is not None:
        bought = form.attempt(
            lambda player: days.buy(
                game_key=game_type.key,
                number=number,
                player=player,
                tickets=form.cleaned_data["tickets"],
                once=form.cleaned_data["once"],
                now=now,
            )
        )
        # A page that shows a refusal asks for its parts at this address.
        if bought or not (form.is_bound or "X-Live" in request.headers):
            return redirect(url_of("daily", game_type.key))
    day = days.current(game_type.key, now=now)
    context = {
        "form": form,
        "game_type": game_type,
        "is_paid": switches.is_paid(game_type),
        "day": day,
        "standings": SimpleLazyObject(lambda: standings.of(day, request.user.pk)),
        "own_topics": f"me {standings.rank_topic(request.user.pk)}",
        "past": _past(game_type)[:3],
        "plays": _plays_of(game_type, request.user.pk)[:5] if request.user.pk else [],
    }
    return render(request, "rounds/today.html", context, status=400 if form.errors else 200)


@require_POST
@login_required
def play(request: HttpRequest, game_key: str = "") -> HttpResponse:
    game_type = games.get_or_404(game_key, Mode.DAILY)
    with showing_refusal(request):
        return redirect(
            plays.begin(
                game_key=game_type.key, player=player_of(request), run_id=new_id(), now=timezone.now()
            )
        )
    return redirect(url_of("daily", game_type.key))


@require_POST
@permission_required("rounds.change_round", raise_exception=True)
def close(request: HttpRequest, number: int, game_key: str = "") -> HttpResponse:
    game_type = games.get_or_404(game_key, Mode.DAILY)
    day = get_object_or_404(Round, game_key=game_type.key, number=number)
    if question := ask_first(request, days.CLOSE_QUESTION, [day], back=url_of("daily", game_type.key)):
        return question
    with showing_refusal(request):
        days.close_now(round_id=day.pk, staff=player_of(request), now=timezone.now())
    return redirect(url_of("daily", game_type.key))


@parts.shared
@never_cache
def one_round(request: HttpRequest, number: int, game_key: str = "") -> HttpResponse:
    game_type = games.get_or_404(game_key, Mode.DAILY)
    day = get_object_or_404(Round, game_key=game_type.key, number=number)
    if timezone.now() < day.closes_at:
        return redirect(url_of("daily", game_type.key))
    lazy = SimpleLazyObject(lambda: standings.of(day, request.user.pk))
    return render(request, "rounds/round.html", {"game_type": game_type, "day": day, "standings": lazy})


def record(request: HttpRequest, number: int, game_key: str = "") -> HttpResponse:
    game_type = games.get_or_404(game_key, Mode.DAILY)
    day = get_object_or_404(Round, game_key=game_type.key, number=number)
    return records.as_file(day.record, f"{game_type.prefix}daily-round-{number}")


@login_required
def own_plays(request: HttpRequest, game_key: str = "") -> HttpResponse:
    game_type = games.get_or_404(game_key, Mode.DAILY)
    page = Paginator(_plays_of(game_type, player_of(request).pk), PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "rounds/plays.html", {"game_type": game_type, "plays": page})


def _past(game_type: GameType) -> QuerySet[Round]:
    return Round.objects.filter(game_key=game_type.key).exclude(record=None).order_by("-number")


def _plays_of(game_type: GameType, player_id: int) -> QuerySet[Play]:
    ended = Play.objects.filter(entry__player=player_id, entry__round__game_key=game_type.key).exclude(
        outcome=""
    )
    return ended.select_related("entry__round", "run__result").order_by("-ended_at")
