from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from core.refusals import Refusal, UsedForm
from game import rules
from game.entropy import new_secret
from game.highscore.models import Entry
from game.highscore.table import table
from game.models import Game, Mode, Run
from game.pictures.editions import staked_edition
from game.runs.starting import READY_WITHIN
from game.stakes import engagements
from players.models import Player
from wallet.amounts import UNIT
from wallet.ledger import books, staking


@transaction.atomic
def enter(*, player: Player, tickets: int, run_id: UUID, now: datetime, secret: bytes | None = None) -> Run:
    """Escrow the tickets and make the run. The form chooses `run_id`, so sending it twice charges once."""
    books.lock()
    if earlier := Run.objects.filter(pk=run_id).first():
        if earlier.player == player and earlier.game.mode == Mode.HIGH_SCORE:
            return earlier
        raise UsedForm
    engagements.engage(player, Run(id=run_id).get_absolute_url())
    terms = table()
    if not 1 <= tickets <= terms.most_tickets:
        raise Refusal(_("Assign 1 to %d tickets.") % terms.most_tickets)
    stake = staking.stake(player=player, units=tickets * UNIT, key=f"run:{run_id}", now=now)
    game = Game.objects.create(
        mode=Mode.HIGH_SCORE, edition=staked_edition(), secret=secret or new_secret(), created_at=now
    )
    run = game.runs.create(
        id=run_id, player=player, lives=tickets * rules.LIVES_PER_TICKET, due_at=now + READY_WITHIN
    )
    Entry.objects.create(
        run=run,
        stake=stake,
        tickets=tickets,
        opening_mark=terms.opening_mark,
        safe_days=terms.safe_days,
        fall_percent=terms.fall_percent,
    )
    return run
