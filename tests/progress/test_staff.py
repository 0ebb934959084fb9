from datetime import timedelta
from uuid import uuid4

import pytest
from django.test import Client

from players.models import Notification
from progress import news
from progress.models import Announcement, Feedback
from tests.factories import PlayerFactory

pytestmark = pytest.mark.django_db


@pytest.fixture
def staff(clock):
    client = Client()
    client.force_login(PlayerFactory(is_staff=True, is_superuser=True))
    return client


def send(client, **changes):
    return client.post(
        "/feedback/", {"key": uuid4(), "topic": "bug", "text": "<b>The fox</b> is late"} | changes
    )


def test_feedback_reaches_the_queue_once_and_the_answer_reaches_the_player(client, player, staff):
    key = uuid4()
    assert [send(client, key=key).status_code for _ in range(2)] == [302, 302]
    assert "&lt;b&gt;The fox" in staff.get("/admin/progress/feedback/").text
    staff.post(f"/admin/progress/feedback/{Feedback.objects.get().pk}/change/", {"reply": "Mended."})
    assert Feedback.objects.get().is_handled
    assert "Staff answered your feedback: Mended." in client.get("/notifications/").text


@pytest.mark.parametrize("wrong", [{"text": " "}, {"text": "x" * 2001}, {"text": "a\0"}, {"email": "no"}])
def test_bad_feedback_is_refused_with_what_was_typed(client, wrong):
    form = send(client, **wrong).context["form"]
    assert {name: form[name].value() for name in form.errors} == wrong
    assert not Feedback.objects.exists()


def test_a_guest_can_send_feedback_but_not_a_flood(client):
    assert [send(client).status_code for _ in range(6)] == [302] * 5 + [400]


def test_an_announcement_waits_for_its_time_and_reaches_everyone_once(staff, clock, monkeypatch):
    monkeypatch.setattr(news, "MAX_AT_ONCE", 2)
    PlayerFactory.create_batch(4)
    PlayerFactory(is_active=False)
    Announcement.objects.create(text="Cup tonight", send_at=clock.now + timedelta(hours=1))
    told = []
    for _ in range(5):
        news.announce_due(now=clock.now)
        told.append(Notification.objects.count())
        clock.move(hours=1)
    assert (told, Announcement.objects.get().is_sent) == ([0, 2, 4, 5, 5], True)


@pytest.mark.parametrize(
    "page", ["/duel/?tickets=2", "//example.com", "https://example.com", "/\\example.com"]
)
def test_an_announcement_leads_only_to_this_site(staff, page):
    when = {"send_at_0": "2030-01-01", "send_at_1": "12:00"}
    path, form = "/admin/progress/announcement/add/", {"text": "Cup", "page": page, **when}
    assert "Are you sure?" in staff.post(path, form).text
    assert not Announcement.objects.exists()
    staff.post(path, form | {"confirmed": "yes"})
    assert Announcement.objects.exists() == page.startswith("/duel/")
