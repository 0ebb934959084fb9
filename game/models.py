from game.highscore.models import Entry, Table
from game.outages.models import Heartbeat, Outage
from game.pictures.models import Bank, Edition, Picture
from game.runs.models import Game, LoggedMove, Mode, Record, Result, Run

__all__ = [
    "Bank",
    "Edition",
    "Entry",
    "Game",
    "Heartbeat",
    "LoggedMove",
    "Mode",
    "Outage",
    "Picture",
    "Record",
    "Result",
    "Run",
    "Table",
]
