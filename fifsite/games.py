"""The games of this site. A setting, kept apart because `fif verify` reads no other.

Each line is a package with a `plugin.py`. The first is the game of the pages that name none.
"""

from ops.packages import added_games

GAMES = [
    "game",
    "race",
    "game.sprint",
    "game.snatch",
    "game.potato",
    "arcade.merge",
    "arcade.flap",
    "arcade.rocks",
    "arcade.march",
    "arcade.rescue",
]
GAMES += added_games(GAMES)
