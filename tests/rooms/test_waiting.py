"""Nobody is stuck in a room, charged without a word, or led into one that they cannot join."""

import re
from uuid import uuid4

import pytest

from core.refusals import Refusal
from engine.models import Engagement
from engine.outages.heartbeat import beat
from game.rules import KEY
from rooms import chat, quick
from rooms.models import Room
from tests.rooms.sockets import client_of, do, with_sockets

ALL_BACK = ["5", "5", "5"]


@pytest.fixture
def hall(chainless_hall):
    return chainless_hall


def page(hall, player, path="/"):
    """As a refresh gets it, without the templates that scripts fill in."""
    return client_of(hall.players[player]).get(path, headers={"X-Live": "1"}).text


def post(hall, player, path, **data):
    return client_of(hall.players[player]).post(path, data, follow=True).text


def ban(hall, player):
    hall.players[player].is_active = False
    hall.players[player].save()


def block(hall, player, other):
    chat.block(player=hall.players[player], other=hall.players[other])


class TestLeavingAFullRoom:
    @pytest.fixture
    def room(self, hall):
        room = hall.open(wait_s=3600)
        hall.join(room, 1)
        return room

    def test_after_60_seconds_the_joiner_leaves_with_everything_and_the_room_is_open_again(self, hall, room):
        address = room.get_absolute_url()
        hall.ready(room, 1)
        hall.wait(room, 59)
        assert "Leave, for free" not in page(hall, 1, address)
        assert "too late to leave" in post(hall, 1, f"{address}leave/")
        hall.wait(room, 1)
        assert "Leave, for free" in page(hall, 1, address)
        post(hall, 1, f"{address}leave/")
        assert (hall.wait(room), hall.tickets, Engagement.objects.count()) == ("open", ["4", "5", "5"], 1)
        assert "your match is waiting" not in page(hall, 0)
        hall.join(room, 2)
        assert "your match is waiting" in page(hall, 0)

    def test_the_creator_can_cancel_it_only_once_ready(self, hall, room):
        leave = f"/rooms/{room.pk}/leave/"
        hall.wait(room, 60)
        assert "Get ready" in post(hall, 0, leave)
        hall.ready(room, 0)
        post(hall, 0, leave)
        assert (hall.wait(room), hall.tickets) == ("cancelled", ALL_BACK)
        assert "Your whole stake came back" in page(hall, 1)

    def test_the_creator_gets_ready_again_for_the_next_opponent(self, hall, room):
        hall.ready(room, 0)
        hall.wait(room, 60)
        post(hall, 1, f"/rooms/{room.pk}/leave/")
        hall.join(room, 2)
        hall.ready(room, 2)
        assert hall.wait(room) == "full"

    @pytest.mark.parametrize(
        ("banned", "after"), [(0, ("cancelled", ALL_BACK)), (1, ("open", ["4", "5", "5"]))]
    )
    def test_a_ban_ends_the_creators_room_and_frees_a_joiners_seat(self, hall, room, banned, after):
        ban(hall, banned)
        assert (hall.wait(room), hall.tickets) == after


def test_a_banned_player_leaves_the_queue_unpaired(hall):
    for player in hall.players[:2]:
        quick.seek(player=player, game_key=KEY, tickets=1, now=hall.clock.now)
    ban(hall, 0)
    hall.wait()
    assert (hall.tickets, Room.objects.count()) == (["5", "4", "5"], 0)


def test_a_lapse_tells_each_player_what_came_back(hall):
    room = hall.open(wait_s=30)
    hall.join(room, 1)
    hall.ready(room, 1)
    hall.wait(room, 31)
    assert "You get 0.92 back in tickets, after a fee of 0.08." in page(hall, 0)
    assert "Your whole stake came back" in page(hall, 1)


def test_a_search_that_gives_up_says_so(hall):
    quick.seek(player=hall.players[0], game_key=KEY, tickets=1, now=hall.clock.now)
    hall.wait(seconds=180)
    assert "No opponent was found" in page(hall, 0, "/duel/quick/")


def test_the_call_counts_to_the_start_then_says_that_the_game_is_running_until_the_run_ends(hall):
    room = hall.open(size=3)
    for player in (1, 2):
        hall.join(room, player)
    first, *_ = hall.runs(room)
    (until,) = re.findall(r'Your game is starting\. <b[^>]* data-until="(.+?)"', page(hall, 0))
    assert until == "2030-01-01T00:00:05+00:00"
    hall.wait(room, 6)
    link = f'<a href="{room.get_absolute_url()}">Back to your game'
    for path in ("/", "/help/", "/wallet/"):
        shown = page(hall, 0, path)
        assert ("is running" in shown, link in shown, "is starting" in shown) == (True, True, False)
    hall.move(first, "quit")
    hall.wait(room)
    assert ("is running" in page(hall, 0), link in page(hall, 0), link in page(hall, 1)) == (
        False,
        False,
        True,
    )


@pytest.mark.django_db(transaction=True)
def test_a_socket_that_reconnects_gets_the_whole_standings(hall):
    room, first, second = hall.duel()
    hall.move(first, "quit")
    hall.move(second, "find", after_s=0)

    async def scenario(connect):
        tab = await connect(None, f"/ws/live/?topic={room.topic}")
        assert await tab.hear() == {"type": "listening"}
        news = await tab.hear()
        assert [(line["score"], line["playing"]) for line in news["standings"]] == [
            (0, False),
            (805_000, True),
        ]
        assert news["ends_at"] == "2030-01-01T00:03:05+00:00"

    with_sockets(hall.clock, scenario)


@pytest.mark.parametrize("blocker", [0, 1])
def test_a_block_holds_in_the_rooms_that_either_one_opens(hall, blocker):
    block(hall, blocker, 1 - blocker)
    room = hall.open(size=3)
    address, name = room.get_absolute_url(), hall.players[1].username
    with pytest.raises(Refusal, match="cannot join"):
        hall.join(room, 1)
    assert (address in page(hall, 1, "/multiplayer/"), address in page(hall, 2, "/multiplayer/")) == (
        False,
        True,
    )
    assert "Pay the stake" not in page(hall, 1, address)
    hall.join(room, 2)
    for sender in (0, 2):
        assert "cannot be invited" in post(hall, sender, f"{address}invite/", name=name)
    assert "invites you" not in page(hall, 1)


def test_an_invitation_is_reported_only_when_sent_and_ends_when_the_room_is_full(hall):
    room, name = hall.open(), hall.players[2].username
    address = room.get_absolute_url()
    answers = [post(hall, 0, f"{address}invite/", name=name) for _ in range(2)]
    assert [f"{name} is invited" in answer for answer in answers] == [True, False]
    assert ("invites you" in page(hall, 2), "Bring a friend" in page(hall, 0, address)) == (True, True)
    hall.join(room, 1)
    assert ("invites you" in page(hall, 2), "Bring a friend" in page(hall, 0, address)) == (False, False)


def test_a_refused_entry_does_not_claim_that_the_player_is_in_another_game(hall):
    refused = post(hall, 0, "/duel/", once=uuid4(), tickets=6, duration_s=180, wait_s=300)
    assert "need 6 and have 5" in refused
    assert ("another game" in refused, "Back to your game" in refused) == (False, False)


class TestRematchOffers:
    def offer(self, hall, room, player):
        return post(hall, player, f"/rooms/{room.pk}/rematch/")

    def test_a_withdrawn_offer_charges_nobody(self, hall):
        room = hall.finished_duel()
        assert "Withdraw the offer" in self.offer(hall, room, 0)
        post(hall, 0, f"/rooms/{room.pk}/rematch/withdraw/")
        self.offer(hall, room, 1)
        assert hall.tickets == ["4", "4", "5"]

    @pytest.mark.django_db(transaction=True)
    def test_an_offer_ends_when_its_page_is_left_and_not_when_an_earlier_page_is(self, hall):
        room = hall.finished_duel()
        client, path = client_of(hall.players[0]), f"/ws/live/?topic=offer.{room.pk}"

        async def scenario(connect):
            earlier = await connect(client, path)
            await earlier.hear()
            hall.clock.move(seconds=1)
            assert f'data-listen="offer.{room.pk}"' in await do(self.offer, hall, room, 0)
            own = await connect(client, path)
            await own.hear()
            for tab, stands in ((earlier, True), (own, False)):
                await tab.socket.disconnect(timeout=20)
                assert ("wants a rematch" in await do(page, hall, 1, room.get_absolute_url())) == stands

        with_sockets(hall.clock, scenario)

    def test_without_the_tickets_it_is_refused_at_once(self, hall):
        room = hall.finished_duel(tickets=3)
        assert "/rematch/" not in page(hall, 0, room.get_absolute_url())
        assert "need 3 and have 2" in self.offer(hall, room, 0)
        assert "wants a rematch" not in page(hall, 1, room.get_absolute_url())

    def test_an_offer_that_could_not_be_taken_up_does_not_charge_later(self, hall):
        room = hall.finished_duel()
        self.offer(hall, room, 0)
        other = hall.open(0)
        assert "cannot play again just now" in self.offer(hall, room, 1)
        post(hall, 0, f"/rooms/{other.pk}/leave/")
        self.offer(hall, room, 1)
        assert hall.tickets == ["4", "4", "5"]

    @pytest.mark.parametrize("blocker", [0, 1])
    def test_a_block_refuses_it(self, hall, blocker):
        room = hall.finished_duel()
        block(hall, blocker, 1 - blocker)
        refused = self.offer(hall, room, 0)
        assert ("is not possible" in refused, "/rematch/" in refused) == (True, False)


@pytest.mark.django_db(transaction=True)
def test_a_board_that_reconnects_after_a_long_outage_is_over_and_is_told_again_once_its_game_is_void(hall):
    room, first, _ = hall.duel()
    client = client_of(hall.players[0])
    hall.clock.move(seconds=121)
    beat(now=hall.clock.now)

    async def scenario(connect):
        board = await connect(client, f"/ws/room/{first.pk}/")
        assert (await board.hear())["status"] == "over"
        assert await do(hall.wait, room) == "void"
        assert (await board.hear())["status"] == "over"

    with_sockets(hall.clock, scenario)
