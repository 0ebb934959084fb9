from game.bots.models import Bot
from game.highscore.models import Entry, Table
from game.outages.models import Heartbeat, Outage
from game.pictures.models import Bank, Edition, Picture
from game.runs.models import MATCH_MODES, Game, LoggedMove, Mode, Record, Result, Run
from game.stakes.models import Engagement, Entrant, Payout, Prize, Rating

__all__ = [
    "MATCH_MODES",
    "Bank",
    "Bot",
    "Edition",
    "Engagement",
    "Entrant",
    "Entry",
    "Game",
    "Heartbeat",
    "LoggedMove",
    "Mode",
    "Outage",
    "Payout",
    "Picture",
    "Prize",
    "Rating",
    "Record",
    "Result",
    "Run",
    "Table",
]
