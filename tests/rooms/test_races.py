import pytest
from eth_account import Account

from engine.models import Prize, Record
from rooms import joining, refereeing, rematch
from rooms.models import Room
from tests.wallet.pots import at_once
from wallet.amounts import UNIT

pytestmark = [pytest.mark.postgresql, pytest.mark.django_db(transaction=True)]


def test_ten_players_race_for_the_last_seat_and_one_is_charged(hall, bank):
    keys = [Account.create() for _ in range(10)]
    for key in keys:
        bank.economy.rpc("anvil_setBalance", key.address, hex(10**18))
    racers = [bank.player(key, 1) for key in keys]
    room = hall.open()
    outcomes = at_once(lambda n: joining.join_room(room_id=room.pk, player=racers[n], now=bank.clock.now), 10)
    assert [str(each) for each in outcomes if isinstance(each, Exception)] == ["That room is full."] * 9
    assert sorted(bank.units(key) for key in keys) == [0] + [UNIT] * 9


def test_a_step_called_three_times_at_once_pays_once_and_two_tabs_make_one_rematch(hall, bank):
    room, first, second = hall.duel()
    hall.move(first, "find")
    hall.move(second, "quit")
    bank.stay_up(seconds=1)
    assert at_once(lambda _: refereeing.step(room.pk, bank.clock.now), 3) == [None] * 3
    assert (Prize.objects.get().units, Record.objects.count()) == (2 * UNIT, 1)

    outcomes = at_once(
        lambda n: rematch.accept(room_id=room.pk, player=hall.players[n % 2], now=bank.clock.now), 4
    )
    assert set(outcomes) - {None} == {Room.objects.exclude(pk=room.pk).get()}
    assert hall.tickets == ["3", "3", "5"]
