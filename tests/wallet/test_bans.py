"""A banned player's money reaches their wallet, though they cannot log in."""

import pytest
from django.db import transaction

from engine.review import banning
from players.models import Player
from tests.contracts.economy import KEYS
from tests.wallet.pots import POT, claimable, lose, on_chain, stake, win, win_back
from wallet import refunds
from wallet.amounts import UNIT
from wallet.ledger import books, staking
from wallet.models import Bridge, Kind, Reason, Reward

AFTER_FEE = 918_000


@pytest.fixture
def ban(django_capture_on_commit_callbacks):
    def banned(player):
        with django_capture_on_commit_callbacks(execute=True):
            banning.ban(player, lambda: "You cheated.")

    return banned


def paid_out(bank):
    """The tokens in the first wallet, once the timers have run."""
    bank.index()
    refunds.pay_out_banned(now=bank.clock.now)
    bank.settle(4)
    return bank.units(KEYS.first, Kind.TOKENS)


def test_a_ban_pays_the_free_tickets_to_the_wallet_and_the_mail_says_so(bank, ban, mailoutbox):
    bank.player(KEYS.second, 3)
    ban(bank.player(tickets=50))
    assert (paid_out(bank), on_chain(bank, KEYS.first)) == (50 * AFTER_FEE, 0)
    assert on_chain(bank, KEYS.second) == 3 * UNIT
    (mail,) = mailoutbox
    for words in ("You cheated.", "pays 45.9 tokens", KEYS.first.address, bank.economy.at.token):
        assert words in mail.body


def test_an_account_that_was_only_made_inactive_is_paid_out_and_told(bank, mailoutbox):
    player = bank.player(tickets=10)
    Player.objects.filter(pk=player.pk).update(is_active=False)
    assert (paid_out(bank), paid_out(bank)) == (10 * AFTER_FEE, 10 * AFTER_FEE)
    (mail,) = mailoutbox
    assert (mail.to, "pays 9.18 tokens" in mail.body) == ([player.email], True)


def test_tickets_that_come_back_or_are_bought_after_the_ban_are_paid_too(bank, ban):
    player = bank.player(tickets=3)
    staked = stake(bank, player, 2)
    ban(player)
    assert paid_out(bank) == AFTER_FEE
    with transaction.atomic():
        staking.close_stake(staked, spent_units=0, into=POT, now=bank.clock.now)
    assert paid_out(bank) == 3 * AFTER_FEE
    bank.economy.give_tickets(KEYS.first, 4 * UNIT)
    assert (paid_out(bank), on_chain(bank, KEYS.first)) == (7 * AFTER_FEE, 0)


def test_rewards_are_claimed_for_a_banned_player_unless_they_are_held(bank, ban):
    player = bank.player(tickets=7)
    win_back(bank, player, 1)
    bank.settle()
    win_back(bank, player, 2)
    lose(bank, player, 4)
    win(bank, player, 4, held=True)
    ban(player)
    assert (paid_out(bank), claimable(bank, KEYS.first)) == (3 * AFTER_FEE, 0)
    Reward.objects.update(held=False)
    assert paid_out(bank) == 7 * AFTER_FEE


def test_a_reward_that_grows_after_it_was_claimed_is_claimed_again(bank, ban):
    player, other = bank.player(tickets=1), bank.player(KEYS.second, 2)
    reward = win_back(bank, player, 1)
    ban(player)
    assert paid_out(bank) == AFTER_FEE
    lose(bank, other, 2)
    with transaction.atomic():
        more = books.Posting("more", POT, books.Name(Kind.REWARDS, reward.address), 2 * UNIT, Reason.WON)
        books.post(more, now=bank.clock.now)
        Reward.objects.update(units=3 * UNIT, unsettled_units=2 * UNIT)
    assert paid_out(bank) == 3 * AFTER_FEE


def test_fractions_of_a_ticket_are_paid_once_a_day(bank, ban):
    ban(bank.player(tickets=1))
    bank.economy.give_tickets(KEYS.first, UNIT // 2)
    assert paid_out(bank) == AFTER_FEE
    bank.stay_up(days=1)
    assert paid_out(bank) == AFTER_FEE + AFTER_FEE // 2


def test_tickets_wait_while_the_ledger_is_in_doubt(bank, ban):
    player = bank.player(tickets=5)
    Bridge.note(breach="The reserve covers the tokens")
    ban(player)
    assert (paid_out(bank), bank.units(KEYS.first)) == (0, 5 * UNIT)
    Bridge.note(breach="")
    assert paid_out(bank) == 5 * AFTER_FEE
