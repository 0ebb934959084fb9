from tests.arcade.conftest import _same_games_each_time  # noqa: F401
from tests.tournaments.conftest import arena  # noqa: F401
