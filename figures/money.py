"""Reading stakes and fees from the ledger's transfers."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import QuerySet

from engine import games
from engine.models import Mode
from figures.models import Measure
from figures.tallies import Batch
from pools.models import Bet
from rooms.models import Seat
from tournaments.models import Fee, Gift
from wallet.models import Binding, Extension, Kind, Reason, Stake, Transfer

# For each kind of stake, the table that holds it, and the way from there to its game.
HOLDERS: dict[str, tuple[type[Seat | Fee | Gift | Bet], str]] = {
    "seat": (Seat, "room__game_key"),
    "seeker": (Seat, "room__game_key"),
    "subscription": (Fee, "subscription__event__game_key"),
    "gift": (Gift, "event__game_key"),
    "bet": (Bet, "pool__room__game_key"),
}
PURCHASE = "store:"


def read_transfers(first_id: int, last_id: int) -> Batch:
    batch, transfers = Batch(), Transfer.objects.filter(pk__range=(first_id, last_id))
    _add_stakes(batch, transfers)
    _add_fees(batch, transfers)
    return batch


def _add_stakes(batch: Batch, transfers: QuerySet[Transfer]) -> None:
    """A stake counts when it leaves escrow, so nothing that goes back has to be subtracted later."""
    closing = transfers.filter(source__kind=Kind.ESCROW).exclude(source__label__startswith=PURCHASE)
    rows = list(closing.values_list("source__label", "reason", "units", "created_at"))
    played = [key for key, reason, *_ in rows if reason == Reason.SPENT]
    game_keys = _games_of(played)
    for key, reason, units, at in rows:
        if reason == Reason.SPENT:
            batch.add(at, Measure.STAKES, game_key=game_keys.get(key, ""))
            batch.add(at, Measure.STAKED_UNITS, units, game_keys.get(key, ""))
        elif reason == Reason.RETURNED:
            batch.add(at, Measure.RETURNED_UNITS, units)
    for player_id in Stake.objects.filter(key__in=played).values_list("player", flat=True):
        batch.steps |= {(player_id, Measure.FIRST_WALLET), (player_id, Measure.FIRST_STAKE)}


def _games_of(stake_keys: Iterable[str]) -> dict[str, str]:
    """A stake's key begins with its kind. That of a seat which was given up has no game any more."""
    by_kind, found = defaultdict[str, list[str]](list), dict[str, str]()
    for key in stake_keys:
        by_kind[key.partition(":")[0]].append(key)
    named = {f"{each.prefix}daily": each.key for each in reversed(games.fitting(Mode.DAILY))}
    named["run"] = next((each.key for each in games.fitting(Mode.HIGH_SCORE)), "")
    for kind, keys in by_kind.items():
        if kind in HOLDERS:
            model, path = HOLDERS[kind]
            found.update(model.objects.filter(stake__key__in=keys).values_list("stake__key", path))
        elif kind in named:
            found.update(dict.fromkeys(keys, named[kind]))
        elif kind.endswith("-daily"):  # of a game that has left the list
            found.update(dict.fromkeys(keys, kind.removesuffix("-daily")))
    return found


def _add_fees(batch: Batch, transfers: QuerySet[Transfer]) -> None:
    """A contract pays a fee in three logs in a row: to the author, the Treasury and the Fund.

    Only the Treasury gets nothing else from these contracts, so the other two are found beside its part.
    """
    if (binding := Binding.objects.first()) is None:
        return
    payers = {binding.addresses["game"], binding.addresses["token"]}
    for addresses in Extension.objects.values_list("addresses", flat=True):
        payers.update(addresses.values())
    moved = transfers.filter(key__startswith="log:", target__kind=Kind.TOKENS)
    beside: dict[str, Measure] = {}
    for key, units, at, payer in moved.filter(target__address=binding.addresses["treasury"]).values_list(
        "key", "units", "created_at", "source__address"
    ):
        if payer in payers:
            batch.add(at, Measure.TREASURY, units)
            beside |= {_log_beside(key, -1): Measure.AUTHOR, _log_beside(key, 1): Measure.FUND}
    for key, units, at in Transfer.objects.filter(key__in=beside).values_list("key", "units", "created_at"):
        batch.add(at, beside[key], units)


def _log_beside(key: str, step: int) -> str:
    kind, transaction_hash, index, *epoch = key.split(":")
    return ":".join([kind, transaction_hash, str(int(index) + step), *epoch])
