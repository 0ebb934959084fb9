"""During a break, and while stakes are stopped, no mode offers to stake. Each says why."""

import re
from uuid import uuid4

import pytest
from django.urls import reverse

from engine.models import Mode
from players import limits
from progress.catalogue import ITEMS
from rooms import opening
from rooms.models import Room
from tests.arcade.conftest import arcade  # noqa: F401
from tests.tournaments.conftest import arena  # noqa: F401
from wallet.models import Bridge

OFFERS = (
    "Play High Score|Pay the stake|Find an opponent|Open the table|Buy hands<|Buy plays</button|Buy it<"
    "|and join<"
)


def take_a_break(player, clock):
    limits.exclude([limits.subject_of(player)], until=clock.now.replace(year=2031))


def pause(player, clock):
    Bridge.get_solo()
    Bridge.note(paused=True)


@pytest.mark.parametrize(("bar", "why"), [(take_a_break, "on a break"), (pause, "look into a problem")])
def test_no_page_offers_a_stake(arcade, arena, client, clock, bar, why):  # noqa: F811
    player = arcade.players[1]
    pages = [reverse(name) for name in ("highscore", "duel", "multiplayer", "quick", "daily", "potato")]
    pages += [
        arcade.host().get_absolute_url(),
        reverse("store_buy", args=[next(key for key, item in ITEMS.items() if item.tickets)]),
    ]
    room = Room(id=uuid4(), mode=Mode.DUEL, tickets=1, duration_s=180, wait_s=300)
    opening.open_room(room, creator=arcade.players[2], now=clock.now)
    pages += [room.get_absolute_url(), arena.create().get_absolute_url()]
    client.force_login(player)

    def shown():
        texts = {page: client.get(page).text for page in pages}
        return {page: (bool(re.search(OFFERS, text)), why in text) for page, text in texts.items()}

    assert shown() == dict.fromkeys(pages, (True, False))
    bar(player, clock)
    assert shown() == dict.fromkeys(pages, (False, True))


def test_plays_that_were_paid_for_are_offered_during_a_stop_but_not_during_a_break(arcade, client, clock):  # noqa: F811
    arcade.buy_plays(0)
    client.force_login(arcade.players[0])
    offered = []
    for bar in (pause, take_a_break):
        bar(arcade.players[0], clock)
        offered.append(f'action="{reverse("daily_play")}"' in client.get(reverse("daily")).text)
    assert offered == [True, False]


def test_the_form_says_what_a_break_costs_before_it_starts(arena, client):  # noqa: F811
    client.force_login(arena.player())
    warning = client.get(reverse("play_limits")).text.partition("Take a break")[2].partition("understood")[0]
    assert "expire with their round" in warning
    assert "you forfeit" in warning


def test_a_break_forfeits_only_the_matches_that_the_advance_does_not_cover(arena, clock):  # noqa: F811
    arena.started(8)
    take_a_break(resting := arena.players[0], clock)
    unpaid = []
    for _ in range(3):
        unpaid.append(resting.seats.get(room__ended_at=None).is_unpaid)
        arena.play(lambda seed: int(seed == 1))
    assert unpaid == [False, False, True]
