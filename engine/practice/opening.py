from datetime import datetime

from django.conf import settings
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from core import locks, prepared, rates
from core.refusals import Refusal
from engine.capacity import check_room_for_a_game
from engine.games import GameType
from engine.models import Game, Mode, Run
from engine.outages import heartbeat
from engine.owners import Owner
from engine.practice.closing import close_run
from engine.rules import Terms
from engine.runs.starting import create_run


class OtherGameRunning(Exception):
    def __init__(self, run: Run) -> None:
        self.run = run


def unfinished_runs(owner: Owner) -> QuerySet[Run]:
    return owner.runs.filter(game__mode=Mode.SOLO, is_sealed=False).select_related("game")


def unfinished_run(owner: Owner, game_type: GameType) -> Run | None:
    if owner.player:
        return prepared.first(_unfinished_of_player(owner.player.pk, game_type.key))
    return unfinished_runs(owner).filter(game__game_key=game_type.key).first() if owner.guest else None


@prepared.objects("game")
def _unfinished_of_player(player_id: int, game_key: str) -> QuerySet[Run]:
    runs = Run.objects.filter(player=player_id, is_sealed=False)
    return runs.filter(game__mode=Mode.SOLO, game__game_key=game_key).order_by("pk")[:1]


@locks.atomic
def open_run(
    *,
    game_type: GameType,
    owner: Owner,
    network: str,
    training: Terms | None = None,
    may_end_running: bool = False,
    now: datetime,
) -> Run:
    """The owner's running practice of this game if it has the same terms; otherwise a new one.

    `training` has terms of the player's own choice, with which a run is never ranked. A running game on other
    terms is ended if `may_end_running`, and otherwise raises OtherGameRunning.
    """
    if owner.player:
        locks.take(locks.Level.SERIES, f"practice:{owner.player.pk}")  # A double click makes one run.
    if run := unfinished_run(owner, game_type):
        same_terms = (
            run.game.is_training == bool(training) and (training or {}).items() <= run.game.terms.items()
        )
        is_down = heartbeat.listen().is_silent(now)
        if is_down or not close_run(run_id=run.pk, now=now, abandon=may_end_running and not same_terms):
            if not same_terms:
                raise OtherGameRunning(run)
            return run
    check_new_run(owner, network)
    game = Game(game_key=game_type.key, mode=Mode.SOLO, terms=training or {}, is_training=bool(training))
    return create_run(game, owner, now=now)


def check_new_run(owner: Owner, network: str) -> None:
    check_room_for_a_game()
    # Guests are counted by network, since a new guest is only a cleared cookie away.
    if not rates.allow(
        settings.NEW_RUN_RATE, "new-run", f"player:{owner.player.pk}" if owner.player else network
    ):
        raise Refusal(
            _("That is a lot of new games in a short time. Take a breath and try again in a while.")
        )
