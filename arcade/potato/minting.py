"""From a new table to its countdown: hosting, buying hands, and the deadline."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from arcade.potato import countdown, ending, log
from arcade.potato.models import MOST_PLAYERS, MOST_TICKETS, Seat, Table
from arcade.rules import potato
from core import live, rates
from core.refusals import Refusal, UsedForm
from game import entropy, rules
from game.models import Game, Mode
from game.outages import heartbeat
from game.pictures.editions import staked_edition
from game.stakes import engagements
from players import notifications
from players.models import Notification, Player
from rooms import blocking
from wallet.ledger import books, staking
from wallet.ledger.models import Stake
from wallet.models import Wallet

QUEUED_S = (0, 60, 300, 900, 3600)
MINTING_S = (30, 60, 120, 300, 900, 3600)
HOSTING_RATE = "10/minute"


@transaction.atomic
def host(
    *,
    table_id: UUID,
    player: Player,
    tickets: int,
    minting_s: int,
    queued_s: int = 0,
    hands: int = 1,
    is_private: bool = False,
    is_ordered: bool = True,
    now: datetime,
) -> Table:
    """Free. The form chooses `table_id`, so sending it twice makes one table."""
    books.lock()
    if earlier := Table.objects.filter(pk=table_id, host=player).first():
        return earlier
    if Game.objects.filter(uid=table_id).exists():
        raise UsedForm
    if not (1 <= tickets <= MOST_TICKETS and minting_s in MINTING_S and queued_s in QUEUED_S):
        raise Refusal(_("A hand costs 1 to %d tickets, and the times are those of the form.") % MOST_TICKETS)
    if not 1 <= hands <= potato.MOST_HANDS:
        raise Refusal(_("Each player has 1 to %d hands.") % potato.MOST_HANDS)
    if not (is_private or is_ordered):
        raise Refusal(_("Players can choose their target only at a private table."))
    if not Wallet.objects.filter(player=player).exists():
        raise Refusal(_("Connect a wallet first."), code="no_wallet")
    if Table.objects.filter(host=player, status__in=Table.WAITING).exists():
        raise Refusal(_("You are hosting a table already. Play it, or call it off."))
    if not rates.allow(HOSTING_RATE, "host", str(player.pk)):
        raise Refusal(_("Too many tables. Wait a minute."), code="too_fast")
    opens_at = now + timedelta(seconds=queued_s)
    table = Table(
        id=table_id,
        game=Game.objects.create(uid=table_id, mode=Mode.POTATO, edition=staked_edition(), created_at=now),
        host=player,
        tickets=tickets,
        hands=hands,
        is_private=is_private,
        is_ordered=is_ordered,
        minting_s=minting_s,
        status=Table.Status.QUEUED if queued_s else Table.Status.MINTING,
        opens_at=opens_at,
        deadline=opens_at + timedelta(seconds=minting_s),
        up_since=now,
    )
    _save_waiting(table)
    return table


@transaction.atomic
def again(*, table_id: UUID, player: Player, now: datetime) -> Table:
    """A new table on the same terms. Whoever asks while it is still open is led to the same one."""
    ended = log.lock(table_id)
    others = [seat.player for seat in ended.seats.select_related("player")]
    if not ended.is_over or player not in (ended.host, *others):
        raise Refusal(_("Once a table has ended, its host or players can open the next."))
    if ended.again and ended.again.is_waiting:
        return ended.again
    ended.again = table = host(
        table_id=entropy.new_id(),
        player=player,
        tickets=ended.tickets,
        minting_s=ended.minting_s,
        hands=ended.hands or 1,
        is_private=ended.is_private,
        is_ordered=ended.is_ordered or not ended.is_private,
        now=now,
    )
    table.bots_wanted = ended.bots_wanted
    table.save()
    log.save(ended)
    apart = blocking.kept_from(player.pk)
    notifications.notify(
        [other for other in others if other != player and other.pk not in apart],
        Notification.Kind.INVITATION,
        key=f"potato:{table.pk}:again",
        text=_("%s wants another Hot Potato.") % player.username,
        page=table.get_absolute_url(),
        now=now,
    )
    return table


@transaction.atomic
def buy_hands(
    *,
    table_id: UUID,
    player: Player,
    hands: int | None = None,
    once: UUID,
    player_bytes: bytes | None = None,
    now: datetime,
) -> Seat:
    table, key = _lock(table_id), f"hands:{player.pk}:{once}"
    if earlier := table.seats.filter(player=player).first():
        if earlier.stake.key == key:
            return earlier
        raise Refusal(_("You have your hands already."))
    if Stake.objects.filter(key=key).exists():
        raise UsedForm
    if not table.is_waiting or now >= table.deadline or not table.host.is_active:
        raise Refusal(_("The sale of hands has closed. Nothing was charged."), code="closed")
    if now < table.opens_at:
        raise Refusal(_("Hands are not on sale yet."), code="queued")
    if table.host_id in blocking.kept_from(player.pk):
        raise Refusal(_("You cannot join this player’s table. Nothing was charged."), code="blocked")
    hands = hands or table.hands or 1
    if table.hands not in (None, hands):
        raise Refusal(_("Every player at this table has %d. Nothing was charged.") % table.hands)
    if not 1 <= hands <= potato.MOST_HANDS:
        raise Refusal(_("Buy 1 to %d hands.") % potato.MOST_HANDS)
    if table.seats.count() >= MOST_PLAYERS:
        raise Refusal(_("All %d seats are taken.") % MOST_PLAYERS)
    engagements.engage(player, table.get_absolute_url())
    stake = staking.stake(player=player, units=hands * table.hand_units, key=key, now=now)
    table.status = Table.Status.MINTING
    table.seats.update(is_ready=False)
    _save_waiting(table)
    live.tell(player.pk)
    return table.seats.create(player=player, stake=stake, hands=hands, player_bytes=player_bytes)


@transaction.atomic
def leave(*, table_id: UUID, player: Player, now: datetime) -> None:
    table = _lock(table_id)
    seat = table.seats.filter(player=player).first()
    if seat is None or table.is_over:
        return
    if not table.is_waiting or now >= table.deadline:
        raise Refusal(_("The game has begun, so it is too late to leave."))
    _unseat(table, seat, now)
    _save_waiting(table)


@transaction.atomic
def call_off(*, table_id: UUID, player: Player, now: datetime) -> None:
    table = _lock(table_id)
    if table.is_over:
        return
    if (
        table.host != player
        or not table.is_waiting
        or table.seats.filter(player__bot=None).exclude(player=player)
    ):
        raise Refusal(_("Only the host can call a table off, and only until someone else buys a hand."))
    ending.refund(table, Table.Outcome.CANCELLED, now=now)


@transaction.atomic
def get_ready(*, table_id: UUID, player: Player, now: datetime) -> None:
    """The game starts before its deadline if everyone at the table wants that. Bots always do."""
    table = _lock(table_id)
    if not table.is_waiting:
        return
    if not table.seats.filter(player=player).exists():
        raise Refusal(_("Buy a hand first."))
    if table.seats.count() < 2:
        raise Refusal(_("Wait for a second player first."))
    table.seats.filter(player=player).update(is_ready=True)
    if table.seats.filter(is_ready=False, player__bot=None).exists():
        _save_waiting(table)
    else:
        _start(table, now)


@transaction.atomic
def move_on(*, table_id: UUID, now: datetime) -> None:
    """Open the sale or close it, if that is due. Banned players get their tickets back."""
    # Read before the outages: only a site that was up after the deadline can have recorded all of them.
    up_at = heartbeat.last_beat()
    table = _lock(table_id)
    if not table.is_waiting or up_at is None:
        return
    if not table.host.is_active:
        ending.refund(table, Table.Outcome.CANCELLED, now=now)
        return
    for seat in table.seats.filter(player__is_active=False):
        _unseat(table, seat, now)
    first_sale = table.seats.values_list("stake__created_at", flat=True).first()
    if first_sale and heartbeat.long_outages(since=first_sale):  # Its players have left by now.
        ending.refund(table, Table.Outcome.VOID, now=now)
    elif min(now, up_at) < table.deadline:
        table.status = Table.Status.QUEUED if now < table.opens_at else Table.Status.MINTING
        _save_waiting(table)
    elif table.seats.count() < 2:
        ending.refund(table, Table.Outcome.TOO_FEW, now=now)
    else:
        _start(table, now)


def _lock(table_id: UUID) -> Table:
    """The table, with its deadlines moved past any outage."""
    table = log.lock(table_id)
    books.lock()
    if table.is_waiting:
        if table.status == Table.Status.QUEUED:
            table.opens_at, __ = heartbeat.postpone(table.opens_at, since=table.up_since)
        table.deadline, table.up_since = heartbeat.postpone(table.deadline, since=table.up_since)
    return table


def _unseat(table: Table, seat: Seat, now: datetime) -> None:
    staking.close_stake(seat.stake, spent_units=0, into=table.pot, now=now)
    seat.delete()
    table.seats.update(is_ready=False)
    engagements.release(table.get_absolute_url(), player_ids=[seat.player_id])


def _save_waiting(table: Table) -> None:
    table.due_at = table.opens_at if table.status == Table.Status.QUEUED else table.deadline
    log.save(table)


def _start(table: Table, now: datetime) -> None:
    game, seats = table.game, list(table.seats.select_related("player"))
    game.seed = rules.game_seed(bytes(game.secret), [bytes(seat.player_bytes or b"") for seat in seats])
    game.started_at = table.up_since = now
    game.save(update_fields=["seed", "started_at"])
    terms = log.terms_of(table)
    ending.follow(table, terms, potato.begin(terms), now=now)
    countdown.wait_for_boards(table, now=now)
