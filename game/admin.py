from game.highscore import admin as highscore
from game.packs import admin as packs
from game.pictures import admin as pictures

__all__ = ["highscore", "packs", "pictures"]
