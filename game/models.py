from game.bots.models import Bot
from game.highscore.models import Entry, Table
from game.outages.models import Heartbeat, Outage
from game.pictures.models import Bank, Edition, Picture
from game.runs.models import MATCH_MODES, Game, LoggedMove, Mode, Record, Result, Run
from game.stakes.models import Engagement, Prize, Rating

__all__ = [
    "MATCH_MODES",
    "Bank",
    "Bot",
    "Edition",
    "Engagement",
    "Entry",
    "Game",
    "Heartbeat",
    "LoggedMove",
    "Mode",
    "Outage",
    "Picture",
    "Prize",
    "Rating",
    "Record",
    "Result",
    "Run",
    "Table",
]
