"""A round's leaderboard, with each share as it stands."""

from dataclasses import dataclass
from itertools import zip_longest

from django.db.models import Q

from core import live
from engine.models import Prize
from rounds import rules
from rounds.models import Entry, Round
from wallet.ledger import books

SHOWN = 20


@dataclass(frozen=True)
class Line:
    rank: int | None
    entry: Entry
    units: int
    prize: Prize | None = None


@dataclass(frozen=True)
class Standings:
    round: Round
    pot_units: int
    shared_units: int
    lines: list[Line]
    own: Line | None

    @property
    def unlisted(self) -> list[Line]:
        """The viewer's line, if it is ranked below those shown."""
        return [self.own] if self.own and self.own.rank and self.own not in self.lines else []


def pot_units(day: Round) -> int:
    return day.pot_units if day.paid_at else books.balance(day.pot) + books.balance(day.takings)


def shared_units(day: Round, pot: int) -> int:
    return pot - pot * day.service_percent // 100


def of(day: Round, viewer_id: int | None) -> Standings:
    pot, leaders = pot_units(day), list(day.ranking.select_related("player")[:SHOWN])
    if day.paid_at:
        lines = _paid_lines(day, leaders)
    else:
        shares = rules.split(pot, [entry.total for entry in leaders], day.service_percent).prizes_units
        pairs = enumerate(zip_longest(leaders, shares), 1)
        lines = [Line(rank, entry, units or 0) for rank, (entry, units) in pairs]
    own = next((line for line in lines if line.entry.player_id == viewer_id), None)
    if own is None and viewer_id and (entry := day.entries.filter(player=viewer_id).first()):
        own = Line(_rank(day, entry) if entry.total else None, entry, 0)
    return Standings(day, pot, shared_units(day, pot), lines, own)


def rank_topic(player_id: int | None) -> str:
    """Only the round's page listens to it, so a player who is overtaken elsewhere fetches nothing."""
    return f"rank.{player_id}"


def tell_overtaken(entry: Entry, score: int) -> None:
    """`entry` has just gained `score`. Only the leaders are told, since a play may pass hundreds."""
    for player_id, total in entry.round.ranking.values_list("player", "total")[: SHOWN + 1]:
        if entry.total - score <= total < entry.total:
            live.publish(rank_topic(player_id))


def podium(day: Round) -> list[Line]:
    lines = _paid_lines(day, list(day.ranking.select_related("player")[:SHOWN]))
    return [line for line in lines if line.rank][:3]


def _paid_lines(day: Round, leaders: list[Entry]) -> list[Line]:
    """A voided player keeps their line, without a rank."""
    prizes, lines, rank = list(Prize.objects.filter(contest=day.contest)), [], 0
    for entry in leaders:
        own = [prize for prize in prizes if prize.player_id == entry.player_id]
        is_void = any(prize.status == Prize.Status.VOID for prize in own)
        rank += not is_void
        units = sum(prize.units for prize in own if prize.status != Prize.Status.VOID)
        lines.append(Line(None if is_void else rank, entry, units, own[0] if own else None))
    return lines


def _rank(day: Round, entry: Entry) -> int:
    ahead = Q(total__gt=entry.total) | Q(total=entry.total, reached_at__lt=entry.reached_at)
    return day.ranking.filter(ahead).count() + 1
