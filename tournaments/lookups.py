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


def has_open_event(player: Player) -> bool:
    """Return True if the player is in an event that has begun and has yet to pay all of its pots."""
    return player.subscriptions.filter(is_disqualified=False, event__ended_at=None).exists()


def is_subscribed(player: Player, page: str) -> bool:
    return any(
        event.get_absolute_url() == page for event in Event.objects.filter(subscriptions__player=player)
    )


def share_an_event(player: Player, other: Player) -> bool:
    unfinished = Event.objects.filter(status__in=[Status.OPEN, Status.RUNNING])
    return unfinished.filter(subscriptions__player=player).filter(subscriptions__player=other).exists()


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
