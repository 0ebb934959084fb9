from html import unescape
from re import search

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from tests.contracts.economy import KEYS
from tests.factories import PlayerFactory
from tests.wallet.pots import win_back
from wallet.models import Account, Batch, Bridge, Kind, Outgoing, Reward, Transfer

pytestmark = pytest.mark.django_db
MODELS = [Account, Transfer, Reward, Batch, Outgoing, Bridge]


def url(model, page="changelist", *arguments):
    return reverse(f"admin:wallet_{model._meta.model_name}_{page}", args=arguments)


def test_a_superuser_can_read_all_the_money_and_change_none(bank, admin_client):
    win_back(bank, bank.player(tickets=5), 2)
    bank.settle(1)
    for model in MODELS:
        pk = model.objects.first().pk
        assertNotContains(admin_client.get(url(model)), "delete_selected")
        assertNotContains(admin_client.get(url(model, "change", pk)), 'name="_save"')
        for page in (url(model, "add"), url(model, "change", pk), url(model, "delete", pk)):
            assert admin_client.post(page, {"post": "yes"}).status_code == 403
    assertContains(
        admin_client.get(url(Outgoing, "change", Outgoing.objects.get().pk)),
        Batch.objects.get().transaction_hash,
    )


def test_staff_without_the_permission_see_nothing(client):
    client.force_login(PlayerFactory(is_staff=True))
    assert {client.get(url(model)).status_code for model in MODELS} == {403}


def test_staff_follow_an_address_to_its_rewards_and_transfers(bank, admin_client):
    reward = win_back(bank, bank.player(KEYS.first, 5), 2)
    bank.player(KEYS.second, 1)

    def found(model, **query):
        return list(admin_client.get(url(model), query).context["cl"].result_list)

    assert found(Reward, q=KEYS.first.address.lower()) == found(Reward, q=reward.player.username) == [reward]
    accounts = found(Account, q=f" {KEYS.first.address.lower()} ")
    assert {account.address for account in accounts} == {KEYS.first.address}
    (tickets,) = (account for account in accounts if account.kind == Kind.TICKETS)
    (bought,) = found(Transfer, target__id__exact=tickets.pk)
    assert (bought.reason, found(Transfer, q=bought.key), found(Transfer, q="none")) == (
        "bought",
        [bought],
        [],
    )


@pytest.mark.postgresql
def test_the_ledger_is_paged_without_counting_or_skipping_rows(admin_client):
    source, target = Account.objects.get(kind=Kind.BACKING), Account.objects.create(kind=Kind.POT)
    Transfer.objects.bulk_create(
        Transfer(key=str(number), source=source, target=target, units=1, created_at=timezone.now())
        for number in range(250)
    )
    keys, query = [], "?"
    with CaptureQueriesContext(connection) as queries:
        while query:
            page = admin_client.get(url(Transfer) + query)
            keys += [int(transfer.key) for transfer in page.context["cl"].result_list]
            query = (older := search(r'href="([^"]*)">Older', page.text)) and unescape(older[1])
    assert keys == list(range(249, -1, -1))
    assert len(queries) < 40
    assert not [each for each in queries if search("COUNT|OFFSET", each["sql"]) and "transfer" in each["sql"]]


def test_the_status_page_shows_lag_gas_and_problems(admin_client, settings):
    assertContains(admin_client.get(url(Bridge)), "Are the timers running?")
    Bridge.note(
        head_block=120,
        confirmed_block=108,
        indexed_block=100,
        checked_at=timezone.now(),
        operator_gas_gwei=250_000_000,
    )
    page = admin_client.get(url(Bridge))
    for text in ("The bridge is running", "8 blocks, beyond 12 confirmations", "0.25 ETH"):
        assertContains(page, text)
    problems = {"halted": "A foreign batch.", "indexer_problem": "No node.", "settlement_problem": "No gas."}
    Bridge.note(**problems)
    page = admin_client.get(url(Bridge))
    assertNotContains(page, "The bridge is running")
    for text in problems.values():
        assertContains(page, text)
