"""Rating over staked matches, by openskill's Plackett-Luce model (Weng and Lin, 2011)."""

from collections.abc import Sequence

from openskill.models import PlackettLuce

from game.stakes.models import Rating
from players.models import Player

_model = PlackettLuce()


def points_of(player: Player) -> int:
    return (Rating.objects.filter(player=player).first() or Rating()).points


def rate(player_ids: Sequence[int], places: Sequence[int]) -> Sequence[int | None]:
    """Count a match, and return each player's new points. The caller holds the ledger's lock."""
    if len(player_ids) < 2:
        return [None]
    known = Rating.objects.in_bulk(player_ids)
    before = [known.get(pk) or Rating(player_id=pk) for pk in player_ids]
    rated = _model.rate([[_model.rating(each.mu, each.sigma)] for each in before], ranks=list(places))
    after = [
        Rating(player_id=pk, mu=new.mu, sigma=new.sigma) for pk, (new,) in zip(player_ids, rated, strict=True)
    ]
    Rating.objects.bulk_create(
        after, update_conflicts=True, update_fields=["mu", "sigma"], unique_fields=["player"]
    )
    return [each.points for each in after]
