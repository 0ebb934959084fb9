"""Beat my run: the deals of a finished run again, for one, against that run's scores as they came."""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from core import locks
from engine.models import Game, Mode, Run
from engine.owners import Owner
from engine.practice.closing import Practice
from engine.practice.opening import check_new_run
from engine.rules import closed_at
from engine.runs import log
from engine.runs.starting import create_run
from engine.seeds import PLAYER_BYTES


class Ghosts(Practice):
    kind = Mode.GHOST.value

    def duration_ms(self, run: Run) -> int | None:
        return limit_ms(ghost_of(run.game))


GHOSTS = Ghosts()


def finished_runs() -> QuerySet[Run]:
    return Run.objects.filter(game__record__isnull=False).select_related("game", "result", "player")


def ghost_of(game: Game) -> Run:
    assert game.ghost is not None
    return finished_runs().get(pk=game.ghost)


def limit_ms(ghost: Run) -> int | None:
    """Where its match or its time stopped the ghost, the challenger gets as long."""
    return _ended_ms(ghost) if ghost.result.ending == "closed" else None


def timeline(ghost: Run) -> list[dict[str, Any]]:
    final = closed_at(ghost.game.game_type.rules, ghost.first_state(), log.moves_of(ghost), _ended_ms(ghost))
    return [{"at_ms": each.at_ms, "score": each.score} for each in final.history()]


@locks.atomic
def challenge(ghost: Run, *, owner: Owner, network: str, now: datetime) -> Run:
    """The owner's race against this ghost that is still running, or a new one."""
    if running := owner.runs.filter(game__ghost=ghost.pk, is_sealed=False).first():
        return running
    check_new_run(owner, network)
    played = ghost.game
    added = played.seed_bytes or b"".join(
        bytes(each or bytes(PLAYER_BYTES))
        for each in played.runs.order_by("seat").values_list("player_bytes", flat=True)
    )
    same = {"game_key": played.game_key, "terms": played.terms, "secret": bytes(played.secret)}
    game = Game(mode=Mode.GHOST, is_free=True, seed_bytes=bytes(added), ghost=ghost.pk, **same)
    return create_run(game, owner, now=now)


def _ended_ms(ghost: Run) -> int:
    return ghost.game.elapsed_ms(ghost.result.ended_at)
