"""Tables for `--demo` and `fif simulate`."""

from datetime import datetime
from functools import partial

from engine import entropy
from engine.bots import hiring
from engine.bots.world import ROUNDS, World
from engine.models import Strength
from game.potato import hosting
from game.potato.models import MAX_PLAYERS, ChainTable, Table
from rooms import bots, joining
from rooms.demo import COMPANY_AFTER
from wallet.bridge import indexer, settling


def keep_a_table_open(now: datetime) -> None:
    waiting = Table.objects.filter(status=Table.Status.OPEN, is_private=False)
    bots.call_to_rooms(
        waiting.filter(bots_wanted="", opens_at__lte=now - COMPANY_AFTER), Strength.EASY, now=now
    )
    if not waiting.filter(creator__bot__isnull=False).exists():
        (bot,) = hiring.hire(1, Strength.EASY, 0, now=now)
        table = hosting.host(
            table_id=entropy.new_id(),
            player=bot,
            tickets=1,
            minting_s=120,
            is_on_chain=hosting.has_chain(),
            now=now,
        )
        bots.call_to_rooms(waiting.filter(pk=table.pk), Strength.EASY, now=now)


def simulate(world: World, count: int) -> None:
    """The first table is on the chain. A player who is left over waits in vain."""
    world.each_tick.append(partial(_send_errands, world))
    players, chance = world.players(count, tickets=6 * ROUNDS), world.chance
    for _ in range(ROUNDS):
        for group in world.groups(players, chance.randint(2, max(2, min(count, MAX_PLAYERS)))):
            table_id, price, hands = entropy.new_id(), chance.randint(1, 2), chance.randint(1, 3)
            hosting.host(
                table_id=table_id,
                player=group[0],
                tickets=price,
                hands=hands,
                minting_s=30,
                is_on_chain=not Table.objects.exists(),
                now=world.now,
            )
            for player in group:
                joining.join_room(
                    room_id=table_id, player=player, player_bytes=chance.randbytes(16), now=world.now
                )
        world.run_until(lambda: not Table.objects.filter(ended_at=None).exists())
    world.run_until(lambda: not ChainTable.objects.exclude(due_at=None).exists())


def _send_errands(world: World) -> None:
    if ChainTable.objects.filter(due_at__lte=world.now).exists():
        indexer.catch_up(world.deployment, now=world.now)
        settling.settle(world.deployment, now=world.now)
