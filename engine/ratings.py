"""Rating over staked matches, by openskill's Plackett-Luce model (Weng and Lin, 2011)."""

from collections.abc import Sequence

from django.db.models import IntegerField, OuterRef, Subquery
from django.db.models.functions import Cast, Coalesce, Round
from openskill.models import PlackettLuce

from core import locks
from engine.models import POINTS_PER_MU, Rating
from players.models import Player

_model = PlackettLuce()


def points_of(player: Player, game_key: str) -> int:
    return (player.ratings.filter(game_key=game_key).first() or Rating()).points


def mu_of(player_field: str, game_key: str) -> Coalesce:
    """For a query: the estimated skill of the player in that field."""
    own = Rating.objects.filter(player=OuterRef(player_field), game_key=game_key)
    return Coalesce(Subquery(own.values("mu")), float(Rating().mu))


def points_for(player_field: str, game_key: str) -> Cast:
    return Cast(Round(mu_of(player_field, game_key) * POINTS_PER_MU), IntegerField())


def rate(game_key: str, player_ids: Sequence[int], places: Sequence[int]) -> Sequence[int | None]:
    """Count a match, and return each player's new points."""
    if len(player_ids) < 2:
        return [None]
    locks.take_players(*player_ids)
    known = {each.player_id: each for each in Rating.objects.filter(player__in=player_ids, game_key=game_key)}
    before = [known.get(pk) or Rating(player_id=pk) for pk in player_ids]
    rated = _model.rate([[_model.rating(each.mu, each.sigma)] for each in before], ranks=list(places))
    after = [
        Rating(player_id=pk, game_key=game_key, mu=new.mu, sigma=new.sigma)
        for pk, (new,) in zip(player_ids, rated, strict=True)
    ]
    Rating.objects.bulk_create(
        after, update_conflicts=True, update_fields=["mu", "sigma"], unique_fields=["player", "game_key"]
    )
    return [each.points for each in after]
