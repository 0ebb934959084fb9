"""What only the games can tell `fif reconcile` about a database that was restored from a backup."""

from datetime import datetime

from arcade.daily.models import POT as DAILY_POT
from arcade.models import Round
from game.highscore.models import POT as HIGH_SCORE_POT
from players.refusals import Refusal
from tournaments.models import Event
from wallet.bridge.reconciling import Restore
from wallet.models import Reward


def _paid_again(last_batch_at: datetime) -> list[Reward]:
    """The open rewards of contests that the lost site had paid by the time of its last batch."""
    if event := Event.objects.filter(starts_at__lt=last_batch_at, ended_at=None).first():
        raise Refusal(f"“{event}” was played on after the backup. Cancel it in the admin, then go on.")
    closed = Round.objects.filter(closes_at__lt=last_batch_at).defer("record_text")
    if unpaid := closed.filter(paid_at=None).first():
        raise Refusal(f"{unpaid} of the Daily Round is still being counted. Go on in a minute.")
    pages = [each.get_absolute_url() for each in closed.filter(paid_at__gt=last_batch_at)]
    return list(Reward.objects.filter(prize__page__in=pages, unsettled_units__gt=0))


RESTORE = Restore(pots=[HIGH_SCORE_POT, DAILY_POT], paid_again=_paid_again)
