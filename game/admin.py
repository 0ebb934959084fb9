from game.highscore import admin as highscore
from game.outages import admin as outages
from game.pictures import admin as pictures

__all__ = ["highscore", "outages", "pictures"]
