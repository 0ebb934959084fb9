"""Reading sign-ups, wallets and finished games. Each reader takes a first and a last id."""

from datetime import datetime

from engine.models import Record, Result
from figures.models import Measure
from figures.tallies import Batch, day_of
from players.models import Player
from wallet.models import Wallet


def read_players(first_id: int, last_id: int) -> Batch:
    """Closing an account erases when it was made, so one that is closed already is left out."""
    people = Player.objects.filter(pk__range=(first_id, last_id), guest=None, bot=None, closed_at=None)
    return Batch(sign_ups={pk: day_of(at) for pk, at in people.values_list("pk", "date_joined")})


def read_wallets(first_id: int, last_id: int) -> Batch:
    owners = Wallet.objects.filter(pk__range=(first_id, last_id)).values_list("player", flat=True)
    return Batch(steps={(player_id, Measure.FIRST_WALLET) for player_id in owners})


def read_games(first_id: int, last_id: int) -> Batch:
    """The ids are those of records. A game gets its record together with its results."""
    finished = Record.objects.filter(pk__range=(first_id, last_id)).values("game")
    results = Result.objects.filter(run__game__in=finished, player__bot=None)
    batch, endings = Batch(), dict[tuple[int, str], datetime]()
    for game_id, game_key, ended_at, player_id, guest in results.values_list(
        "run__game", "game_key", "ended_at", "player", "player__guest"
    ):
        endings[game_id, game_key] = max(ended_at, endings.get((game_id, game_key), ended_at))
        if player_id and not guest:
            batch.add_play(player_id, ended_at)
    for (_, game_key), ended_at in endings.items():
        batch.add(ended_at, Measure.GAMES, game_key=game_key)
    return batch


def read_plays_of(player_id: int) -> Batch:
    batch = Batch()
    for ended_at in Result.objects.filter(player=player_id).values_list("ended_at", flat=True).iterator():
        batch.add_play(player_id, ended_at)
    return batch
