from game.highscore.models import Entry, Table
from game.packs.models import Pack, PackFile
from game.pictures.models import Bank, Edition, Picture

__all__ = ["Bank", "Edition", "Entry", "Pack", "PackFile", "Picture", "Table"]
