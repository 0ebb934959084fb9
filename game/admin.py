from game.highscore import admin as highscore
from game.pictures import admin as pictures

__all__ = ["highscore", "pictures"]
