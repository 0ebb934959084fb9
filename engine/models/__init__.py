from engine.models.bots import Bot, Strength
from engine.models.games import (
    LONE_MODES,
    MATCH_MODES,
    MILLISECOND,
    Game,
    LoggedMove,
    Mode,
    OfAGame,
    Record,
    Result,
    Run,
)
from engine.models.leases import Lease
from engine.models.outages import Heartbeat, Outage
from engine.models.stakes import (
    POINTS_PER_MU,
    Engagement,
    Entrant,
    OfAContest,
    PaidGame,
    Payout,
    Prize,
    Rating,
)

__all__ = [
    "LONE_MODES",
    "MATCH_MODES",
    "MILLISECOND",
    "POINTS_PER_MU",
    "Bot",
    "Engagement",
    "Entrant",
    "Game",
    "Heartbeat",
    "Lease",
    "LoggedMove",
    "Mode",
    "OfAContest",
    "OfAGame",
    "Outage",
    "PaidGame",
    "Payout",
    "Prize",
    "Rating",
    "Record",
    "Result",
    "Run",
    "Strength",
]
