from datetime import timedelta
from uuid import uuid4

import pytest
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from engine.review import banning
from game.packs.models import Pack
from ops.models import Measure, Sighting, StaffAction
from ops.moderation import relatives
from players import avatars
from players.models import Notification
from progress.closing import close_account
from rooms import muting
from rooms.models import Message
from tests.factories import PASSWORD, PlayerFactory
from tests.game.pictures.packs import jpeg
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


def test_the_list_of_players_cannot_be_filtered_by_a_secret(admin_client):
    assert admin_client.get("/admin/fifsite/case/?is_active__exact=1&q=boss").status_code == 200
    assert admin_client.get("/admin/fifsite/case/?password__startswith=md5").status_code == 400


def test_an_undo_leaves_a_later_ban_or_mute_alone(arena, staff, member):
    act(staff, member, "name")
    act(staff, member, "ban", confirmed="1")
    form = {"username": member.username, "email": member.email, "is_active": "on"}
    form |= {"emailaddress_set-TOTAL_FORMS": 0, "emailaddress_set-INITIAL_FORMS": 0}
    assert staff.post(f"/admin/players/player/{member.pk}/change/", form).status_code == 302
    with transaction.atomic():
        banning.ban(member, lambda: "For cheating.")
    assertContains(undo(staff, member), "undone already")
    assert not member.is_active

    act(staff, member, "mute", hours="1")
    muting.mute(member, why="Again", now=arena.clock.now + timedelta(hours=2))
    assertContains(undo(staff, member), "muted again")


def test_closing_an_account_takes_its_name_out_of_the_admins_history(arena, staff):
    player = PlayerFactory(username="leaver")
    LogEntry.objects.log_actions(staff.player.pk, [player], CHANGE, "Changed leaver@example.com")
    close_account(player, now=arena.clock.now)
    assert "leaver" not in str(list(LogEntry.objects.values()))


def test_a_packs_page_is_logged_by_what_it_did(staff):
    page = f"/admin/game/pack/{Pack.objects.create(name='Birds').pk}/change/"
    assertContains(staff.post(page, {"publish": "1"}, follow=True), 'class="error"')
    assert not StaffAction.objects.exists()
    file = SimpleUploadedFile("a.jpg", jpeg(0))
    staff.post(page, {"upload": "1", "files": file}, headers={"Accept": "application/json"})
    assert StaffAction.objects.get().details == "upload"
