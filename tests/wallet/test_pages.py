import csv
import re
from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from game.highscore.models import POT as HIGH_SCORE_POT
from players import limits
from rounds.models import pot_of
from tests.contracts.economy import KEYS
from tests.factories import PlayerFactory
from tests.servers import free_port
from tests.wallet.visitors import Visitor
from wallet.amounts import UNIT
from wallet.ledger import books, staking
from wallet.linking import link
from wallet.models import Kind, Reason, Reward
from wallet.pages import history
from wallet.templatetags.wallets import brief

ADDRESS = KEYS.first.address
HASH = "0x" + "12" * 32


@pytest.fixture
def player(db, client, clock):
    player = PlayerFactory()
    link(player=player, address=ADDRESS, now=clock.now)
    client.force_login(player)
    return player


def book(numbers, now):
    """Entry `n` is of `n` tickets in, `n` tokens in, or one token out."""
    tickets, tokens = (books.Name(kind, ADDRESS) for kind in (Kind.TICKETS, Kind.TOKENS))
    for n in numbers:
        sides = [
            (tokens, books.TOKEN_SUPPLY, UNIT, Reason.REDEEMED),
            (books.TICKET_SUPPLY, tickets, n * UNIT, Reason.BOUGHT),
            (books.TOKEN_SUPPLY, tokens, n * UNIT, Reason.MINTED),
        ][n % 3]
        books.post(books.Posting(f"test:{n}", *sides, HASH), now=now)


def test_wallet_leads_to_login_and_then_to_connecting(db, client):
    assertRedirects(client.get("/wallet/"), "/accounts/login/?next=/wallet/")
    client.force_login(PlayerFactory())
    assertRedirects(client.get("/wallet/?next=/help/"), "/wallet/connect/?next=%2Fhelp%2F")


def test_reward_shows_each_stage_until_it_is_claimed(open_bank):
    bank = open_bank(batch_delay_s=600)
    visitor = Visitor(bank, KEYS.first, bank.player(tickets=3))
    bank.play(visitor.player)
    bank.play(visitor.player)
    bank.play(visitor.player, finds=2)
    reward = Reward.objects.get()
    assert reward.units == 2 * UNIT

    def wallet():
        return visitor.client.get(reverse("wallet"))

    Reward.objects.update(held=True)
    assertContains(wallet(), "Held while staff look")
    Reward.objects.update(held=False, due_at=bank.clock.now + timedelta(minutes=5))
    assertContains(wallet(), "<b>1.84 tokens</b> after fees")
    assertContains(wallet(), f'data-until="{(bank.clock.now + timedelta(minutes=5)).isoformat()}"')
    bank.stay_up(minutes=5)
    assertContains(wallet(), "On its way to the chain")
    bank.economy.rpc("evm_setNextBlockTimestamp", int(bank.clock.now.timestamp()))
    bank.settle()
    assertContains(wallet(), "Yours to claim in")
    assertContains(visitor.client.post(reverse("wallet_claim")), "nothing to claim")
    bank.economy.wait(601)
    bank.settle()
    assertContains(wallet(), "Your prize is ready!")
    assertContains(wallet(), "<b>1.84 tokens</b> are yours")
    other = Visitor(bank, KEYS.second, bank.player(KEYS.second))
    assertContains(other.client.post(reverse("wallet_claim")), "nothing to claim")
    visitor.do("wallet_claim_and_buy")
    assert bank.units(KEYS.first) == 1_836_000
    assertNotContains(wallet(), "Your prize is ready")


def test_break_stops_buying_but_not_claiming_or_redeeming(bank):
    visitor = Visitor(bank, KEYS.first, bank.player(tickets=3))
    bank.play(visitor.player)
    bank.play(visitor.player)
    bank.play(visitor.player, finds=2)
    bank.settle()
    earlier = visitor.propose("wallet_buy", amount="1")
    assertContains(visitor.client.post(reverse("play_limits"), {"days": 7}), "Tick this")
    visitor.client.post(reverse("play_limits"), {"days": 7, "understood": "on"})
    assert limits.limit_of(ADDRESS).excluded_until == bank.clock.now + timedelta(days=7)
    assert "on a break" in visitor.ask(earlier)["error"]
    for action in ("wallet_buy", "wallet_claim_and_buy"):
        assertContains(visitor.client.post(reverse(action), {"amount": "1"}), "on a break")
    review = visitor.do("wallet_claim")
    assert review.plan["note"].startswith("Redeeming them later would give you 1.685448 PLAY")
    visitor.do("wallet_redeem", amount="1.836")


def test_daily_limit_falls_at_once_and_rises_after_a_day(player, client, clock):
    def save(typed):
        return client.post(reverse("play_limits"), {"tickets": typed}, follow=True)

    def in_force():
        return {
            limits.limit_of(each).daily_tickets_at(clock.now) for each in (ADDRESS, f"player:{player.pk}")
        }

    save("10")
    assertContains(save("50"), "rises to 50")
    for typed in ("many", "-1", "2.5", "9" * 30):
        assertContains(save(typed), f'value="{typed}"')
    assert in_force() == {10}
    clock.move(hours=24)
    assert in_force() == {50}
    save("3")
    assertContains(save(""), "Your limit ends on")
    assert in_force() == {3}


def test_wallet_stays_readable_with_the_node_down(open_bank, settings):
    bank = open_bank()
    visitor = Visitor(bank, KEYS.first, bank.player(tickets=7))
    operation = visitor.propose("wallet_buy", amount="1")
    visitor.transaction(operation)
    settings.CHAIN_URL = f"http://127.0.0.1:{free_port()}/secret-key"
    wallet = visitor.client.get(reverse("wallet"))
    assertContains(wallet, '<dd data-balance="tickets" title="7">7</dd>')
    buying = visitor.client.post(reverse("wallet_buy"), {"amount": "4"})
    assertContains(buying, 'value="4"')
    for page in (wallet, buying, visitor.client.get(operation.get_absolute_url())):
        assertContains(page, "The chain is not answering")
        assertNotContains(page, "127.0.0.1")
    assert "not answering" in visitor.ask(operation)["error"]


def test_poll_answers_only_when_something_has_changed(player, client, clock):
    poll = re.search(r'hx-get="(/wallet/\?seen=\w+)"', client.get("/wallet/").text)[1]
    assert client.get(poll, headers={"HX-Request": "true"}).status_code == 204
    book([1], clock.now)
    changed = client.get(poll, headers={"HX-Request": "true"})
    assertContains(changed, '<dd data-balance="tickets" title="1">1</dd>')
    assert "purse-changed" in changed["HX-Trigger"]


def test_history_pages_hold_every_entry_once_while_more_arrive(player, client, clock, settings):
    settings.EXPLORER_URL = "https://explorer.example.com"
    assertContains(client.get(reverse("wallet_history"), {"before": "x" * 30}), "Nothing yet")
    book(range(1, 41), clock.now)
    first = client.get(reverse("wallet_history"))
    assertContains(first, f"https://explorer.example.com/tx/{HASH}", count=20)
    book([41], clock.now)
    second = client.get(reverse("wallet_history"), {"before": first.context["page"].older}).context["page"]
    shown = [entry.units // UNIT for entry in first.context["page"].entries + second.entries]
    assert shown == [n if n % 3 else -1 for n in range(40, 0, -1)]
    assert second.older is None


def test_pages_take_as_many_queries_however_long_the_history(player, client, clock):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            for name in ("wallet", "wallet_history", "wallet_purse"):
                client.get(reverse(name))
        return len(captured)

    book(range(1, 4), clock.now)
    queries()
    few = queries()
    book(range(4, 60), clock.now)
    assert queries() == few


def test_export_streams_everything_and_no_formula(player, client, clock, monkeypatch):
    monkeypatch.setattr(history, "ROWS_AT_ONCE", 2)
    book(range(1, 6), clock.now)

    async def gather(response):
        return [part.decode() async for part in response.streaming_content]

    parts = async_to_sync(gather)(client.get(reverse("wallet_export")))
    rows = list(csv.reader("".join(parts).splitlines()))
    assert (len(parts), len(rows)) == (4, 6)
    assert rows[3] == ["2030-01-01T00:00:00Z", "redeemed", "tokens", "", "1", HASH, "0.082", "0.918"]
    assert not any(cell.startswith(tuple("=+-@\t")) for row in rows for cell in row)


def test_a_spanish_export_has_words_in_place_of_codes(player, client, clock):
    book(range(2, 4), clock.now)

    async def gather(response):
        return b"".join([part async for part in response.streaming_content])

    content = async_to_sync(gather)(client.get(reverse("wallet_export"), headers={"Accept-Language": "es"}))
    heading, row, _older = csv.reader(content.decode().splitlines())
    assert (heading[:2], len(heading)) == (["\ufefffecha", "concepto"], len(row))
    assert row[1:3] == ["Tokens canjeados", "Tokens"]


def test_header_shows_at_most_five_characters():
    shown = {0: "0", 999: "0", 18_360_000: "18.36", 999_999_999: "999.9", 1000 * UNIT: "1000"}
    shown |= {12_399 * UNIT: "12.3k", 100_000 * UNIT: "100k", 10**18: "1000B"}
    assert {units: brief(units) for units in shown} == shown


@pytest.mark.parametrize("units", [1, 20_000])
def test_what_rounding_left_is_not_shown_as_a_pot(bank, client, units):
    player = bank.player(tickets=1)
    for pot in (pot_of("pictures"), HIGH_SCORE_POT):
        tickets = books.Name(Kind.TICKETS, player.wallet.address)
        books.post(*staking.spending(pot.label, tickets, pot, units), now=bank.clock.now)
    for name in ("home", "daily", "highscore"):
        figures = re.findall(r"[> ](0\.0\d+)[< ]", client.get(reverse(name)).text)
        assert bool(figures) == (units > 1), figures
