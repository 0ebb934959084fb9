"""What other apps may ask about tournaments."""

from django.db.models import QuerySet

from players.models import Player
from tournaments.models import Match, Tournament

LATE_ROUNDS = 3


def late_matches() -> QuerySet[Match]:
    """Those of each tournament's last three rounds that have a room. A replay changes `match.room`."""
    return Match.objects.filter(rounds_after__lt=LATE_ROUNDS, room__isnull=False)


def entrants(tournament: Tournament) -> QuerySet[Player]:
    """Also those who are out or disqualified."""
    return Player.objects.filter(subscriptions__event=tournament.event_id)
