from datetime import datetime
from uuid import UUID

from django.utils.translation import gettext as _

from core import locks
from core.refusals import Refusal, UsedForm
from engine import contests
from engine.entropy import new_secret
from engine.models import Game, Mode, Run
from engine.owners import Owner
from engine.runs.starting import create_run
from engine.stakes import engagements
from game import rules
from game.highscore.models import Entry
from game.highscore.table import table
from players.models import Player
from wallet.amounts import UNIT
from wallet.ledger import staking


@locks.atomic
def enter(*, player: Player, tickets: int, run_id: UUID, now: datetime, secret: bytes | None = None) -> Run:
    """Escrow the tickets and make the run. The form chooses `run_id`, so sending it twice charges once."""
    locks.take(locks.Level.GAME, f"run:{run_id}")
    if earlier := Run.objects.filter(pk=run_id).first():
        if earlier.player == player and earlier.game.mode == Mode.HIGH_SCORE:
            return earlier
        raise UsedForm
    engagements.engage(player, contests.name(Mode.HIGH_SCORE, rules.KEY, run_id))
    terms = table()
    if not 1 <= tickets <= terms.most_tickets:
        raise Refusal(_("Assign 1 to %d tickets.") % terms.most_tickets)
    stake = staking.stake(player=player, units=tickets * UNIT, key=f"run:{run_id}", now=now)
    game = Game(game_key=rules.KEY, mode=Mode.HIGH_SCORE, secret=secret or new_secret())
    run = create_run(game, Owner(player), run_id=run_id, tickets=tickets, now=now)
    Entry.objects.create(
        run=run,
        stake=stake,
        tickets=tickets,
        opening_mark=terms.opening_mark,
        safe_days=terms.safe_days,
        fall_percent=terms.fall_percent,
    )
    return run
