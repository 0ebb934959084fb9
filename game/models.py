from game.highscore.models import Entry, Table
from game.outages.models import Heartbeat, Outage
from game.pictures.models import Bank, Edition, Picture
from game.runs.models import Game, LoggedMove, Mode, Record, Result, Run
from game.stakes.models import Engagement, Prize

__all__ = [
    "Bank",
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
    "Record",
    "Result",
    "Run",
    "Table",
]
