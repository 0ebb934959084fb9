from arcade.daily.models import Entry, Play, Round
from arcade.settings import ArcadeSettings

__all__ = ["ArcadeSettings", "Entry", "Play", "Round"]
