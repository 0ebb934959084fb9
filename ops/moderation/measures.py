"""Taking a measure against a player, and undoing it. The player is told of each but a note."""

from datetime import datetime, timedelta
from functools import partial
from uuid import uuid4

from django.core.mail import send_mail
from django.db import transaction
from django.dispatch import receiver
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from core import brand, locks
from core.refusals import Refusal
from core.words import Words
from engine.review import banning
from engine.stakes import conflicts
from ops.models import Measure
from players import avatars, notifications
from players.emails import confirmed_address
from players.models import Avatar, Notification, Player
from players.signals import reinstated
from rooms import muting
from rooms.models import Mute
from wallet.ledger import books


@locks.atomic
def take(
    kind: str, *, player_id: int, staff: Player, reason: str, lasts: timedelta | None = None, now: datetime
) -> Measure:
    player = _lock(player_id, staff, is_note=kind == Measure.Kind.NOTE)
    measure = Measure(player=player, kind=kind, reason=reason, staff=staff, taken_at=now)
    match kind:
        case Measure.Kind.WARNING:
            _tell(player, lambda: _("A warning from staff: %s") % reason, now)
        case Measure.Kind.MUTE:
            measure.until = now + lasts if lasts else None
            muting.mute(player, why=reason, until=measure.until, now=now)
        case Measure.Kind.NAME:
            measure.before = _reset_name(player).encode()
            _tell(
                player,
                lambda: (
                    _("Staff have changed your name to %(name)s. %(why)s") % {"name": player, "why": reason}
                ),
                now,
            )
        case Measure.Kind.AVATAR:
            if (avatar := Avatar.objects.filter(player=player).first()) is None:
                raise Refusal(_("This player has no picture of their own."))
            measure.before = avatar.image
            avatars.remove(player)
            _tell(player, lambda: _("Staff have removed your picture. %s") % reason, now)
        case Measure.Kind.BAN:
            if not player.is_active:
                raise Refusal(_("This player is banned already."))
            conflicts.check(staff, has_stake=conflicts.are_rivals(staff, player))
            banning.ban(player, lambda: _("Staff have banned your account. Their reason:\n\n%s") % reason)
    measure.save()
    return measure


@locks.atomic
def undo(*, player_id: int, measure_id: int, staff: Player, now: datetime) -> None:
    player = _lock(player_id, staff)
    if (measure := player.measures.filter(pk=measure_id, undone_by=None).first()) is None:
        raise Refusal(_("That was undone already."))
    later = player.measures.filter(kind=measure.kind, pk__gt=measure.pk, undone_by=None)
    if measure.kind not in (Measure.Kind.NOTE, Measure.Kind.WARNING) and later.exists():
        raise Refusal(_("There is a later one of that kind. Undo that first."))
    match measure.kind:
        case Measure.Kind.WARNING:
            _tell(player, lambda: _("Staff have taken back their warning: %s") % measure.reason, now)
        case Measure.Kind.MUTE:
            if Mute.objects.filter(player=player, created_at__gt=measure.taken_at).exists():
                raise Refusal(_("This player has been muted again since. Lift that under Muted players."))
            muting.lift(player, now=now)
        case Measure.Kind.NAME:
            _restore_name(player, bytes(measure.before).decode())
            _tell(player, lambda: _("Staff have given you back the name %s.") % player, now)
        case Measure.Kind.AVATAR:
            if player.avatar_digest:
                raise Refusal(_("This player has chosen a new picture since."))
            avatars.store(player, bytes(measure.before))
            _tell(player, lambda: _("Staff have put your picture back."), now)
        case Measure.Kind.BAN:
            conflicts.check(staff, has_stake=conflicts.are_rivals(staff, player))
            _lift_ban(player)
    measure.undone_by, measure.before = staff, b""
    measure.save(update_fields=["undone_by", "before"])


@receiver(reinstated)
def _note_ban_lifted(player: Player, staff: Player, **_options: object) -> None:
    """Or undoing it here would lift whichever ban came next."""
    player.measures.filter(kind=Measure.Kind.BAN, undone_by=None).update(undone_by=staff)


def _lock(player_id: int, staff: Player, *, is_note: bool = False) -> Player:
    books.take_bridge()  # A ban pays tickets back, and this lock comes before a player's.
    locks.take_players(player_id)
    player = Player.objects.get(pk=player_id)
    if player.closed_at:
        raise Refusal(_("This account is closed."))
    if player.has_staff_rights and not is_note:
        raise Refusal(_("This is a member of staff. Take their staff status away first."))
    return player


def _reset_name(player: Player) -> str:
    """Return the old one."""
    before, player.username = player.username, player.plain_name
    if before == player.username:
        raise Refusal(_("This name has been reset already."))
    player.save(update_fields=["username"])
    return before


def _restore_name(player: Player, name: str) -> None:
    player.username = name
    if player.has_look_alike() or Player.objects.filter(username__iexact=name).exclude(pk=player.pk).exists():
        raise Refusal(_("Someone else has taken the name %s, or one like it.") % name)
    player.save(update_fields=["username"])


def _lift_ban(player: Player) -> None:
    player.is_active = True
    player.save(update_fields=["is_active"])
    if address := confirmed_address(player.pk):
        with translation.override(player.language):
            text = _(
                "Staff have lifted your ban, and you can log in again. Any tickets were paid out as tokens."
            )
            subject = brand.subject(_("Your ban is lifted"))
        transaction.on_commit(partial(send_mail, subject, text, None, [address], fail_silently=True))


def _tell(player: Player, text: Words, now: datetime) -> None:
    key, kind = f"measure:{uuid4()}", Notification.Kind.ANNOUNCEMENT
    notifications.notify([player], kind, key=key, text=text, page=reverse("notifications"), now=now)
