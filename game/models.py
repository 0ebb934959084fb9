from game.highscore.models import Entry, Table
from game.pictures.models import Bank, Edition, Picture

__all__ = ["Bank", "Edition", "Entry", "Picture", "Table"]
