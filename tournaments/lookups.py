"""What pages and other apps ask about tournaments."""

from django.db.models import QuerySet

from players.models import Player
from tournaments.models import Event, Match, Status, Tournament

LATE_ROUNDS = 3


def late_matches() -> QuerySet[Match]:
    """Those of each tournament's last three rounds that have a room. A replay changes `match.room`."""
    return Match.objects.filter(rounds_after__lt=LATE_ROUNDS, room__isnull=False)


def entrants(tournament: Tournament) -> QuerySet[Player]:
    """Also those who are out or disqualified."""
    return Player.objects.filter(subscriptions__event=tournament.event_id)


def clashing_with(event: Event, player_id: int | None) -> Tournament | None:
    """Another of the player's tournaments that may be on at the same time as one of this event's."""
    if player_id is None:
        return None
    entered = Tournament.objects.filter(
        status__in=[Status.OPEN, Status.RUNNING],
        event__subscriptions__player=player_id,
        event__subscriptions__is_disqualified=False,
    )
    planned = list(event.tournaments.all())
    for other in entered.exclude(event=event).select_related("event").order_by("starts_at"):
        if any(other.starts_at < each.ends_by and each.starts_at < other.ends_by for each in planned):
            return other
    return None
