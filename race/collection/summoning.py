"""Drawing new items. As in a game, the site commits to a secret before the player adds their bytes."""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

from core import locks
from core.refusals import UsedForm
from engine import entropy, records, seeds
from race import economy
from race.collection import owning
from race.models import Draw, Item
from wallet import mw
from wallet.amounts import UNIT
from wallet.models import Reason

MODE = "summon"


def next_draw(address: str) -> Draw:
    fresh = {"id": entropy.new_id, "secret": entropy.new_secret}
    return Draw.objects.get_or_create(address=address, record=None, defaults=fresh)[0]


def forget_unused_draws() -> None:
    """At each start. After a restore, their secrets may be in records that players have seen."""
    Draw.objects.filter(record=None).delete()


@locks.atomic
def summon(*, address: str, wanted: str, draw_id: UUID, player_bytes: bytes | None, now: datetime) -> Item:
    """The form names the draw whose commitment it showed, so sending it twice charges once."""
    owning.lock()
    draw = Draw.objects.filter(pk=draw_id, address=address).first()
    if draw is None or draw.items.count() > 1:  # The latter went to a new wizard's kit.
        raise UsedForm
    if draw.record_id:
        if (earlier := draw.items.get()).is_spell != (wanted == economy.SPELL):
            raise UsedForm
        return earlier
    mw.charge(f"summon:{draw.pk}", address, mw.SUPPLY, economy.SUMMON_MW * UNIT, Reason.MW_SUMMONED, now=now)
    return use(draw, [wanted], player_bytes)[0]


def use(draw: Draw, wanted: Sequence[str], player_bytes: bytes | None) -> list[Item]:
    """The caller holds the collection's lock."""
    secret, added = bytes(draw.secret), player_bytes or bytes(seeds.PLAYER_BYTES)
    seed = seeds.game_seed(secret, [added])
    drawn = [economy.drawn(seed, number, each)._asdict() for number, each in enumerate(wanted)]
    fields = {
        "id": str(draw.pk),
        "game": "race",
        "mode": MODE,
        "commitment": seeds.commitment(secret),
        "secret": secret.hex(),
        "seed": seed.hex(),
        "players": [{"address": draw.address, "bytes": added.hex()}],
        "wanted": list(wanted),
        "result": {"items": drawn},
    }
    draw.record = records.store(fields, is_free=True)
    draw.save(update_fields=["record"])
    return [Item.objects.create(owner=draw.address, draw=draw, **traits) for traits in drawn]
