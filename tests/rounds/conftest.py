from tests.arcade.conftest import _same_games_each_time, arcade, arcade_on_chain  # noqa: F401
from tests.tournaments.conftest import arena  # noqa: F401
