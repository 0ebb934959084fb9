"""What only the games can tell `fif reconcile` about a database that was restored from a backup.

A batch does not say which contest a payment is for. So while the lost batches hold a payment that matches
no reward, every contest that it may have come from is in doubt, and pays no more until staff answer for it.
"""

from collections.abc import Collection
from datetime import datetime
from functools import partial

from django.db.models import Min, Q

from core.refusals import Refusal
from engine import games
from engine.fairplay.models import Hold
from engine.models import Mode, Payout
from engine.stakes.payouts import HIGH_SCORE_POT
from players.models import Player
from rounds.models import Round, pot_of
from tournaments import paying
from tournaments.models import Event, Fee, Gift, Status
from wallet.amounts import format_units
from wallet.bridge.matching import MAX_CLOCK_LAG, Payment
from wallet.models import Batch, Reward, Stake
from wallet.reconciling import Restore

MAX_PAYMENTS_NAMED = 10


def restore(*, paid: Collection[str] = (), owed: Collection[str] = ()) -> Restore:
    """`paid` and `owed` are staff's answers: the keys of contests in doubt."""
    if both := set(paid) & set(owed):
        raise Refusal(f"{min(both)} cannot be both paid and owed.")
    return Restore(
        pots=[HIGH_SCORE_POT, *(pot_of(each.key) for each in games.fitting(Mode.DAILY))],
        paid_again=partial(_paid_again, set(paid), set(owed)),
    )


def _paid_again(
    paid: set[str], owed: set[str], unknown: list[Batch], unmatched: list[Payment]
) -> list[Reward]:
    """The open rewards of contests that the lost site had paid by the time of its last batch."""
    last_batch_at = unknown[-1].created_at
    rewarded = {address for batch in unknown for address, *_ in batch.rewards}
    burnt = {address for batch in unknown for address, _ in batch.burns}
    _check_events(last_batch_at, rewarded)
    _check_holds(rewarded | burnt)
    _check_stakes(burnt)
    closed = Round.objects.filter(closes_at__lt=last_batch_at)
    if unpaid := closed.filter(paid_at=None).first():
        raise Refusal(f"{unpaid} of the Daily Round is still being counted. Go on in a minute.")

    open_rewards = Reward.objects.filter(unsettled_units__gt=0)
    # These were shared out on both sites, so only their held shares can be in doubt.
    names = [each.contest for each in closed.filter(paid_at__gt=last_batch_at)]
    again = open_rewards.filter(prize__contest__in=names if unmatched else [], held=False)
    payouts = Payout.objects.filter(prizes__reward__in=open_rewards.exclude(pk__in=again))
    doubts = _payouts_in_doubt(set(payouts.values_list("pk", flat=True)), unmatched, last_batch_at)
    doubts |= _rounds_in_doubt(paid, unmatched, last_batch_at)
    if stray := (paid | owed) - doubts.keys():
        raise Refusal(f"{min(stray)} is not in doubt. Leave it out, then go on.")
    if unanswered := [text for key, text in doubts.items() if key not in paid | owed]:
        raise Refusal(
            "\n".join(
                [
                    "The lost site may have paid these contests to other players:",
                    *unanswered,
                    "If staff decided a hold in one after the backup, hold that prize if it is not held. "
                    "Decide it in the admin in the same way, then go on. For each that is still listed, add "
                    "`--paid KEY` if its pot was paid out: it then pays nothing more. Add `--owed KEY` only "
                    "if you know that the payments were for other games.",
                ]
            )
        )
    return list(open_rewards.filter(Q(pk__in=again) | Q(prize__payout__key__in=paid)))


def _payouts_in_doubt(ids: set[int], unmatched: list[Payment], last_batch_at: datetime) -> dict[str, str]:
    """Any prize that was not settled at the backup may have been held, voided and paid to the next."""
    doubts = {}
    payouts = Payout.objects.filter(pk__in=ids).annotate(won_at=Min("prizes__won_at"))
    for payout in payouts.order_by("pk"):
        if payout.won_at > last_batch_at or payout.mode == Mode.HIGH_SCORE:
            payments = unmatched  # The winner may be someone whose entry the database has lost.
        elif payout.claimable_at > last_batch_at + MAX_CLOCK_LAG:
            continue
        else:
            addresses = set(payout.entrants.values_list("address", flat=True))
            payments = [each for each in unmatched if each.address in addresses]
        if payments:
            doubts[payout.key] = _line(payout.key, f"{payout.get_mode_display()}, {payout.page}", payments)
    return doubts


def _rounds_in_doubt(paid: set[str], unmatched: list[Payment], last_batch_at: datetime) -> dict[str, str]:
    """Staff may have closed the open round early."""
    doubts = {}
    rounds = Round.objects.filter(paid_at=None, opened_at__lte=last_batch_at).exclude(entries=None)
    for each in rounds if unmatched else []:
        key = each.takings.label
        if key in paid:
            raise Refusal(f"{each} of the Daily Round is still open. Close it in the admin, then go on.")
        doubts[key] = _line(key, f"{each} of the Daily Round, if staff closed it early", unmatched)
    return doubts


def _line(key: str, contest: str, payments: list[Payment]) -> str:
    named = [
        f"{format_units(each.units)} to "
        f"{Player.objects.filter(wallet__address=each.address).first() or each.address} in batch {each.batch}"
        for each in payments[:MAX_PAYMENTS_NAMED]
    ]
    more = f", and {len(payments) - len(named)} more" if len(payments) > len(named) else ""
    return f"  {key} ({contest}): the chain paid {', '.join(named)}{more}."


def _check_events(last_batch_at: datetime, rewarded: set[str]) -> None:
    # The outage before the restore may have moved an event's start to after the last batch.
    was_moved = Q(resumes_at__isnull=False) | Q(status=Status.RUNNING)
    # In a free event, players have no address until an added prize is paid.
    may_have_won = Q(subscriptions__address__in=rewarded) | Q(gifts__isnull=False)
    has_begun = Q(starts_at__lt=last_batch_at) | (was_moved & may_have_won)
    events = Event.objects.filter(has_begun, ended_at=None).distinct()
    if event := events.filter(status__in=[Status.OPEN, Status.RUNNING]).first():
        raise Refusal(f"“{event}” was played on after the backup. Cancel it in the admin, then go on.")
    if event := next((each for each in events if not paying.is_held(each)), None):
        raise Refusal(f"“{event}” is still being paid out. Go on in a minute.")


def _check_holds(addresses: set[str]) -> None:
    """Decided only after reconciling, a held contest would spend its stakes and pay its pot a second time."""
    touched = Q(payout__entrants__address__in=addresses) | Q(payout__stakes__address__in=addresses)
    holds = Hold.objects.filter(touched, status=Hold.Status.HELD, prize=None)
    if hold := holds.first():
        raise Refusal(
            f"The hold “{hold}” may have been decided and paid after the backup. "
            "Decide it in the admin, in the same way if so, then go on."
        )


def _check_stakes(burnt: set[str]) -> None:
    """So would a game that ended only after reconciling. Events and held contests have their own checks."""
    stakes = Stake.objects.filter(spent_units=None, address__in=burnt)
    stakes = stakes.exclude(pk__in=Fee.objects.values("stake")).exclude(pk__in=Gift.objects.values("stake"))
    if stake := stakes.first():
        raise Refusal(
            f"The tickets of {stake.player} are still at stake in {stake.key}, which may have been paid "
            "after the backup. Let that game end, or end it in the admin, then go on."
        )
