"""Notifications by mail: only the kinds that a player chose, and only to an address that they confirmed."""

import logging
from datetime import datetime, timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django import forms
from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.csrf import csrf_exempt

from core import brand
from players.emails import confirmed_address
from players.models import Notification, Player

logger = logging.getLogger(__name__)

MOST_AT_ONCE = 200
STALE_AFTER = timedelta(days=1)
SALT = "players.unsubscribe"


class MailForm(forms.Form):
    mail_kinds = forms.MultipleChoiceField(
        label=_("Also send by email"),
        choices=Notification.Kind,
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def __init__(self, request: HttpRequest, data: QueryDict | None) -> None:
        super().__init__(data, initial={"mail_kinds": getattr(request.user, "mail_kinds", [])})
        self.request = request

    def address(self) -> str | None:
        return confirmed_address(self.request.user.pk)

    def save(self) -> None:
        if isinstance(player := self.request.user, Player):
            player.mail_kinds = sorted(set(self.cleaned_data["mail_kinds"]))
            # For the links, on a site that was not told its own address.
            player.mail_origin = self.request.build_absolute_uri("/").rstrip("/")
            player.save(update_fields=["mail_kinds", "mail_origin"])


def send_due(*, now: datetime) -> None:
    due = Notification.objects.filter(to_mail=True).select_related("player").order_by("pk")
    for notification in due[:MOST_AT_ONCE]:
        row = Notification.objects.filter(pk=notification.pk)
        # Claimed before it is sent, so that two workers never send one twice.
        if not row.filter(to_mail=True).update(to_mail=False) or not _is_wanted(notification, now):
            continue
        try:
            if address := confirmed_address(notification.player_id):
                with translation.override(notification.player.language):
                    _message(notification, address).send()
        except (SMTPRecipientsRefused, SMTPDataError) as error:
            logger.warning("The mail server refused notification %d (%s).", notification.pk, error)
        except OSError as error:
            logger.error("Cannot send mail (%s). Check EMAIL_URL.", error)
            row.update(to_mail=True)
            return


def _is_wanted(notification: Notification, now: datetime) -> bool:
    player = notification.player
    return (
        player.is_active
        and notification.kind in player.mail_kinds
        and not notification.is_read
        and now < (notification.until or notification.created_at + STALE_AFTER)
    )


def _message(notification: Notification, address: str) -> EmailMessage:
    player = notification.player
    origin = settings.SITE_URL or player.mail_origin
    stop = origin + reverse("unsubscribe", args=[signing.dumps(player.pk, salt=SALT)])
    context = {"notification": notification, "origin": origin, "stop": stop}
    return EmailMessage(
        brand.subject(Truncator(" ".join(notification.text.split())).chars(80)),
        render_to_string("players/notification.txt", context),
        to=[address],
        headers={"List-Unsubscribe": f"<{stop}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"},
    )


@csrf_exempt  # Mail programs post here with no cookie (RFC 8058), and the signed address is the proof.
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    try:
        player_id = signing.loads(token, salt=SALT)
    except signing.BadSignature:
        raise Http404 from None
    if request.method == "POST":
        Player.objects.filter(pk=player_id).update(mail_kinds=[])
    return render(request, "players/unsubscribe.html", {"done": request.method == "POST"})
