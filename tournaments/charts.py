"""Brackets, tables and standings, ready to draw. The number of queries does not depend on the field."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, groupby
from typing import Any

from django.core.cache import cache
from django.db.models import Q
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from core import prepared
from players.names import shown_name
from tournaments import double, groups, history, names, reading
from tournaments.models import Event, Format, Match, Slot, Status, Tournament
from tournaments.points import ByPoints

# A bracket opens at the round being played, or at the first that has no more matches than this.
MOST_AT_A_GLANCE = 8
KEPT_S = 60
LATEST_MATCHES = 12


@dataclass(frozen=True)
class Side:
    name: str
    player_id: int | None = None
    seed: int | None = None
    slot: Slot | None = None


@dataclass(frozen=True)
class Card:
    sides: Sequence[Side]
    match: Match | None = None

    @property
    def url(self) -> str:
        return reverse("room", args=[self.match.room_id]) if self.match and self.match.room_id else ""

    @property
    def is_live(self) -> bool:
        return self.match is not None and self.match.state == Match.State.CALLED


@dataclass(frozen=True)
class Column:
    number: int
    name: str
    cards: Sequence[Card] = field(default_factory=list)


class Chart:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament, self.style, self.field = tournament, tournament.event.format, len(tournament.seeding)
        self.group_rounds = groups.rounds(self.field) if self.style == Format.GROUPS else 0

    @cached_property
    def rounds(self) -> list[list[Match]]:
        return history.rounds_of(self.tournament)

    @cached_property
    def entrants(self) -> dict[int, Side]:
        entered = self.tournament.event.subscriptions.values_list("pk", "player__username", "player")
        known = {pk: (shown_name(name), player_id) for pk, name, player_id in entered}
        return {seed: Side(*known[pk], seed) for seed, pk in enumerate(self.tournament.seeding, 1)}

    def tabs(self, latest: Match) -> list[Column]:
        """The rounds that a page can open at. Heats and a Swiss are drawn only as they come."""
        total = latest.round + latest.rounds_after + 1
        last = latest.round + 1 if self.style in (Format.HEATS, Format.SWISS) else total
        return [
            Column(number, names.round_name(self.style, number, total - number - 1))
            for number in range(self.group_rounds, last)
        ]

    def usual_round(self, latest: Match) -> int:
        if self.style in (Format.HEATS, Format.SWISS):
            return latest.round
        glance = latest.round + latest.rounds_after + 1 - MOST_AT_A_GLANCE.bit_length()
        return max(self.group_rounds, min(latest.round, glance))

    def bracket(self, first: int) -> list[Column]:
        total, columns = self.tournament.event.style.rounds(self.field), list[Column]()
        for number in range(self.group_rounds, total):
            if number < len(self.rounds):
                cards = [self._card(match, least_sides=2) for match in self.rounds[number]]
            elif columns:
                before = [self._through(card) for card in columns[-1].cards]
                cards = [Card(pair) for pair in zip(before[::2], before[1::2], strict=True)]
            else:
                cards = [self._crossing(sides) for sides in groups.crossings(len(groups.draw(self.field)))]
            columns.append(Column(number, names.round_name(self.style, number, total - number - 1), cards))
        return columns[first - self.group_rounds :]

    def heats(self, number: int) -> list[Card]:
        return [self._card(match) for match in self.rounds[number]]

    def pairings(self, number: int) -> list[Card]:
        return [self._card(match, least_sides=2) for match in self.rounds[number]]

    def latest(self) -> list[Card]:
        """An arena's newest matches, the live ones first."""
        matches = self.tournament.matches.exclude(room=None).order_by("state", "-round", "number")
        return [self._card(match) for match in matches.prefetch_related("slots")[:LATEST_MATCHES]]

    def sides(self) -> dict[str, list[Column]]:
        """A double elimination. The winners' bracket shows what is to come, and the losers' only matches."""
        drawn = defaultdict[int | None, list[Column]](list)
        for number, matches in enumerate(self.rounds):
            for side, own in groupby(matches, lambda match: match.group):
                cards = [self._card(match, least_sides=2) for match in own]
                if side == double.LOSERS:
                    cards = [card for card in cards if all(each.seed for each in card.sides)]
                if cards:
                    drawn[side].append(Column(number, names.double_round_name(side, number), cards))
        winners = drawn[double.WINNERS]
        while len(winners[-1].cards) > 1:
            number, before = 2 * len(winners) - 1, [self._through(card) for card in winners[-1].cards]
            cards = [Card(pair) for pair in zip(before[::2], before[1::2], strict=True)]
            winners.append(Column(number, names.double_round_name(double.WINNERS, number), cards))
        finals = drawn[double.FINAL] + drawn[double.SECOND_FINAL]
        return {"winners": winners, "losers": drawn[double.LOSERS], "finals": finals}

    def points(self) -> dict[str, Any]:
        style = self.tournament.event.style
        assert isinstance(style, ByPoints)
        barred, paused = history.barred_seeds(self.tournament), set[int]()
        if self.tournament.status == Status.RUNNING:
            paused = history.seeds_of(self.tournament, Q(is_paused=True))
        lines = [
            line for line in style.table(history.of(self.tournament), self.field) if line.seed not in barred
        ]
        rows = [
            (self.entrants[line.seed], line, style.factor(line) > 1, line.seed in paused) for line in lines
        ]
        return {"rows": rows, "has_tie_break": not style.is_timed}

    def tables(self) -> list[dict[str, Any]]:
        matches = list(chain(*self.rounds[: self.group_rounds]))
        met = defaultdict(list)
        for card in map(self._card, matches):
            for side in card.sides:
                other = next((each.name for each in card.sides if each is not side), _("Bye"))
                met[side.seed].append({"card": card, "slot": side.slot, "other": other})
        played = [history.played(match.slots.all()) for match in matches]
        return [
            {
                "name": names.group_name(number),
                "rows": [(self.entrants[line.seed], line, met[line.seed]) for line in table],
            }
            for number, table in enumerate(
                groups.tables(self.field, played, history.barred_seeds(self.tournament))
            )
        ]

    def _card(self, match: Match, least_sides: int = 0) -> Card:
        slots = list(match.slots.all())
        if self.style == Format.HEATS:
            slots.sort(key=lambda slot: (slot.place is None, slot.place, -slot.lives_left, slot.seed))
        sides = [replace(self.entrants[each.seed], slot=each) for each in slots]
        return Card(sides + [Side(_("Bye"))] * (least_sides - len(sides)), match)

    def _through(self, card: Card) -> Side:
        is_done = card.match is not None and card.match.state == Match.State.DONE
        played = history.played(side.slot for side in card.sides if side.slot)
        if is_done and (through := self.tournament.event.style.through(played)):
            return self.entrants[through[0]]
        return Side(_("Bye") if is_done and self.tournament.status != Status.CANCELLED else "")

    def _crossing(self, sides: list[tuple[int, int]]) -> Card:
        labels = [_("Winner of %s"), _("Second of %s")]
        named = [Side(labels[place] % names.group_name(group)) for group, place in sides]
        return Card([*named, Side(_("Bye"))][:2])


def context(tournament: Tournament, wanted_round: str) -> dict[str, Any]:
    event, chart = tournament.event, Chart(tournament)
    if event.style.is_timed:
        return {
            "points": _drawn(event, "points", "", chart.points),
            "cards": _drawn(event, "cards", "", chart.latest),
        }
    if (latest := prepared.first(reading.latest_match(tournament.pk))) is None:
        return {}
    if event.format == Format.DOUBLE:
        return {"latest_round": latest.round, "sides": _drawn(event, "sides", "", chart.sides)}
    tabs = chart.tabs(latest)
    first = next(
        (tab.number for tab in tabs if str(tab.number + 1) == wanted_round), chart.usual_round(latest)
    )
    found: dict[str, Any] = {
        "tabs": tabs,
        "first_round": first,
        "in_groups": latest.group is not None,
        "latest_round": latest.round,
    }
    key = f"{tournament.number}:{first}"
    if event.format == Format.SWISS:
        found |= {
            "points": _drawn(event, "points", "", chart.points),
            "all_rounds": event.style.rounds(chart.field),
        }
        return found | {"cards": _drawn(event, "cards", key, lambda: chart.pairings(first))}
    if event.format == Format.HEATS:
        return found | {"heats": _drawn(event, "heats", key, lambda: chart.heats(first))}
    if event.format == Format.GROUPS:
        found["tables"] = _drawn(event, "tables", str(tournament.number), chart.tables)
    return found | {"bracket": _drawn(event, "bracket", key, lambda: chart.bracket(first))}


def standings(event: Event) -> Callable[[], SafeString]:
    return _drawn(event, "standings", "", lambda: history.tour_standings(event))


def _drawn(event: Event, name: str, key: str, parts: Callable[[], Any]) -> Callable[[], SafeString]:
    """Drawn only if a template shows it, and then once for each version of the event."""

    def draw() -> str:
        return render_to_string(f"tournaments/{name}.html", {"parts": parts(), "game_type": event.game_type})

    cache_key = f"chart:{event.pk}:{event.version}:{name}:{key}:{get_language()}"
    return lambda: mark_safe(str(cache.get_or_set(cache_key, draw, KEPT_S)))
