"""What a creator can choose, and change."""

from io import BytesIO
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image
from pytest_django.asserts import assertContains, assertNotContains

from engine.models import Rating
from players.models import Notification
from rooms.models import Message, Report
from tests.tournaments.test_pages import FORM
from tournaments import subscribing
from tournaments.models import Banner, Event


@pytest.fixture
def creator(arena, client):
    client.force_login(player := arena.player())
    return player


def create(client, **terms):
    answer = client.post("/tournaments/new/", FORM | {"once": uuid4()} | terms)
    assert answer.status_code == 302, answer.context["form"].errors
    return Event.objects.get(pk=answer.url.split("/")[-2])


def edit(client, event, **terms):
    return client.post(f"{event.get_absolute_url()}edit/", FORM | {"once": uuid4()} | terms, follow=True)


def visiting(player=None):
    client = Client()
    if player:
        client.force_login(player)
    return client


def picture(colour):
    Image.new("RGB", (900, 900), colour).save(encoded := BytesIO(), "JPEG")
    return SimpleUploadedFile("banner.jpg", encoded.getvalue())


def test_bad_terms_are_named(client, creator):
    for change, cause in [
        ({"shares": "50, 30, 10"}, "add up to 90%"),
        ({"shares": "33.3 33.3 33.4"}, "whole percentages"),
        ({"shares": "30, 70"}, "none larger than the one before"),
        ({"shares": "100, 0"}, "at least 1%"),
        ({"shares": "50 30 20", "places": "2"}, "At most 2 places"),
        ({"format": "swiss", "places": "6", "rounds": "4"}, "at most 3 rounds"),
        ({"format": "arena", "arena_s": "300"}, "as long as two matches"),
        ({"min_rating": "1600", "max_rating": "1400"}, "above the highest"),
        ({"description": "a" * 2001}, "at most 2000 characters"),
        ({"banner": SimpleUploadedFile("a.svg", b"<svg><script/></svg>")}, "not a picture"),
    ]:
        assertContains(
            client.post("/tournaments/new/", FORM | {"once": uuid4()} | change), cause, status_code=400
        )
    tour = client.post("/tours/new/", FORM | {"once": uuid4(), "format": "arena"})
    assertContains(tour, "knockouts, groups or heats", status_code=400)
    assert not Event.objects.exists()


@pytest.mark.parametrize(
    "typed", ["50,30,20", " 50 : 30 : 20 ", "50% 30% 20%", "50/30/20", "50-30-20", "50; 30; 20;"]
)
def test_shares_are_read_as_people_type_them(client, creator, typed):
    assert create(client, shares=typed, rounds="not for a knockout").shares == [50, 30, 20]


def test_a_description_stays_text_and_a_banner_is_redrawn(client, creator):
    event = create(client, description="**Hi** <script>x</script> [a](javascript:x)", banner=picture("red"))
    page = client.get(event.get_absolute_url())
    assertContains(page, "<strong>Hi</strong> &lt;script&gt;x&lt;/script&gt; [a](javascript:x)")
    address = f"/tournaments/banners/{event.banner_id}.webp"
    assertContains(page, address)
    assert Image.open(BytesIO(client.get(address).content)).size == (1200, 300)
    assertContains(edit(client, event), address)
    assertNotContains(edit(client, event, banner=picture("blue")), address)
    edit(client, event, remove_banner="on")
    assert not Banner.objects.exists()


def test_an_event_is_edited_until_someone_has_paid(arena, client, creator):
    event, joiner = create(client), visiting(arena.player())
    page = event.get_absolute_url()
    assertContains(client.get(f"{page}edit/"), 'value="2030-03-30T20:00"')
    assertContains(edit(joiner, event, title="Mine"), "Only its creator")
    assertContains(
        edit(client, event, title="Dearer", tickets="5", format="swiss", rounds="2"), "Pay 10 and join"
    )
    assertContains(joiner.post(page, {"revision": "0"}), "changed the terms", status_code=400)
    assert arena.tickets == [20, 20]
    joiner.post(page, {"revision": "1"})
    assertContains(edit(client, event, title="Cheaper"), "Someone has paid", status_code=400)
    assert (Event.objects.get().title, arena.tickets) == ("Dearer", [20, 10])
    subscribing.withdraw(event_id=event.pk, player=arena.players[1], now=arena.clock.now)
    assertContains(edit(client, event, title="Cheaper"), "Cheaper")
    arena.add_prize(event, arena.players[1], 1)
    assertContains(edit(client, event), "Someone has paid", status_code=400)


def test_those_who_joined_for_free_keep_their_places_and_hear_of_an_edit(arena, client, creator):
    event = create(client, tickets="0")
    for _ in range(3):
        arena.subscribe(event, arena.player())
    assertContains(edit(client, event), "has to stay free", status_code=400)
    assertContains(edit(client, event, tickets="0", places="2"), "3 players have joined", status_code=400)
    edit(client, event, tickets="0", start_1="2030-01-02T00:00", zone="UTC")
    assert Notification.objects.filter(text__contains="has been changed").count() == 3
    arena.wait((Event.objects.get().starts_at - arena.clock.now).total_seconds())
    assert arena.called == [[3, 4]]
    assertContains(edit(client, event, tickets="0"), "It has started", status_code=400)


def test_a_private_event_is_unlisted_and_takes_only_those_with_its_link(arena, client, creator):
    event, stranger = create(client, is_private="on", tickets="0", title="Hidden"), visiting()
    page, link = event.get_absolute_url(), f"{event.get_absolute_url()}?key={event.entry_key}"
    assertContains(client.get(page), link)
    assertContains(client.get("/tournaments/"), "Hidden")
    for listing in ("/", "/tournaments/"):
        assertNotContains(stranger.get(listing), "Hidden")
    assertNotContains(stranger.get(f"{page}?key=é"), event.entry_key)
    assertContains(stranger.post(page), "is private", status_code=400)
    edit(client, event, is_private="on", tickets="0")
    stranger.get(link)
    assertContains(stranger.post(page, follow=True), "You are in")


def test_only_ratings_in_the_range_can_join(arena, client, creator):
    page = create(client, min_rating="1 400", max_rating="1600").get_absolute_url()
    for mu, cause in ((20, "is 1200, and this event needs at least 1400"), (30, "allows at most 1600")):
        Rating.objects.create(player=(player := arena.player()), mu=mu)
        assertContains(visiting(player).post(page), cause, status_code=400)
    assertContains(client.post(page, follow=True), "You are in")
    assert arena.tickets == [16, 20, 20]
    free = create(client, max_rating="1600", tickets="0").get_absolute_url()
    assertContains(visiting().post(free), "a guest has none", status_code=400)


def test_its_players_and_its_creator_share_a_chat(arena, client, creator):
    page, guest, stranger = (
        create(client, tickets="0").get_absolute_url(),
        visiting(),
        visiting(arena.player()),
    )
    guest.post(page)
    assert guest.post(f"{page}chat/say/", {"text": "<i>hello</i>"}).status_code == 200
    assertContains(client.get(page), "&lt;i&gt;hello")
    assertContains(client.get(f"{page}chat/"), "&lt;i&gt;hello")
    assertNotContains(stranger.get(page), "hello")
    assert stranger.get(f"{page}chat/").status_code == 404
    assertContains(stranger.post(f"{page}chat/say/", {"text": "hi"}), "Only its players", status_code=400)
    for reader, status in ((stranger, 404), (client, 200)):
        assert reader.post(f"/messages/{Message.objects.get().pk}/", {"report": ""}).status_code == status
    assert Report.objects.get().reporter == creator


def test_anyone_can_be_reminded_once_also_at_short_notice(arena):
    def reminded():
        return sorted(Notification.objects.values_list("text", flat=True))

    page, early, late, fickle = arena.create(starts_s=[3600]).get_absolute_url(), *(visiting() for _ in "123")
    assertContains(early.post(f"{page}remind/", follow=True), "Stop reminding me")
    fickle.post(f"{page}remind/")
    fickle.post(f"{page}remind/", {"stop": ""})
    arena.wait(44 * 60)
    assert reminded() == []
    arena.wait(60)
    arena.wait(60)
    late.post(f"{page}remind/")
    arena.wait()
    assert reminded() == ["Cup starts in 15 min."]
    arena.wait(12 * 60)
    assert reminded() == ["Cup starts in 15 min.", "Cup starts in 2 min."]


def test_staff_remove_a_description_and_stop_a_repetition(client, creator, admin_client):
    event = create(client, description="Spam", banner=picture("red"), repeats="daily")
    for action in ("remove_description", "stop_repeating"):
        form = {"action": action, "_selected_action": event.pk, "confirmed": "yes"}
        admin_client.post("/admin/tournaments/event/", form)
    assert list(Event.objects.values_list("description", "banner", "repeat_at")) == [("", None, None)]


def test_an_event_with_a_rooms_id_does_not_show_that_rooms_chat(arena, client, creator):
    arena.started(2)
    (room,) = arena.rooms
    visiting(arena.players[1]).post(f"/rooms/{room.pk}/chat/say/", {"text": "psst"})
    page = create(client, once=room.pk).get_absolute_url()
    assert Message.objects.exists()
    assertNotContains(client.get(f"{page}chat/"), "psst")
