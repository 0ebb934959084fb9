"""Exporting one's data, and closing the account."""

import json
from base64 import b64encode

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.apps import apps
from django.core import serializers
from django.test import Client
from django.utils import timezone

from core.refusals import Refusal
from game.models import Picture
from players import avatars
from progress import chores, closing, exporting
from progress.models import Band, Standing
from rooms.models import Block
from tests.contracts.economy import KEYS
from tests.factories import PASSWORD, PlayerFactory
from wallet.amounts import UNIT
from wallet.models import Transfer


def everything_stored():
    models = [model for model in apps.get_models() if model is not Picture]  # One of those is of an otter.
    return "".join(serializers.serialize("json", model._base_manager.all()) for model in models)


@pytest.mark.postgresql
def test_the_export_has_games_moves_and_money_but_no_secret_and_nobody_elses_rows(bank):
    player, other = bank.player(tickets=3), bank.player(KEYS.second, tickets=1)
    bank.play(other)
    bank.play(player, finds=2)
    chores.catch_up(timezone.now())
    live = bank.start(player)
    Block.objects.create(player=other, blocked=player)
    own_block = Block.objects.create(player=player, blocked=other)
    Authenticator.objects.create(user=player, type="totp", data={"secret": "TOTPSECRET"})
    avatars.store(player, b"pixels")

    text = "".join(exporting.as_json(player, now=bank.clock.now))
    data = json.loads(text)
    assert data["players.player"][0]["email"] == player.email
    assert data["players.avatar"][0]["image"] == b64encode(b"pixels").decode()
    assert [move["kind"] for move in data["engine.loggedmove"]] == ["drop", "drop", "quit", "close"]
    assert [block["id"] for block in data["rooms.block"]] == [own_block.pk]
    assert {"bought", "staked", "won"} <= {each["reason"] for each in data["wallet.transfer"]}
    assert {
        "game.entry",
        "engine.prize",
        "progress.stats",
        "wallet.stake",
        "mfa.authenticator",
    } <= data.keys()
    secrets = [b64encode(each).decode() for each in (live.game.secret, live.game.seed)]
    for hidden in [*secrets, player.password, "TOTPSECRET", other.email, KEYS.second.address]:
        assert hidden not in text


@pytest.mark.postgresql
def test_the_export_is_the_same_in_small_pieces(player, clock, monkeypatch):
    for _ in range(5):
        Block.objects.create(player=player, blocked=PlayerFactory())
    whole = "".join(exporting.as_json(player, now=clock.now))
    monkeypatch.setattr(exporting, "ROWS_AT_ONCE", 2)
    pieces = list(exporting.as_json(player, now=clock.now))
    assert ("".join(pieces), len(json.loads(whole)["rooms.block"])) == (whole, 5)
    assert [count for piece in pieces if (count := piece.count("blocked_id"))] == [2, 2, 1]


def test_the_download_needs_the_password_again(client, player, clock):
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    response = client.get("/accounts/data/export.json")
    assert (response.streaming, response["Content-Type"]) == (True, "application/json")
    assert json.loads(response.getvalue())["players.player"][0]["username"] == "otter"
    clock.move(hours=1)
    for path in ("/accounts/data/export.json", "/accounts/data/"):
        assert client.get(path).url.startswith("/accounts/reauthenticate/")
        assert Client().get(path).url.startswith("/accounts/login/")


@pytest.mark.postgresql
def test_closing_waits_for_stakes_and_rewards_and_leaves_the_ledger_whole(bank, clock):
    bank.play(bank.player(KEYS.second, tickets=1))
    player = bank.player(tickets=3)
    run = bank.start(player)
    with pytest.raises(Refusal, match="at stake"):
        closing.close_account(player, now=clock.now)
    for kind in ("find", "find", "quit"):
        bank.stay_up(seconds=2)
        bank.move(run, kind)
    bank.judge()
    with pytest.raises(Refusal, match="on its way"):
        closing.close_account(player, now=clock.now)
    bank.settle()
    ledger = list(Transfer.objects.order_by("pk").values())
    closing.close_account(player, now=clock.now)
    chores.catch_up(timezone.now())
    assert list(Transfer.objects.order_by("pk").values()) == ledger
    assert not Standing.objects.filter(player=player).exists()
    bank.player()
    assert bank.units(KEYS.first) == 2 * UNIT


def test_a_closed_account_leaves_no_name_and_frees_it(client, games, player):
    EmailAddress.objects.get_or_create(user=player, email=player.email)
    avatars.store(player, b"pixels")
    games.result(player, finds=9)
    games.count()
    client.post("/solo/")
    elsewhere = Client()
    elsewhere.force_login(player)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    assert "not your name" in client.post("/accounts/data/", {"name": "heron"}).text
    assert "otter" in everything_stored()

    assert client.post("/accounts/data/", {"name": " Otter "}).url == "/"
    games.count()
    assert "otter" not in everything_stored()
    assert (player.results.count(), Band.objects.filter(players__gt=0).count()) == (2, 0)
    assert not elsewhere.get("/").context["user"].is_authenticated
    client.post("/accounts/signup/", {"username": "otter", "email": player.email, "password1": PASSWORD})
    assert client.get("/players/otter/").context["stats"].games == 0


def test_staff_cannot_close_their_own_account(db, clock):
    with pytest.raises(Refusal, match="staff"):
        closing.close_account(PlayerFactory(is_staff=True), now=clock.now)
