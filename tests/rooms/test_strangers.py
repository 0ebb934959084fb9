from uuid import uuid4

import pytest

from core.refusals import Refusal
from engine.models import Rating
from rooms import chat, joining, opening, quick
from rooms.models import Room, RoomSettings, Seeker
from tests.clock import work
from tests.tournaments.conftest import arena  # noqa: F401


@pytest.fixture
def ground(request, db):
    return request.getfixturevalue("arena")


def rated(ground, points, games=10):
    Rating.objects.create(player=(player := ground.player(100)), mu=points / 60, games=games)
    return player


def host(ground, player, **terms):
    room = Room(**{"id": uuid4(), "mode": "duel", "tickets": 1, "duration_s": 60, "wait_s": 300} | terms)
    return opening.open_room(room, creator=player, now=ground.clock.now)


def may_join(ground, room, player):
    try:
        return bool(joining.join_room(room_id=room.pk, player=player, now=ground.clock.now))
    except Refusal as refusal:
        assert ground.tickets[ground.players.index(player)] == 100, refusal  # noqa: PT017
        return False


@pytest.mark.parametrize(
    ("points", "games", "terms", "is_let_in"),
    [
        (1800, 10, {}, True),
        (1801, 10, {}, False),
        (1199, 10, {}, False),
        (2100, 5, {}, True),
        (2110, 5, {}, False),
        (2500, 10, {"is_any_rating": True}, True),
        (2500, 10, {"is_private": True}, True),
        (2500, 10, {"tickets": 0}, True),
    ],
)
def test_a_public_room_for_tickets_takes_nearby_ratings(ground, points, games, terms, is_let_in):
    room = host(ground, ground.player(), **terms)
    assert may_join(ground, room, rated(ground, points, games)) == is_let_in


@pytest.mark.parametrize(
    ("points", "games", "cause"),
    [(1801, 10, "for ratings within 300"), (1500, 9, "at most 10 tickets"), (1800, 10, None)],
)
def test_a_rooms_page_says_who_is_kept_out_in_place_of_its_form(ground, client, points, games, cause):
    room = host(ground, rated(ground, 1500), tickets=11)
    client.force_login(rated(ground, points, games))
    page = client.get(room.get_absolute_url()).text
    assert (cause or "Pay the stake and join") in page
    assert ("Pay the stake and join" in page) == (cause is None)


def test_an_invitation_or_an_earlier_match_lets_a_far_rating_in(ground):
    ground.play_out(ground.started([101, 101]))
    (former_rival, creator), guest = ground.players[:2], rated(ground, 2500)
    Rating.objects.filter(player=former_rival).update(mu=60, games=10)
    room = host(ground, creator, mode="multiplayer", size=3)
    assert not may_join(ground, room, guest)
    chat.invite(room=room, player=creator, name=guest.username, now=ground.clock.now)
    assert (may_join(ground, room, guest), may_join(ground, room, former_rival)) == (True, True)


def room_with_a_joiner(ground, **terms):
    room, joiner = host(ground, rated(ground, 1500), mode="multiplayer", size=4, **terms), rated(ground, 1500)
    assert may_join(ground, room, joiner)
    return room, joiner


def test_a_joiner_cannot_invite_a_far_rating(ground):
    (room, joiner), guest = room_with_a_joiner(ground), rated(ground, 1801)
    with pytest.raises(Refusal, match="Only the host can invite"):
        chat.invite(room=room, player=joiner, name=guest.username, now=ground.clock.now)
    assert not may_join(ground, room, guest)


def test_a_joiners_invitation_does_not_lift_the_bound_but_the_hosts_after_it_does(ground):
    (room, joiner), guest = room_with_a_joiner(ground), rated(ground, 1800)
    chat.invite(room=room, player=joiner, name=guest.username, now=ground.clock.now)
    Rating.objects.filter(player=guest).update(mu=2500 / 60)
    assert not may_join(ground, room, guest)
    chat.invite(room=room, player=room.creator, name=guest.username, now=ground.clock.now)
    assert may_join(ground, room, guest)


def test_a_joiner_invites_any_rating_to_a_private_room(ground):
    (room, joiner), guest = room_with_a_joiner(ground, is_private=True), rated(ground, 2500)
    assert chat.invite(room=room, player=joiner, name=guest.username, now=ground.clock.now) == guest


def test_the_queue_for_tickets_reaches_no_further_however_long_one_waits(ground):
    for points in (1500, 1801):
        quick.seek(player=rated(ground, points), game_key="pictures", tickets=1, now=ground.clock.now)
    ground.stay_up(100)
    work(ground.clock, "queue")
    assert Seeker.objects.count() == 2
    RoomSettings.objects.update(rating_reach=0)
    ground.stay_up(1)
    work(ground.clock, "queue")
    assert not Seeker.objects.exists()


def test_a_provisional_player_stakes_little_against_strangers(ground):
    newcomer, now = rated(ground, 1500, games=9), ground.clock.now
    assert not may_join(ground, host(ground, rated(ground, 1500), tickets=11), newcomer)
    for stake in (
        lambda: host(ground, newcomer, tickets=11),
        lambda: quick.seek(player=newcomer, game_key="pictures", tickets=11, now=now),
        lambda: ground.subscribe(ground.create(tickets=11), newcomer),
    ):
        with pytest.raises(Refusal, match=r"at most 10 tickets.*Matches to go: 1"):
            stake()
    ground.subscribe(ground.create(tickets=10), newcomer)
    host(ground, newcomer, tickets=50, is_private=True)
    assert ground.tickets[0] == 30
