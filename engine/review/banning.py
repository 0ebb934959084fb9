from functools import partial

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.core.mail import send_mail
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from core import brand, live
from core.refusals import Refusal
from core.words import Words, say
from players.emails import confirmed_address
from players.models import Player
from players.sessions import session_group
from wallet import refunds

PERMISSION = "players.change_player"


def ban(player: Player, cause: Words) -> None:
    """`cause` opens the mail to the player."""
    if player.has_staff_rights:
        raise Refusal(_("Staff cannot be banned here. Take their staff status away first."))
    player.is_active = False
    player.save(update_fields=["is_active"])
    units = refunds.refund_tickets(player, now=timezone.now())
    text = say(lambda: f"{cause()}\n\n{refunds.explain(player, units)}".strip(), player.language)
    transaction.on_commit(partial(_show_out, player, text))


def _show_out(player: Player, text: str) -> None:
    """End a banned player's sessions and sockets, and tell them by mail, as they can no longer log in."""
    sessions = Session.objects.filter(expire_date__gt=timezone.now()).iterator()
    keys = [each.pk for each in sessions if each.get_decoded().get(SESSION_KEY) == str(player.pk)]
    Session.objects.filter(pk__in=keys).delete()
    for key in keys:
        live.send_on_commit(session_group(key), {"type": "session.ended"})
    subject = brand.subject(say(lambda: _("Your account is banned"), player.language))
    if address := confirmed_address(player.pk):
        send_mail(subject, text, None, [address], fail_silently=True)
