"""What only the games can tell `fif reconcile` about a database that was restored from a backup."""

from arcade.daily.models import POT as DAILY_POT
from arcade.models import Round
from game.fairplay.models import Hold
from game.highscore.holds import may_inherit
from game.highscore.models import POT as HIGH_SCORE_POT
from game.models import Mode
from players.models import Player
from players.refusals import Refusal
from tournaments import paying
from tournaments.models import Event, Status
from wallet.bridge.reconciling import Restore
from wallet.models import Batch, Reward


def _paid_again(unknown: list[Batch]) -> list[Reward]:
    """The open rewards of contests that the lost site had paid by the time of its last batch."""
    last_batch_at = unknown[-1].created_at
    paid = {address for batch in unknown for address, *_ in batch.rewards}
    events = Event.objects.filter(starts_at__lt=last_batch_at, ended_at=None)
    if event := events.filter(status__in=[Status.OPEN, Status.RUNNING]).first():
        raise Refusal(f"“{event}” was played on after the backup. Cancel it in the admin, then go on.")
    if event := next((each for each in events if not paying.is_held(each)), None):
        raise Refusal(f"“{event}” is still being paid out. Go on in a minute.")
    closed = Round.objects.filter(closes_at__lt=last_batch_at).defer("record_text")
    if unpaid := closed.filter(paid_at=None).first():
        raise Refusal(f"{unpaid} of the Daily Round is still being counted. Go on in a minute.")
    _check_holds(unknown, paid)
    pages = [each.get_absolute_url() for each in closed.filter(paid_at__gt=last_batch_at)]
    rewards = Reward.objects.filter(prize__page__in=pages, unsettled_units__gt=0)
    # A held share that no batch has paid was held on the lost site too, and is still owed.
    return [reward for reward in rewards if not reward.held or reward.address in paid]


def _check_holds(unknown: list[Batch], paid: set[str]) -> None:
    """Decided only after reconciling, such a hold would spend its stakes and pay its pot a second time."""
    burnt = {address for batch in unknown for address, _ in batch.burns}
    for hold in Hold.objects.filter(status=Hold.Status.HELD, opened_at__lt=unknown[-1].created_at):
        if hold.payout is None:
            continue
        # The stakes of a held prize were spent before the backup, so their burns say nothing.
        addresses = paid | burnt if hold.holds_contest else paid
        heirs = Player.objects.filter(wallet__address__in=paid) if hold.mode == Mode.HIGH_SCORE else []
        if hold.payout.entrants.filter(address__in=addresses).exists() or any(
            may_inherit(player, hold.payout) for player in heirs
        ):
            raise Refusal(
                f"The hold “{hold}” may have been decided and paid after the backup. "
                "Decide it in the admin, in the same way if so, then go on."
            )


RESTORE = Restore(pots=[HIGH_SCORE_POT, DAILY_POT], paid_again=_paid_again)
