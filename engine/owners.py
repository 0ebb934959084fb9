"""Whom a run belongs to: a player, or a guest known by a random id in their session."""

from dataclasses import dataclass
from uuid import UUID

from django.contrib.sessions.backends.base import SessionBase
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from core import locks, prepared
from engine import contests
from engine.models import Result, Run
from players.models import Player
from players.visitors import GUEST, HAS_STAND_IN, guest_adopted, guest_id


@dataclass(frozen=True)
class Owner:
    player: Player | None = None
    guest: UUID | None = None

    @property
    def runs(self) -> QuerySet[Run]:
        if self.player:
            return Run.objects.filter(player=self.player)
        return Run.objects.filter(guest=self.guest) if self.guest else Run.objects.none()

    @property
    def results(self) -> QuerySet[Result]:
        if self.player:
            return Result.objects.filter(player=self.player)
        return Result.objects.filter(run__guest=self.guest) if self.guest else Result.objects.none()

    def run(self, run_id: UUID) -> Run | None:
        """With its game."""
        if self.player:
            return prepared.first(_run_of_player(self.player.pk, run_id))
        return self.runs.filter(pk=run_id).select_related("game").first()

    def best(self, game_key: str, mode: str) -> Result | None:
        """The highest ranked score. Of equal ones, the earliest."""
        if self.player:
            return prepared.first(_best_of_player(self.player.pk, game_key, mode))
        return next(iter(_best(self.results, game_key, mode)), None)


@prepared.objects("game")
def _run_of_player(player_id: int, run_id: UUID) -> QuerySet[Run]:
    return Run.objects.filter(player=player_id, pk=run_id)


def _best(results: QuerySet[Result], game_key: str, mode: str) -> QuerySet[Result]:
    ranked = results.filter(game_key=game_key, mode=mode, ranked=True, score__gt=0)
    return ranked.order_by("-score", "ended_at")[:1]


@prepared.objects()
def _best_of_player(player_id: int, game_key: str, mode: str) -> QuerySet[Result]:
    return _best(Result.objects.filter(player=player_id), game_key, mode)


def owner_of(user: object, session: SessionBase) -> Owner:
    if isinstance(user, Player):
        return Owner(player=user)
    return Owner(guest=UUID(session[GUEST])) if GUEST in session else Owner()


def enrol(request: HttpRequest) -> Owner:
    """The visitor as an owner, making a guest of them if they are nobody yet."""
    if not request.user.is_authenticated:
        guest_id(request)
    return owner_of(request.user, request.session)


class AdoptGuestRuns(MiddlewareMixin):
    """Once a guest has signed up or logged in, their games and best scores are the account's."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if GUEST in request.session and isinstance(request.user, Player):
            request.session.pop(HAS_STAND_IN, None)
            _adopt(UUID(request.session.pop(GUEST)), request.user)
        return response


@locks.atomic
def _adopt(guest: UUID, player: Player) -> None:
    """Each format decides which of the stand-in's seats, and so which of its runs, the account gets."""
    if stand_in := Player.objects.filter(guest=guest).first():
        guest_adopted.send(Player, stand_in=stand_in, player=player)
        stand_in.notifications.exclude(key__in=player.notifications.values("key")).update(player=player)
    # Runs first: that waits for a run being closed just now, whose result the second update then sees.
    Run.objects.filter(guest=guest, player=None).update(player=player)
    Result.objects.filter(run__guest=guest, run__player=player).update(player=player, counted=False)
    Run.objects.filter(guest=guest).update(guest=None)
    contests.figures_changed.send(Result, now=timezone.now())
