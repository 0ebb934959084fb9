"""Chat, invitations, and keeping others at a distance."""

from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core import live, prepared, rates
from core.refusals import Refusal
from engine import contests
from players import notifications
from players.models import Follow, Notification, Player
from rooms import blocking, strangers
from rooms.models import Block, Invitation, Message, Mute, Report, Room

CHAT_RATE = "5/10 seconds;30/minute"
INVITATION_RATE = "10/minute;60/hour"
SHOWN_MESSAGES = 50


class Channel(NamedTuple):
    """The chat of a room or an event."""

    kind: str  # of its contest
    id: UUID

    @classmethod
    def of(cls, message: Message) -> "Channel":
        if message.room_id:
            return cls("room", message.room_id)
        assert message.event_id is not None
        return cls("event", message.event_id)

    @property
    def topic(self) -> str:
        return f"chat.{self.id}"

    @property
    def url(self) -> str:
        return reverse(f"{self.kind}_chat", args=[self.id])

    def admits(self, player: Player) -> bool:
        return contests.FORMATS[self.kind].may_chat(player, contests.Contest(self.kind, "", str(self.id)))


def say(*, channel: Channel, player: Player, text: str, now: datetime) -> Message:
    if not channel.admits(player):
        raise Refusal(_("Only its players can write here."))
    if mutes_of(player.pk, now):
        raise Refusal(_("Staff have muted you, so you cannot write in chat."), code="muted")
    text = " ".join(text.replace("\0", " ").split())
    if not 1 <= len(text) <= Message.LONGEST:
        raise Refusal(_("A message has 1 to %d characters.") % Message.LONGEST)
    if not rates.allow(CHAT_RATE, "chat", str(player.pk)):
        raise Refusal(_("That is too many messages. Wait a few seconds."), code="too_fast")
    where = {f"{channel.kind}_id": channel.id}
    message = Message.objects.create(player=player, text=text, sent_at=now, **where)
    live.publish(channel.topic)
    return message


def messages_for(channel: Channel, reader: Player) -> list[Message]:
    """A room and an event can have the same id, since their creators' forms choose it."""
    return (_said_in_room if channel.kind == "room" else _said_in_event)(channel.id, reader.pk)


@prepared.objects("player")
def _said_in_room(room_id: UUID, reader_id: int) -> QuerySet[Message]:
    return _latest(Message.objects.filter(room=room_id), reader_id)


@prepared.objects("player")
def _said_in_event(event_id: UUID, reader_id: int) -> QuerySet[Message]:
    return _latest(Message.objects.filter(event_id=event_id), reader_id)


def _latest(said: QuerySet[Message], reader_id: int) -> QuerySet[Message]:
    blocked = Block.objects.filter(player=reader_id).values("blocked")
    return said.exclude(player__in=blocked).order_by("-pk")[:SHOWN_MESSAGES]


@prepared.objects()
def mutes_of(player_id: int, now: datetime) -> QuerySet[Mute]:
    return Mute.objects.filter(Q(until=None) | Q(until__gt=now), player=player_id)


def report(*, message: Message, reporter: Player, now: datetime) -> None:
    Report.objects.get_or_create(message=message, reporter=reporter, defaults={"created_at": now})


def block(*, player: Player, other: Player) -> None:
    """Hides their chat, and keeps the two out of each other's rooms, tables, rematches and quick matches."""
    if player == other:
        raise Refusal(_("You cannot block yourself."))
    Block.objects.get_or_create(player=player, blocked=other)
    Follow.objects.filter(player__in=[player, other], followed__in=[player, other]).delete()


@transaction.atomic
def invite(*, room: Room, player: Player, name: str, now: datetime) -> Player:
    _check_seated(room, player)
    if room.status != Room.Status.OPEN:
        raise Refusal(_("The room has no free seat."))
    if not rates.allow(INVITATION_RATE, "invite", str(player.pk)):
        raise Refusal(_("That is too many invitations. Wait a while."), code="too_fast")
    name = name.replace("\0", "").strip().removeprefix("@")
    guest = Player.objects.filter(username__iexact=name, is_active=True, guest=None).first()
    if guest is None:
        raise Refusal(_("Nobody is called “%s”.") % name[:40])
    if room.seats.filter(player=guest).exists():
        raise Refusal(_("%s is already in this room.") % guest.username)
    if blocking.kept_from(guest.pk) & {player.pk, room.creator_id}:
        raise Refusal(_("%s cannot be invited to this room.") % guest.username)
    _store_invitation(room, guest, is_from_host=player.pk == room.creator_id)
    notifications.notify(
        [guest],
        Notification.Kind.INVITATION,
        key=f"invitation:{room.pk}:{player.pk}",
        text=lambda: _invitation(room, player),
        page=room.get_absolute_url(),
        until=room.start_by,
        now=now,
    )
    return guest


def _store_invitation(room: Room, guest: Player, *, is_from_host: bool) -> None:
    """Only the host's lifts the rating bound, so where there is one the host may repeat another player's."""
    if room.is_among_strangers and not is_from_host:
        strangers.check_invited(room, guest)
    if Invitation.objects.get_or_create(room=room, player=guest, defaults={"is_from_host": is_from_host})[1]:
        return
    from_another = room.invitations.filter(player=guest, is_from_host=False)
    if not (room.is_among_strangers and is_from_host and from_another.update(is_from_host=True)):
        raise Refusal(_("%s has been invited already. Nothing more was sent.") % guest.username)


def _invitation(room: Room, player: Player) -> str:
    text = ngettext(
        "%(name)s invites you to %(mode)s for %(n)d ticket.",
        "%(name)s invites you to %(mode)s for %(n)d tickets.",
        room.tickets,
    )
    if room.is_free:
        text = _("%(name)s challenges you to a free game.")
    return text % {"name": player.username, "mode": room, "n": room.tickets}


def _check_seated(room: Room, player: Player) -> None:
    if not room.seats.filter(player=player).exists():
        raise Refusal(_("Only the players of a room can do that."))
