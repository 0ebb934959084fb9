from collections import Counter
from decimal import Decimal
from uuid import uuid4

import pytest
from pytest_django.asserts import assertContains

from engine.models import Prize
from figures import chore
from progress import store
from progress.catalogue import ITEMS
from rooms import joining
from tests.contracts.economy import KEYS
from tests.payouts.conftest import arena, ground, person, script  # noqa: F401
from tests.rooms.conftest import Hall
from wallet.amounts import UNIT
from wallet.models import Kind, Reason, Transfer

RECIPIENTS = ("Author", "Treasury", "Fund")


def units_in(rows, column):
    return int(sum(Decimal(row[column]) for row in rows) * UNIT)


def from_the_ledger(economy):
    """By who paid whom, which is not how the figures find them."""
    names, sums = dict(zip(economy.fee_takers, RECIPIENTS, strict=True)), Counter()
    for transfer in Transfer.objects.select_related("source", "target"):
        source, target = transfer.source, transfer.target
        if target.address in names and source.address in (economy.at.game, economy.at.token):
            sums[names[target.address]] += transfer.units
        elif transfer.reason == Reason.STAKED:
            sums["Tickets played"] += transfer.units
        elif (source.kind, target.kind) == (Kind.ESCROW, Kind.TICKETS):
            sums["Tickets played"] -= transfer.units
            sums["Tickets returned"] += transfer.units
    return sums


@pytest.mark.postgresql
def test_stakes_and_income_equal_the_ledgers(bank, staff, monkeypatch):
    monkeypatch.setattr(chore, "MAX_ROWS", 2)  # A fee's three transfers then lie in two steps.
    hall, economy = Hall(bank), bank.economy
    hall.finished_duel(tickets=2, wait_s=60)
    left = hall.open(creator=2, tickets=3)
    staff.count()
    bank.stay_up(seconds=1)
    joining.leave_room(room_id=left.pk, player=hall.players[2], now=bank.clock.now)
    bank.play(hall.players[2])
    bank.stay_up(seconds=60)
    bank.settle()
    economy.send(economy.game.claim(KEYS.first.address), KEYS.first)
    economy.send(economy.token.redeem(UNIT), KEYS.first)
    for address in economy.fee_takers:
        economy.donate(address, UNIT)
    bank.index()
    staff.count()

    # The chain's transfers have the time of their block, which does not follow the test's clock.
    years = {at.year for at in Transfer.objects.values_list("created_at", flat=True)}
    expected = from_the_ledger(economy)
    days = [row for year in years for row in staff.csv("days", period=year)]
    assert {column: units_in(days, column) for column in expected} == expected
    # A pot of 4 was claimed, and 1 token redeemed.
    assert [expected[name] for name in RECIPIENTS] == [100_000, 210_000, 100_000]
    assert (expected["Tickets played"], expected["Tickets returned"]) == (5 * UNIT, 3 * UNIT)
    assert [list(row.values()) for row in staff.csv("games")] == [
        ["2030-01-01", "Find it First", "2", "3", "5"]
    ]
    assertContains(staff.get(), "<dt>Tickets played</dt><dd>5</dd>")
    shown = Counter()
    for year in years:
        shown.update({str(name): units for name, units, _ in staff.get(period=year).context["income"]})
    assert shown == {name: expected[name] for name in RECIPIENTS}


def test_a_voided_win_leaves_its_game_and_stakes_counted_and_brings_no_income(ground, staff):  # noqa: F811
    ground.duel(script(), person())
    staff.count()
    before = staff.day("2030-01-01")
    ground.decide("void")
    staff.count()
    assert Prize.objects.filter(status=Prize.Status.VOID).exists()
    assert staff.day("2030-01-01") == before
    assert [before[name] for name in ("Games", "Stakes", "Author")] == ["1", "2", "0"]


def test_entry_fees_bets_and_daily_rounds_count_for_their_game(ground, staff):  # noqa: F811
    ground.arena.started(2, duration_s=60)
    ground.bet(ground.arena.rooms[0], "p1", 2)
    ground.bet(ground.arena.rooms[0], "p2", 3)
    ground.play(p1=person(12))
    ground.daily([person(9)])
    staff.count()
    rows = [(row["Game"], row["Stakes"], row["Tickets played"]) for row in staff.csv("games")]
    # Two entry fees, the losing bet of 3 and a daily ticket. The winning bet went back.
    assert rows == [("Find it First", "4", "6")]


def test_a_purchase_in_the_store_is_no_stake(arena, staff):  # noqa: F811
    item = next(each for each in ITEMS.values() if each.tickets)
    store.buy(player=arena.player(), item=item, once=uuid4(), now=arena.clock.now)
    staff.count()
    day = staff.day("2030-01-01")
    assert [day[name] for name in ("Linked a wallet", "Played a stake", "Stakes")] == ["1", "0", "0"]
