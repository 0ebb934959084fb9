from arcade.daily.models import Entry, Play, Round
from arcade.pools.models import Bet, Pool
from arcade.potato.models import Seat, Table, TableMove
from arcade.settings import ArcadeSettings

__all__ = ["ArcadeSettings", "Bet", "Entry", "Play", "Pool", "Round", "Seat", "Table", "TableMove"]
