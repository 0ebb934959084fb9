"""All of these change only under the event's lock."""

from tournaments.models.events import (
    ADVANCE_MATCHES,
    Banner,
    Cause,
    DailyHeats,
    Event,
    Format,
    Gift,
    Reminder,
    Repeats,
    Status,
    TournamentSettings,
    durations,
    game_choices,
    waits,
)
from tournaments.models.play import Draw, Fee, Match, Slot, Subscription, Tournament

__all__ = [
    "ADVANCE_MATCHES",
    "Banner",
    "Cause",
    "DailyHeats",
    "Draw",
    "Event",
    "Fee",
    "Format",
    "Gift",
    "Match",
    "Reminder",
    "Repeats",
    "Slot",
    "Status",
    "Subscription",
    "Tournament",
    "TournamentSettings",
    "durations",
    "game_choices",
    "waits",
]
