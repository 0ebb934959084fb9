import pytest
from django.db import IntegrityError, connection, transaction
from django.utils import timezone

from core.refusals import Refusal
from tests.contracts.economy import KEYS
from tests.wallet.pots import POT, at_once, claimable, lose, on_chain, stake, win
from wallet.amounts import UNIT
from wallet.bridge import settling
from wallet.ledger import books, staking
from wallet.ledger.books import TICKET_SUPPLY, LedgerError, Name, Posting
from wallet.models import Account, Batch, Kind, Outgoing, Reason, Reward, Stake, Transfer

pytestmark = [pytest.mark.django_db, pytest.mark.postgresql]
committing = pytest.mark.django_db(transaction=True)

ONE, OTHER = Name(Kind.TICKETS, "one"), Name(Kind.TICKETS, "other")


@transaction.atomic
def post(key, source, target, units):
    books.post(Posting(key, source, target, units, Reason.BOUGHT), now=timezone.now())


@pytest.fixture
def five_each():
    post("one", TICKET_SUPPLY, ONE, 5)
    post("other", TICKET_SUPPLY, OTHER, 5)


def balances():
    return [books.balance(name) for name in (ONE, OTHER, TICKET_SUPPLY)]


def insert(units, key="by hand", target="other"):
    source, target = (Account.objects.get(address=address) for address in ("one", target))
    Transfer.objects.create(key=key, source=source, target=target, units=units, created_at=timezone.now())


def test_the_database_applies_a_transfer_to_both_balances(five_each):
    insert(5)
    assert balances() == [0, 10, -10]


@pytest.mark.parametrize(
    "attempt",
    [
        pytest.param(lambda: insert(6), id="an overdraft"),
        pytest.param(lambda: insert(-1), id="a negative amount"),
        pytest.param(lambda: insert(1, key=""), id="no key"),
        pytest.param(lambda: insert(1, key="one"), id="a used key"),
        pytest.param(lambda: insert(1, target="one"), id="one side"),
        pytest.param(lambda: Transfer.objects.update(units=1), id="changing a transfer"),
        pytest.param(lambda: Transfer.objects.all().delete(), id="deleting a transfer"),
        pytest.param(lambda: Account.objects.filter(address="one").update(address="x"), id="a new owner"),
        pytest.param(lambda: Account.objects.filter(address="one").update(balance=-1), id="a debt"),
    ],
)
def test_the_database_itself_refuses(five_each, attempt):
    with pytest.raises(IntegrityError), transaction.atomic():
        attempt()
    assert (balances(), Transfer.objects.count()) == ([5, 5, -10], 2)


@committing
def test_the_ledger_cannot_be_emptied_in_one_statement(five_each):
    statement = {"sqlite": "DELETE FROM", "postgresql": "TRUNCATE"}[connection.vendor]
    with pytest.raises(IntegrityError, match="never changed"), connection.cursor() as cursor:
        cursor.execute(f"{statement} wallet_transfer")


def test_a_repeated_key_books_once_and_cannot_mean_something_else(five_each):
    for _ in range(2):
        post("gift", ONE, OTHER, 4)
    with pytest.raises(LedgerError, match="booked before"):
        post("gift", ONE, OTHER, 1)
    assert balances() == [1, 9, -10]


@pytest.mark.parametrize("units", [-1, 1.0, True, "1", 6])
def test_only_whole_units_that_are_there_can_be_posted(five_each, units):
    with pytest.raises(LedgerError):
        post("gift", ONE, OTHER, units)
    assert balances() == [5, 5, -10]


@committing
def test_money_does_not_move_outside_a_transaction():
    with pytest.raises(transaction.TransactionManagementError, match="inside a transaction"):
        books.post(Posting("one", TICKET_SUPPLY, ONE, 5, Reason.BOUGHT), now=timezone.now())


def test_a_stake_is_taken_once_and_closed_one_way(bank):
    player, other = bank.player(KEYS.first, 5), bank.player(KEYS.second)
    staked = stake(bank, player, 3, "seat")
    assert stake(bank, player, 3, "seat") == staked
    with pytest.raises(LedgerError, match="staked before"):
        stake(bank, other, 3, "seat")
    for _ in range(2):
        staking.close_stake(staked, spent_units=UNIT, into=POT, now=bank.clock.now)
    for spent_units in (0, 3 * UNIT):
        with pytest.raises(LedgerError), transaction.atomic():
            staking.close_stake(staked, spent_units=spent_units, into=POT, now=bank.clock.now)
    assert (bank.units(KEYS.first), books.balance(POT)) == (4 * UNIT, UNIT)


def test_awarding_a_settled_reward_again_does_not_reopen_it(bank):
    player = bank.player(tickets=5)
    lose(bank, player, 5)
    reward = win(bank, player, 2)
    bank.settle(1)
    staking.award(reward, pot=POT, now=bank.clock.now)
    bank.settle(1)
    assert claimable(bank, KEYS.first) == 2 * UNIT


@committing
def test_eight_games_at_once_cannot_stake_more_than_three_tickets(bank):
    player = bank.player(tickets=3)
    outcomes = at_once(lambda _: stake(bank, player), 8)
    assert sorted(type(each).__name__ for each in outcomes) == [Refusal.__name__] * 5 + [Stake.__name__] * 3
    assert bank.units(KEYS.first) == 0


@committing
def test_one_stake_sent_five_times_at_once_is_charged_once(bank):
    player = bank.player(tickets=5)
    assert at_once(lambda _: stake(bank, player, key="seat"), 5) == [Stake.objects.get()] * 5
    assert bank.units(KEYS.first) == 4 * UNIT


@committing
@pytest.mark.parametrize(("key", "refused"), [("the same game", 0), (None, 4)])
def test_five_claims_at_once_on_one_pot_pay_it_once(bank, key, refused):
    player = bank.player(tickets=5)
    lose(bank, player, 5)
    outcomes = at_once(lambda _: win(bank, player, 5, key), 5)
    assert [type(each) for each in outcomes if not isinstance(each, Reward)] == [LedgerError] * refused
    assert Reward.objects.get().units == bank.units(KEYS.first, Kind.REWARDS) == 5 * UNIT


@committing
def test_indexing_and_settling_three_times_at_once_credits_and_pays_once(bank):
    def both(_):
        for _ in range(2):
            bank.index()
            settling.settle(bank.deployment, now=bank.clock.now)

    player = bank.player()
    bank.economy.give_tickets(KEYS.first, 9 * UNIT)
    assert at_once(lambda _: bank.index(), 3) == [None] * 3
    assert bank.units(KEYS.first) == 9 * UNIT
    lose(bank, player, 3)
    win(bank, player, 1)
    assert at_once(both, 3) == [None] * 3
    bank.settle(1)
    assert (claimable(bank, KEYS.first), on_chain(bank, KEYS.first)) == (UNIT, 6 * UNIT)
    assert (Batch.objects.get().status, Outgoing.objects.count()) == ("released", 1)
