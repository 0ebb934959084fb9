"""Rating over matches, by openskill's Plackett-Luce model (Weng and Lin, 2011)."""

from collections.abc import Iterable, Mapping, Sequence

from django.db.models import F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.db.models.lookups import In
from openskill.models import PlackettLuce

from core import locks, prepared
from engine.models import Rating
from players.models import Player

_model = PlackettLuce()


def is_rated(player: Player) -> bool:
    return not (player.is_guest or hasattr(player, "bot"))


def of_all(player_ids: Iterable[int], game_key: str, *, is_free: bool) -> dict[int, Rating]:
    """An unsaved one for each player who has none yet."""
    found = {pk: Rating(player_id=pk, game_key=game_key, is_free=is_free) for pk in player_ids}
    return found | {each.player_id: each for each in _stored(list(found), game_key, is_free)}


@prepared.objects()
def _stored(player_ids: Sequence[int], game_key: str, is_free: bool) -> QuerySet[Rating]:
    return Rating.objects.filter(In(F("player"), player_ids), game_key=game_key, is_free=is_free)


def of(player: Player, game_key: str, *, is_free: bool = False) -> Rating:
    return of_all([player.pk], game_key, is_free=is_free)[player.pk]


def beside(players: Iterable[Player], game_key: str, *, is_free: bool) -> list[Rating | None]:
    """For a list on a page. Guests and bots have none. Read the players with their `bot`."""
    players = list(players)
    found = of_all([each.pk for each in players if is_rated(each)], game_key, is_free=is_free)
    return [found.get(each.pk) for each in players]


def mu_of(player_field: str, game_key: str, *, is_free: bool) -> Coalesce:
    """For a query: the estimated skill of the player in that field."""
    own = Rating.objects.filter(player=OuterRef(player_field), game_key=game_key, is_free=is_free)
    return Coalesce(Subquery(own.values("mu")), float(Rating().mu))


def rate(game_key: str, places: Mapping[Player, int], *, is_free: bool) -> dict[int, tuple[int, int]]:
    """Count a match among those of its players who are rated. Return their new points, and the change."""
    ranks = {player.pk: place for player, place in places.items() if is_rated(player)}
    if len(ranks) < 2:
        return {}
    locks.take_players(*ranks)
    before = of_all(ranks, game_key, is_free=is_free).values()
    rated = _model.rate([[_model.rating(each.mu, each.sigma)] for each in before], ranks=list(ranks.values()))
    after = [
        Rating(
            player_id=pk, game_key=game_key, is_free=is_free, mu=new.mu, sigma=new.sigma, games=old.games + 1
        )
        for pk, old, (new,) in zip(ranks, before, rated, strict=True)
    ]
    Rating.objects.bulk_create(
        after,
        update_conflicts=True,
        update_fields=["mu", "sigma", "games"],
        unique_fields=["player", "game_key", "is_free"],
    )
    return {
        new.player_id: (new.points, new.points - old.points) for old, new in zip(before, after, strict=True)
    }
