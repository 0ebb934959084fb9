from game.pictures.models import Bank, Edition, Picture
from game.runs.models import Game, LoggedMove, Mode, Result, Run

__all__ = ["Bank", "Edition", "Game", "LoggedMove", "Mode", "Picture", "Result", "Run"]
