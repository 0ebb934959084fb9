"""Says what each stake in the wallet's history was for, since the wallet itself knows no format.

A stake's key begins with its kind. A page takes at most one query for each kind, however many rows it has.
"""

from collections import defaultdict
from collections.abc import Callable

from django import template
from django.utils.translation import gettext as _

from engine import games
from engine.models import Mode
from pools.models import Bet
from progress.catalogue import ITEMS
from rooms.models import Seat
from tournaments.models import Gift, Subscription
from wallet.history import Entry

register = template.Library()


@register.filter
def with_stake_names(entries: list[Entry]) -> list[tuple[Entry, str]]:
    """Pair each entry with the name of its stake, or with "" if it has none."""
    keys_by_kind = defaultdict(list)
    for entry in entries:
        keys_by_kind[entry.stake_key.partition(":")[0]].append(entry.stake_key)
    names: dict[str, str] = {}
    for kind, keys in keys_by_kind.items():
        names |= _names(kind, keys)
    return [(entry, names.get(entry.stake_key, "")) for entry in entries]


def _names(kind: str, keys: list[str]) -> dict[str, str]:
    if look_up := LOOKUPS.get(kind):
        return look_up(keys)
    if kind == "run":
        return dict.fromkeys(keys, str(Mode.HIGH_SCORE.label))
    if kind.endswith("daily"):
        played = [each for each in games.fitting(Mode.DAILY) if kind == f"{each.prefix}daily"]
        return dict.fromkeys(keys, _join(*played[:1], Mode.DAILY.label))
    return {}


def _seats(keys: list[str]) -> dict[str, str]:
    # Whoever leaves a room or the queue before the game has no seat any more.
    left = {key: _("Quick match") if key.startswith("seeker:") else _("A room that you left") for key in keys}
    seats = Seat.objects.filter(stake__key__in=keys).select_related("stake", "room")
    return left | {seat.stake.key: _join(seat.room.game_type, seat.room) for seat in seats if seat.stake}


def _subscriptions(keys: list[str]) -> dict[str, str]:
    ids = {key: int(key.split(":")[1]) for key in keys}
    found = Subscription.objects.select_related("event").in_bulk(ids.values())
    names = {pk: _join(each.event.game_type, each.event) for pk, each in found.items()}
    return {key: names.get(pk, _("An event that you left")) for key, pk in ids.items()}


def _gifts(keys: list[str]) -> dict[str, str]:
    added = Gift.objects.filter(stake__key__in=keys).select_related("stake", "event")
    return {each.stake.key: _("A prize for %s") % each.event for each in added}


def _bets(keys: list[str]) -> dict[str, str]:
    bets = Bet.objects.filter(stake__key__in=keys).select_related("pool__room")
    return {bet.key: _("A bet on %s") % bet.pool.room for bet in bets}


def _purchases(keys: list[str]) -> dict[str, str]:
    items = {key: ITEMS.get(key.split(":")[2]) for key in keys}
    return {key: _join(_("Store"), item.name) if item else _("Store") for key, item in items.items()}


def _join(*parts: object) -> str:
    """Hot Potato is both a game and a mode, and is named once."""
    return " · ".join(dict.fromkeys(map(str, parts)))


LOOKUPS: dict[str, Callable[[list[str]], dict[str, str]]] = {
    "seat": _seats,
    "seeker": _seats,
    "subscription": _subscriptions,
    "gift": _gifts,
    "bet": _bets,
    "store": _purchases,
}
