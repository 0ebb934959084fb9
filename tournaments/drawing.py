"""From a tournament's start, round by round, to its champion. The caller holds the event's lock."""

from datetime import datetime, timedelta

from django.db.models import Q

from engine import ratings
from tournaments import history
from tournaments.models import Cause, Match, Slot, Status, Subscription, Tournament
from tournaments.style import Fixture, Lineup

# An arena draws at most this often, so that enough players have gathered to find one near in rank.
WAVE = timedelta(seconds=5)


def start(tournament: Tournament, *, now: datetime) -> None:
    """Seed by rating. Among equals, whoever subscribed first. The banned are left out, and pay nothing."""
    event = tournament.event
    entered = event.subscriptions.filter(is_disqualified=False, player__is_active=True)
    rating = ratings.mu_of("player", event.game_key, is_free=event.is_free)
    seeding = list(entered.order_by(rating.desc(), "pk").values_list("pk", flat=True))
    if len(seeding) < event.least_players and not event.style.is_timed:
        end(tournament, cause=Cause.TOO_FEW)
        return
    tournament.status, tournament.seeding = Status.RUNNING, seeding
    if event.style.is_timed:
        tournament.pairs_until = now + timedelta(seconds=event.arena_s)
        tournament.outages_counted_at = now
    tournament.save()
    ahead = event.style.matches_ahead(len(seeding))
    for count in set(ahead.values()):
        ids = [pk for seed, pk in enumerate(seeding, 1) if ahead[seed] == count]
        Subscription.objects.filter(pk__in=ids).update(matches_left=count)
    if event.style.is_timed:
        pair_waiting(tournament, now=now)
    else:
        _draw_round(tournament, now)


def go_on_if_idle(tournament: Tournament, *, up_at: datetime, now: datetime) -> bool:
    """If every match so far is done, draw the next round or end the tournament. Return True if so."""
    if tournament.pairs_until and up_at < tournament.pairs_until:
        return False
    if tournament.matches.exclude(state=Match.State.DONE).exists():
        return False
    if tournament.pairs_until:
        _crown(tournament)
    else:
        _draw_round(tournament, now)
    return True


def next_wave_at(tournament: Tournament) -> datetime:
    last = tournament.draws.values_list("drawn_at", flat=True).last()
    return last + WAVE if last else tournament.starts_at


def pair_waiting(tournament: Tournament, *, now: datetime) -> bool:
    """In an arena. Return True if a match was drawn."""
    if tournament.pairs_until is None or not next_wave_at(tournament) <= now < tournament.pairs_until:
        return False
    if len((lineup := _lineup(tournament)).free) < 2:
        return False
    played = history.of(tournament)
    if fixtures := tournament.event.style.next_round(lineup, played):
        _store(tournament, len(played), lineup, fixtures, now)
    return bool(fixtures)


def end(tournament: Tournament, *, cause: str) -> None:
    tournament.status, tournament.cause = Status.CANCELLED if cause else Status.FINISHED, cause
    tournament.save()
    tournament.event.subscriptions.exclude(matches_left=0).update(matches_left=0, is_unbalanced=True)


def _draw_round(tournament: Tournament, now: datetime) -> None:
    event, played, lineup = tournament.event, history.of(tournament), _lineup(tournament)
    fixtures = event.style.next_round(lineup, played)
    slots = _store(tournament, len(played), lineup, fixtures, now)
    if not fixtures:
        _crown(tournament)
    elif fixtures[0].group is None:
        out = event.subscriptions.exclude(pk__in=[slot.subscription_id for slot in slots])
        out.exclude(matches_left=0).update(matches_left=0, is_unbalanced=True)


def _lineup(tournament: Tournament) -> Lineup:
    event, away = tournament.event, Q(is_disqualified=True)
    if event.style.has_table:
        away |= Q(is_paused=True) | Q(player__is_active=False)
    going = Slot.objects.filter(match__tournament=tournament).exclude(match__state=Match.State.DONE)
    busy = dict(going.values_list("seed", "match"))
    barred = history.seeds_of(tournament, away) | busy.keys()
    return Lineup(len(tournament.seeding), barred, len(set(busy.values())))


def _store(
    tournament: Tournament, number: int, lineup: Lineup, fixtures: list[Fixture], now: datetime
) -> list[Slot]:
    tournament.draws.create(
        round=number, field=lineup.field, free=lineup.free, playing=lineup.playing, drawn_at=now
    )
    matches = Match.objects.bulk_create(
        Match(
            tournament=tournament,
            round=number,
            number=index,
            rounds_after=each.rounds_after,
            group=each.group,
        )
        for index, each in enumerate(fixtures)
    )
    return Slot.objects.bulk_create(
        Slot(match=match, subscription_id=tournament.seeding[seed - 1], seed=seed)
        for match, fixture in zip(matches, fixtures, strict=True)
        for seed in fixture.seeds
    )


def _crown(tournament: Tournament) -> None:
    event, played = tournament.event, history.of(tournament)
    if best := event.style.prize_order(played, history.barred_seeds(tournament), event.prize_shares):
        tournament.champion_id = tournament.seeding[best[0] - 1]
    end(tournament, cause="" if best else Cause.NO_CHAMPION if played else Cause.TOO_FEW)
