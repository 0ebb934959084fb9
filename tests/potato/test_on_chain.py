"""Tables on the chain, through the real outbox."""

import hashlib
import json
from unittest import mock
from uuid import uuid4

import pytest
from django.urls import reverse

from core.refusals import Refusal
from engine import record_format
from engine.fairplay.models import Hold
from engine.models import Engagement, Prize, Record
from engine.review import deciding
from fifsite.games import GAMES
from game.potato import contract, hosting, pausing
from game.potato.chain import errands
from game.potato.contract import Stage
from game.potato.models import ChainTable, Table
from ops.verifying import command
from rooms import closing, joining, starting
from tests.contracts.economy import KEYS
from tests.fairplay.test_verify import changed, in_browser_code, in_python, is_accepted  # noqa: F401
from tests.potato.vrf import WORD
from wallet.extensions import installing
from wallet.models import Bridge

pytestmark = pytest.mark.postgresql

SEATED = KEYS.first, KEYS.second


@pytest.fixture
def site(vrf, arcade_on_chain, settings):
    settings.EXTENSIONS = {"potato": vrf.launcher}
    installing.bind_named(arcade_on_chain.bank.deployment)
    return arcade_on_chain


def sold(site, seats=(0, 1)):
    """A table whose sale has just ended."""
    table = site.host(is_on_chain=True)
    for seat in seats:
        joining.join_room(
            room_id=table.pk, player=site.players[seat], player_bytes=bytes([seat]) * 16, now=site.now
        )
    for seat in seats:
        starting.get_ready(room_id=table.pk, player=site.players[seat], player_bytes=None, now=site.now)
    return table


def send(site, seconds=3):
    site.wait(seconds)
    site.bank.settle(2)
    site.wait(3)


def lit(site, vrf):
    table = sold(site)
    send(site)
    vrf.answer(table.pk)
    site.wait(3)
    site.wait(5)
    return fresh(table)


def fresh(table):
    return Table.objects.get(pk=table.pk)


def assert_refunded(site, table, reason="no_word"):
    assert (fresh(table).reason, site.tickets, Engagement.objects.count()) == (reason, ["10"] * 3, 0)


def fif_verify(record, folder, *options):
    record["checksum"] = record_format.checksum(record)
    (folder / "record.json").write_text(json.dumps(record))
    return command.main([str(folder / "record.json"), *options], GAMES)


def test_a_table_is_minted_drawn_played_and_recorded(site, vrf, client, tmp_path, capsys, in_browser_code):  # noqa: F811
    table = sold(site)
    assert "Minting the hands" in client.get(table.get_absolute_url()).text
    send(site)
    page = client.get(table.get_absolute_url()).text
    assert all(text in page for text in ("Waiting for the random number", "#102", "Chainlink VRF"))
    assert table.game.secret.hex() not in page
    assert (fresh(table).game.seed, vrf.seen(table.pk).opening.commitment.hex()) == (
        None,
        table.game.commitment,
    )
    vrf.answer(table.pk)
    site.wait(3)
    site.wait(5)
    table = fresh(table)
    mixed = bytes(table.game.secret) + bytes(16) + b"\1" * 16 + WORD.to_bytes(32)
    assert bytes(table.game.seed) == hashlib.sha256(mixed).digest()
    winner = site.state(table)[1].holder
    site.throw(table, twins=False)
    site.wait(1)
    site.throw(table)
    site.burn(table)
    send(site)
    send(site)
    assert vrf.fates(101 + winner, 102 - winner) == ["Won", "Exploded"]
    assert (vrf.stats(SEATED[winner]), vrf.stats(SEATED[1 - winner])) == ([1, 1, 1, 1], [1, 0, 0, 0])
    assert (len(vrf.requests()), ChainTable.objects.get().due_at) == (1, None)
    page = client.get(table.get_absolute_url()).text
    assert all(text in page for text in ('data-fate="won"', 'data-fate="exploded"', WORD.to_bytes(32).hex()))

    record = json.loads(Record.objects.get().text)
    forged = [changed(record, ("chain", "word"), lambda word, new=new: new) for new in ("0" * 64, "", None)]
    forged += [{name: value for name, value in record.items() if name != "chain"}, record | {"chain": None}]
    for each in forged:
        each["checksum"] = record_format.checksum(each)
    for answers in (map(in_python, [record, *forged]), in_browser_code([record, *forged])):
        assert list(map(is_accepted, answers)) == [True] + [False] * len(forged)
    node = f"--node=http://{vrf.chain.host}"
    assert fif_verify(record, tmp_path, node, f"--contract={vrf.economy.at.game}") == 0
    assert "1 were played, 0 got no word, 0 were abandoned" in capsys.readouterr().out
    assert fif_verify(record, tmp_path, node, f"--contract={vrf.economy.at.fund}") == 1
    assert fif_verify(record | {"id": str(uuid4())}, tmp_path, node) == 1
    assert fif_verify(record | {"started_at": ""}, tmp_path, node) == 1


def test_a_coordinator_that_never_answers_gives_every_ticket_back(site, vrf, client):
    table = sold(site)
    send(site)
    site.wait(593)
    assert (fresh(table).phase, site.tickets) == ("drawing", ["8", "8", "10"])
    site.wait(1)
    assert_refunded(site, table)
    send(site)
    assert vrf.seen(table.pk).stage is Stage.ASKED  # By the chain's clock, the word may still come.
    vrf.economy.wait(600)
    assert vrf.answer(table.pk)
    send(site, 60)
    send(site, 60)
    assert (vrf.seen(table.pk).stage, vrf.fates(101), len(vrf.requests())) == (Stage.UNANSWERED, ["Void"], 1)
    assert "no random number came in time" in client.get(table.get_absolute_url()).text


@pytest.mark.parametrize("obstacle", ["pause", "halt", "no subscription", "no node"])
def test_a_table_that_cannot_be_opened_gives_every_ticket_back_and_is_never_minted(
    site, vrf, obstacle, settings
):
    table, url = sold(site), settings.CHAIN_URL
    if obstacle == "pause":
        vrf.chain.send(vrf.economy.game.pause(), KEYS.guardian)
    elif obstacle == "halt":
        Bridge.note(breach="The books do not add up.")
    elif obstacle == "no subscription":
        vrf.chain.send(
            vrf.coordinator.functions.removeConsumer(vrf.subscription, vrf.contract.address), KEYS.author
        )
    if obstacle == "no node":
        settings.CHAIN_URL = "unreachable"
    else:
        site.bank.settle(1)
    site.wait(600)
    assert_refunded(site, table)
    settings.CHAIN_URL = url
    Bridge.note(breach="")
    send(site, 3601)
    assert (vrf.seen(table.pk), ChainTable.objects.get().due_at) == (None, None)


def test_once_the_sale_has_ended_nobody_can_join_leave_or_be_banned_out(site, vrf):
    table = sold(site)
    for change, player in ((joining.join_room, 2), (joining.leave_room, 1), (joining.call_off, 0)):
        with pytest.raises(Refusal):
            change(room_id=table.pk, player=site.players[player], now=site.now)
    with pytest.raises(Refusal, match="not started"):
        pausing.pause(table_id=table.pk, now=site.now)
    site.players[0].is_active = False
    site.players[0].save()
    send(site)
    vrf.answer(table.pk)
    site.go_down(100)
    assert (fresh(table).phase, fresh(table).game.runs.count()) == ("final", 2)


@pytest.mark.parametrize("reason", ["staff", "outage"])
def test_a_table_that_is_stopped_after_its_word_is_refunded_and_shows_as_abandoned(
    site, vrf, admin_user, reason
):
    table = sold(site)
    send(site)
    vrf.answer(table.pk)
    if reason == "staff":
        closing.stop(room_id=table.pk, staff=admin_user, now=site.now)
    else:
        site.go_down(3600)
    send(site)
    assert_refunded(site, table, reason)
    assert (vrf.seen(table.pk).stage, vrf.stats(KEYS.first)) == (Stage.ABANDONED, [0] * 4)


def test_a_held_win_waits_for_staff_and_goes_to_whoever_is_paid(site, vrf, admin_user):
    table = lit(site, vrf)
    site.burn(table)
    survivor = site.state(table)[1].winner
    deciding.hold_prize(prize_id=Prize.objects.get().pk, staff=admin_user, now=site.now)
    send(site)
    assert vrf.seen(table.pk).stage is Stage.DRAWN
    deciding.decide(
        hold_id=Hold.objects.get().pk,
        status=Hold.Status.VOID,
        staff=admin_user,
        why="A script.",
        now=site.now,
    )
    send(site, 60)
    assert vrf.fates(101 + survivor, 102 - survivor) == ["Void", "Exploded"]
    assert [vrf.stats(SEATED[seat])[3] for seat in (survivor, 1 - survivor)] == [0, 1]


def test_a_hold_that_comes_while_the_ending_is_composed_does_not_make_it_a_win_for_nobody(
    site, vrf, admin_user
):
    table = lit(site, vrf)
    site.burn(table)
    read_table = contract.read_table

    def hold_and_read(*arguments):
        deciding.hold_prize(prize_id=Prize.objects.get().pk, staff=admin_user, now=site.now)
        return read_table(*arguments)

    with mock.patch.object(contract, "read_table", hold_and_read):
        call = errands.next_call(site.bank.deployment, site.now)
    assert (call.fn_name, call.args[3]) == ("finish", site.state(table)[1].winner)


@pytest.mark.parametrize("is_outage", [False, True])
def test_a_word_that_is_read_late_starts_the_game_only_after_an_outage(site, vrf, is_outage):
    table = sold(site)
    send(site)
    site.wait(590)
    vrf.answer(table.pk)
    (site.go_down if is_outage else site.wait)(100)
    if is_outage:
        assert fresh(table).phase == "final"
    else:
        assert_refunded(site, table)


def test_after_three_tables_without_an_answer_none_is_hosted_on_the_chain_for_a_while(site):
    for _ in range(3):
        sold(site)
        send(site)
        site.wait(600)
    with pytest.raises(Refusal, match="no random numbers"):
        site.host(is_on_chain=True)
    joining.call_off(room_id=site.host().pk, player=site.players[0], now=site.now)
    site.wait(3600)
    assert site.host(is_on_chain=True).is_on_chain


def test_a_table_whose_ending_fails_holds_up_no_other(site, vrf, admin_user):
    closing.stop(room_id=sold(site).pk, staff=admin_user, now=site.now)
    second = sold(site)
    with mock.patch.object(errands, "_ending", side_effect=ValueError):
        send(site)
    assert vrf.seen(second.pk).stage is Stage.ASKED


def test_no_page_fails_or_tells_the_secret_while_a_table_is_drawn(site, client, admin_client):
    table = sold(site)
    send(site)
    client.force_login(site.players[0])
    own, room, game = table.get_absolute_url(), f"/rooms/{table.pk}/", f"/games/{table.pk}/"
    pages = ["/", "/potato/", own, room, f"{room}chat/", f"/pools/{table.pk}/", f"{game}beat/0/"]
    pages += [game + each for each in ("record.json", "replay/", "replay.json", "settlement.json")]
    pages += [reverse("admin:index"), reverse("admin:potato_table_changelist")]
    pages += [reverse(f"admin:{each}_change", args=[table.pk]) for each in ("potato_table", "rooms_room")]
    actions = [own + each for each in ("", "ready/", "leave/", "call-off/", "bots/", "again/", "pause/")]
    actions += [room + each for each in ("ready/", "rematch/", "start/", "game/", "bot/", "remove/")]
    for visitor in (client, admin_client):
        for answer in (*map(visitor.get, pages), *map(visitor.post, actions)):
            assert answer.status_code < 500
            assert table.game.secret.hex() not in answer.text
    assert fresh(table).phase == "drawing"


def test_a_reorganisation_that_changes_the_word_leaves_the_prize_and_voids_the_hands(
    site, vrf, tmp_path, caplog
):
    table = sold(site)
    send(site)
    with vrf.economy.restored():
        vrf.answer(table.pk)
        site.wait(3)
    vrf.answer(table.pk, WORD + 1)
    site.wait(5)
    site.burn(table := fresh(table))
    send(site)
    send(site)
    assert (Prize.objects.get().status, vrf.fates(101, 102)) == ("won", ["Void"] * 2)
    assert "changed a Hot Potato table's word" in caplog.text
    assert fif_verify(json.loads(Record.objects.get().text), tmp_path, f"--node=http://{vrf.chain.host}") == 1


def test_a_table_whose_seats_differ_from_the_chains_is_not_played(site, vrf):
    table = sold(site)
    send(site)
    vrf.answer(table.pk)
    table.seats.update(player_bytes=b"x" * 16)
    site.wait(3)
    assert_refunded(site, table)


def test_tables_that_are_due_together_share_a_transaction(site, vrf, admin_user):
    first = sold(site)
    send(site)
    closing.stop(room_id=first.pk, staff=admin_user, now=site.now)
    second, sent = sold(site), vrf.chain.eth.get_transaction_count(KEYS.operator.address)
    send(site)
    assert [vrf.seen(each.pk).stage for each in (first, second)] == [Stage.ABANDONED, Stage.ASKED]
    assert vrf.chain.eth.get_transaction_count(KEYS.operator.address) == sent + 1


def test_the_practice_chain_offers_it_by_default_and_says_that_it_has_a_stand_in(arcade, client):
    client.force_login(arcade.players[0])
    assert 'id="id_is_on_chain" checked' in client.get("/potato/").text
    form = {"once": uuid4(), "tickets": 1, "queued_s": 0, "minting_s": 60, "is_on_chain": "on"}
    assert "A stand-in" in client.post("/potato/", form, follow=True).text


def test_a_real_chain_without_the_contract_does_not_offer_it(arcade, settings):
    settings.CHAIN_URL = "unreachable"
    assert not hosting.has_chain()
    with pytest.raises(Refusal, match="no tables on the chain"):
        arcade.host(is_on_chain=True)


def test_whoever_waited_for_the_practice_lock_deploys_no_second_stand_in(settings, tmp_path):
    settings.CHAIN_URL, settings.DATA_DIR = "", tmp_path
    (tmp_path / "practice-chain").mkdir()
    with mock.patch.object(installing, "find", side_effect=[None, "installed"]):
        assert installing.require(None, "potato") == "installed"
