"""From a tournament's start, round by round, to its champion. The caller holds the event's lock."""

from engine import ratings
from tournaments import history
from tournaments.models import Cause, Match, Slot, Status, Subscription, Tournament


def start(tournament: Tournament) -> None:
    """Seed by rating. Among equals, whoever subscribed first. The banned are left out, and pay nothing."""
    event = tournament.event
    entered = event.subscriptions.filter(is_disqualified=False, player__is_active=True)
    rating = ratings.mu_of("player", event.game_key, is_free=event.is_free)
    seeding = list(entered.order_by(rating.desc(), "pk").values_list("pk", flat=True))
    if len(seeding) < event.least_players:
        end(tournament, cause=Cause.TOO_FEW)
        return
    tournament.status, tournament.seeding = Status.RUNNING, seeding
    tournament.save()
    ahead = event.style.matches_ahead(len(seeding))
    for count in set(ahead.values()):
        ids = [pk for seed, pk in enumerate(seeding, 1) if ahead[seed] == count]
        Subscription.objects.filter(pk__in=ids).update(matches_left=count)
    draw_round(tournament)


def draw_round(tournament: Tournament) -> None:
    """Every match so far is done. After the final, this ends the tournament."""
    event, seeding = tournament.event, tournament.seeding
    played, barred = history.of(tournament), history.barred_seeds(tournament)
    fixtures = event.style.next_round(len(seeding), played, barred)
    if not fixtures:
        ranking = event.style.ranking(played, barred)
        tournament.champion_id = (
            seeding[ranking[0] - 1] if event.style.paid_places(played) and ranking else None
        )
        end(tournament, cause="" if tournament.champion_id else Cause.NO_CHAMPION)
        return
    matches = Match.objects.bulk_create(
        Match(
            tournament=tournament,
            round=len(played),
            number=number,
            rounds_after=fixture.rounds_after,
            group=fixture.group,
        )
        for number, fixture in enumerate(fixtures)
    )
    slots = Slot.objects.bulk_create(
        Slot(match=match, subscription_id=seeding[seed - 1], seed=seed)
        for match, fixture in zip(matches, fixtures, strict=True)
        for seed in fixture.seeds
    )
    if fixtures[0].group is None:
        out = event.subscriptions.exclude(pk__in=[slot.subscription_id for slot in slots])
        out.exclude(matches_left=0).update(matches_left=0, is_unbalanced=True)


def end(tournament: Tournament, *, cause: str) -> None:
    tournament.status, tournament.cause = Status.CANCELLED if cause else Status.FINISHED, cause
    tournament.save()
    tournament.event.subscriptions.exclude(matches_left=0).update(matches_left=0, is_unbalanced=True)
