"""`fif simulate --mode collection`: bots mint wizards, race for MW, and spend it in every way."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import Sum

from core.refusals import Refusal
from engine import entropy, games
from engine.bots import hiring
from engine.bots.world import World
from engine.models import Mode, Result, Strength
from players.models import Player
from race import economy, names
from race.collection import bots, market, owning, summoning, upgrading, vouchers
from race.models import Item, Wizard
from race.rules.equipment import MAX_LEVEL, MAX_STRENGTH
from rooms import joining, matching, opening
from rooms.models import Room
from wallet import mw
from wallet.amounts import UNIT
from wallet.ledger import books
from wallet.models import Reason, Transfer

DAYS, RACES_A_DAY, DUELS_A_DAY = 5, 2, 6
STEP = timedelta(seconds=19)
FLOWS = {
    "mw_earned_units": [Reason.MW_EARNED],
    "mw_spent_units": [Reason.MW_SUMMONED, Reason.MW_UPGRADED],
    "mw_traded_units": [Reason.MW_TRADED],
}


def play(world: World, count: int) -> None:
    """Meanwhile a hard bot with its first kit duels an easy one that is given the best equipment."""
    players = [hiring.create(world.chance.choice(list(Strength)), now=world.now) for _ in range(count)]
    hard, easy = (hiring.create(each, now=world.now) for each in (Strength.HARD, Strength.EASY))
    wizards = [
        bots.mint_wizard(each, world.chance.randrange(len(names.WIZARDS)), now=world.now)
        for each in (*players, hard, easy)
    ]
    wizards[-1].items.update(strength=MAX_STRENGTH, level=MAX_LEVEL)
    places = []
    for _ in range(DAYS):
        for _ in range(RACES_A_DAY):
            for player in players:
                matching.find_room(
                    player, games.get("race"), player_bytes=world.chance.randbytes(16), now=world.now
                )
            _play_out(world)
            for player, wizard in zip(players, wizards, strict=False):
                with suppress(Refusal):  # It cannot afford that.
                    _spend(world, player, wizard)
        places += [_duel(world, hard, easy) for _ in range(DUELS_A_DAY)]
        world.tick(timedelta(days=1))
    flows = {name: Transfer.objects.filter(reason__in=reasons) for name, reasons in FLOWS.items()}
    world.figures |= {
        name: each.aggregate(all=Sum("units", default=0))["all"] for name, each in flows.items()
    }
    world.figures |= {
        "mw_in_wallets_units": books.balance(mw.ON_CHAIN),
        "items": Item.objects.exclude(place=Item.Place.BURNT).count(),
        "skill_duels": len(places),
        "skill_won_percent": 100 * places.count(1) // len(places),
    }


def _play_out(world: World) -> None:
    world.run_until(lambda: not Room.objects.filter(ended_at=None).exists(), STEP)


def _duel(world: World, hard: Player, easy: Player) -> int | None:
    """Return the hard bot's place."""
    room = Room(
        id=entropy.new_id(),
        game_key="race",
        mode=Mode.DUEL,
        tickets=0,
        power_ups=True,
        duration_s=180,
        wait_s=60,
    )
    opening.open_room(room, creator=hard, now=world.now)
    joining.join_room(room_id=room.pk, player=easy, now=world.now)
    _play_out(world)
    return Result.objects.get(run__game=room.game_id, player=hard).place


def _spend(world: World, player: Player, wizard: Wizard) -> None:
    chance, address, now, installed = world.chance, wizard.owner, world.now, bots.contracts()
    worn = chance.choice([item for item in wizard.slots if item])
    if (
        offered := market.listed()
        .filter(is_spell=worn.is_spell)
        .exclude(owner=address)
        .order_by("pk")
        .first()
    ):
        new = market.buy(address=address, item_id=offered.pk, price_units=offered.price_units, now=now)
    else:
        wanted, draw = economy.SPELL if worn.is_spell else economy.BROOM, summoning.next_draw(address)
        new = summoning.summon(
            address=address, wanted=wanted, draw_id=draw.pk, player_bytes=chance.randbytes(16), now=now
        )
    if new.effect > worn.effect:
        owning.equip(address=address, token_id=wizard.token_id or 0, slot=worn.slot or 0, item_id=new.pk)
        worn, new = new, worn
    match chance.choice(["upgrade", "upgrade", "sell", "mint", "withdraw"]):
        case "upgrade":
            upgrading.upgrade(address=address, item_id=worn.pk, level=worn.level, fuel_id=new.pk, now=now)
        case "sell":
            market.offer(address=address, item_id=new.pk, price_units=chance.randint(3, 9) * UNIT)
        case "mint":
            voucher = vouchers.issue(installed, address, item_id=new.pk, now=now)
            bots.send(player, vouchers.redeeming(installed, voucher), now=now)
            if chance.random() < 0.5:
                bots.send(player, installed["items"].functions.handBack(voucher.pk), now=now)
        case "withdraw":
            voucher = vouchers.issue(installed, address, units=4 * UNIT, now=now)
            bots.send(player, vouchers.redeeming(installed, voucher), now=now)
            bots.send(player, installed["mw"].functions.deposit(UNIT), now=now)
