from datetime import timedelta
from smtplib import SMTPRecipientsRefused

import pytest
from allauth.account.models import EmailAddress
from django.core.mail import EmailMessage
from django.test import Client

from players import mailing, notifications
from players.models import Notification, Player
from tests.factories import PlayerFactory
from tests.players.test_preferences import save

pytestmark = pytest.mark.django_db


@pytest.fixture
def tell(client, clock):
    player = PlayerFactory()
    client.force_login(player)
    save(client, mail_kinds=["reward", "call"])

    def telling(kind="reward", text="You won", **options):
        notifications.notify(
            Player.objects.all(),
            kind,
            key=kind + text,
            text=lambda: text,
            page="/wallet/",
            now=clock.now,
            **options,
        )

    return telling


def test_only_the_chosen_kinds_are_mailed_once_and_text_stays_out_of_the_headers(tell, clock, mailoutbox):
    tell("reward", "Tom & Jerry\r\nBcc: x@example.com")
    tell("milestone")
    for _ in range(2):
        mailing.send_due(now=clock.now)
    (mail,) = mailoutbox
    assert (mail.recipients(), mail.message()["Bcc"]) == ([Player.objects.get().email], None)
    assert "Tom & Jerry" in mail.body
    assert "http://testserver/wallet/" in mail.body


def test_what_is_read_or_over_is_not_mailed(tell, clock, mailoutbox):
    tell("reward")
    Notification.objects.update(is_read=True)
    tell("call", until=clock.now + timedelta(seconds=5))
    clock.move(seconds=5)
    mailing.send_due(now=clock.now)
    assert mailoutbox == []


def test_an_unconfirmed_address_gets_nothing_and_the_settings_say_so(client, tell, clock, mailoutbox):
    EmailAddress.objects.update(verified=False)
    tell()
    mailing.send_due(now=clock.now)
    assert mailoutbox == []
    assert "only to a confirmed address" in client.get("/settings/").text


@pytest.mark.parametrize(("error", "later"), [(ConnectionRefusedError(), 1), (SMTPRecipientsRefused({}), 0)])
def test_mail_waits_out_a_dead_server_but_not_a_refusal(tell, clock, mailoutbox, monkeypatch, error, later):
    def fail(message):
        raise error

    tell()
    with monkeypatch.context() as patch:
        patch.setattr(EmailMessage, "send", fail)
        mailing.send_due(now=clock.now)
    mailing.send_due(now=clock.now)
    assert len(mailoutbox) == later


def test_the_link_in_a_mail_stops_all_mail_without_a_login(tell, clock, mailoutbox):
    tell()
    mailing.send_due(now=clock.now)
    link, program = (
        mailoutbox[0].extra_headers["List-Unsubscribe"].strip("<>"),
        Client(enforce_csrf_checks=True),
    )
    assert (program.get(link).status_code, program.post(link[:-3] + "/").status_code) == (200, 404)
    assert Player.objects.get().mail_kinds == ["call", "reward"]
    program.post(link)
    assert Player.objects.get().mail_kinds == []
