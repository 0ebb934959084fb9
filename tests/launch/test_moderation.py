from datetime import timedelta
from uuid import uuid4

import pytest
from django.contrib.auth.models import Permission
from django.db import transaction
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from ops.models import Measure, Sighting, StaffAction
from ops.moderation import relatives
from players import avatars
from players.models import Notification
from rooms.models import Message
from tests.factories import PASSWORD, PlayerFactory
from wallet.ledger import books
from wallet.models import Kind, Reason


def page_of(player):
    return f"/admin/fifsite/case/{player.pk}/change/"


def act(staff, player, kind, **form):
    answer = staff.post(page_of(player), {"kind": kind, "reason": "Rude <b>words</b>"} | form, follow=True)
    player.refresh_from_db()
    return answer


def undo(staff, player):
    answer = staff.post(page_of(player), {"undo": Measure.objects.latest("pk").pk}, follow=True)
    player.refresh_from_db()
    return answer


def told(player):
    return Notification.objects.filter(player=player).latest("pk").text


def test_a_warning_is_told_and_a_note_is_not(staff, member):
    assertContains(act(staff, member, "note"), "Rude &lt;b&gt;words")
    assert not Notification.objects.exists()
    act(staff, member, "warning")
    assert "A warning from staff: Rude" in told(member)
    assertContains(undo(staff, member), "Undone by boss")
    assert "taken back" in told(member)
    assertContains(undo(staff, member), "undone already")
    assertContains(act(staff, member, "warning", reason=" "), "required")


def test_a_mute_ends_by_itself_or_when_it_is_undone(arena, staff, client, member):
    def may_write():
        return client.post(f"{page}chat/say/", {"text": "hi"}).status_code == 200

    page = arena.create(creator=member, starts_s=[9000]).get_absolute_url()
    act(staff, member, "mute", hours="1")
    assert (may_write(), "It lasts 1" in told(member)) == (False, True)
    arena.stay_up(3600)
    assert may_write()
    act(staff, member, "mute", hours="")
    assert not may_write()
    undo(staff, member)
    assert may_write()


def test_a_name_and_a_picture_are_taken_away_and_given_back(staff, client):
    avatars.store(player := PlayerFactory(username="Rudeness"), b"webp")
    act(staff, player, "avatar")
    assert player.avatar_digest == ""
    undo(staff, player)
    assert bytes(player.avatar.image) == b"webp"
    act(staff, player, "name")
    assert client.get(player.get_absolute_url()).status_code == 200
    assert player.username == f"Player {player.pk}"
    other = PlayerFactory(username="rudeness")
    assertContains(undo(staff, player), "Someone else has taken")
    other.delete()
    undo(staff, player)
    assert player.username == "Rudeness"


@pytest.mark.postgresql
def test_a_ban_asks_first_pays_the_tickets_out_and_can_be_lifted(arena, staff, member):
    assertContains(act(staff, member, "ban"), "Are you sure")
    assert member.is_active
    act(staff, member, "ban", confirmed="yes")
    assert (member.is_active, arena.tickets, member.rewards.get().units) == (False, [0], 20_000_000)
    undo(staff, member)
    assert member.is_active
    assertContains(act(staff, staff.player, "ban", confirmed="yes"), "member of staff")


def test_looking_and_acting_each_take_a_permission(client, arena):
    player, viewer = arena.player(), PlayerFactory(is_staff=True)
    client.force_login(viewer)
    assert {client.get(each).status_code for each in (page_of(player), "/admin/fifsite/queue/")} == {403}
    viewer.user_permissions.add(Permission.objects.get(codename="view_player"))
    assertNotContains(client.get(page_of(player)), "Add a note")
    assert (act(client, player, "warning").status_code, Measure.objects.exists()) == (403, False)


def test_one_queue_has_reports_from_chat_and_from_profiles(arena, staff, client, member):
    event = arena.started(2, tickets=0, creator=member)
    arena.play_out(event)
    rude = arena.players[1]
    said = Message.objects.create(event_id=event.pk, player=rude, text="<i>boo</i>", sent_at=arena.clock.now)
    client.post(f"/messages/{said.pk}/", {"report": ""})
    client.post("/feedback/?about=p2", {"key": uuid4(), "text": "Bad name"})
    for page in (page_of(rude), "/admin/fifsite/queue/"):
        for shown in ("&lt;i&gt;boo", "Bad name"):
            assertContains(answer := staff.get(page), shown)
    for report in answer.context["reports"]:
        staff.post("/admin/fifsite/queue/", {report["field"]: report["pk"]})
    assertContains(staff.get("/admin/fifsite/queue/"), "No report is waiting")
    assertContains(staff.get(page_of(rude)), "Games: 1")


def test_accounts_that_share_a_network_or_a_funder_are_listed(arena, staff):
    one, sibling, funded, funder, stranger = (arena.player() for _ in range(5))
    for player, address in ((one, "2001:db8::1"), (sibling, "2001:db8::2"), (stranger, "198.51.100.7")):
        player.set_password(PASSWORD)
        player.save()
        Client(REMOTE_ADDR=address).post("/accounts/login/", {"login": player.username, "password": PASSWORD})
    with transaction.atomic():
        source = books.Name(Kind.TOKENS, funder.wallet.address)
        books.post(books.Posting("mint", books.TOKEN_SUPPLY, source, 9, Reason.MINTED), now=arena.clock.now)
        for each in (one, funded):
            sent = books.Posting(
                f"to {each}", source, books.Name(Kind.TOKENS, each.wallet.address), 1, Reason.SENT
            )
            books.post(sent, now=arena.clock.now)
    assert dict(staff.get(page_of(one)).context["relatives"]) == {
        sibling: ["The same network"],
        funder: ["Sent them tokens"],
        funded: ["Got tokens from the same address"],
    }
    relatives.forget_old(arena.clock.now + timedelta(days=91))
    assert not Sighting.objects.exists()


def test_every_form_that_went_through_is_logged_without_its_secrets(staff, member):
    act(staff, member, "ban")
    act(staff, member, "warning", reason="")
    assert not StaffAction.objects.exists()
    act(staff, member, "warning")
    staff.post(
        f"/admin/players/player/{member.pk}/password/",
        {"password1": PASSWORD, "password2": PASSWORD, "usable_password": "true"},
    )
    staff.post("/feedback/", {"key": uuid4(), "topic": "idea", "text": "Mine"})
    log = staff.get("/admin/fifsite/staffaction/")
    assert StaffAction.objects.count() == 2
    assertContains(log, "kind=warning reason")
    assertNotContains(log, PASSWORD)
