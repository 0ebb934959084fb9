from datetime import date, datetime, time
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from engine import games
from engine.models import Run
from engine.practice import views
from game.sprint import puzzle
from game.sprint.models import Attempt
from players import visitors
from players.preferences import zone_of


@never_cache
def today(request: HttpRequest) -> HttpResponse:
    def begin(**asker: Any) -> Run:
        return puzzle.begin(day=day_of(request), player=visitors.welcome(request), **asker)

    if request.method == "POST":
        return views.begin(request, begin)
    context = status(request)
    if attempt := context["attempt"]:
        return redirect(attempt.run)
    played = Attempt.objects.filter(puzzle=context["day"], score__isnull=False).count()
    return render(
        request, "puzzle/today.html", context | {"played": played, "game_type": games.get(puzzle.KEY)}
    )


def day_of(request: HttpRequest) -> date:
    return timezone.localdate(timezone.now(), zone_of(request))


def status(request: HttpRequest) -> dict[str, Any]:
    day, visitor = day_of(request), visitors.visitor_of(request)
    return {
        "day": day,
        "attempt": visitor and visitor.attempts.filter(puzzle=day).first(),
        "streak": puzzle.streak(visitor, day) if visitor else 0,
        "next_at": datetime.combine(day + puzzle.DAY, time.min, zone_of(request)),
    }
