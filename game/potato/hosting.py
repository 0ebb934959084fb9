"""Opening a table. From then on it is a room like any other."""

from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.utils.translation import gettext as _

from core import live, locks, rates
from core.refusals import Refusal, UsedForm
from engine import contests, entropy
from engine.models import Game, Mode
from game.potato import rules
from game.potato.chain import blueprint, waiting
from game.potato.models import MAX_PLAYERS, MAX_TICKETS, Table
from players import notifications
from players.models import Notification, Player
from rooms import blocking, bots, changes, opening
from wallet.extensions import installing
from wallet.models import Wallet

QUEUED_S = (0, 60, 300, 900, 3600)
MINTING_S = (30, 60, 120, 300, 900, 3600)
HOSTING_RATE = "10/minute"
# Longer than any game, which ends by its own rules.
DURATION_S = 3600


def has_chain() -> bool:
    return installing.is_offered(blueprint.NAME)


@locks.atomic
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
    is_on_chain: bool = False,
    now: datetime,
) -> Table:
    """Free. `tickets` is a hand's price. The form chooses `table_id`, so a double click makes one."""
    table = Table(id=table_id, game_key=rules.KEY, mode=Mode.POTATO, creator=player, is_private=is_private)
    contests.lock(table.contest)
    locks.take_players(player.pk)
    if earlier := Table.objects.filter(pk=table_id, creator=player).first():
        return earlier
    if Game.objects.filter(uid=table_id).exists():
        raise UsedForm
    if not (1 <= tickets <= MAX_TICKETS and minting_s in MINTING_S and queued_s in QUEUED_S):
        raise Refusal(_("A hand costs 1 to %d tickets, and the times are those of the form.") % MAX_TICKETS)
    if not 1 <= hands <= rules.MAX_HANDS:
        raise Refusal(_("Each player has 1 to %d hands.") % rules.MAX_HANDS)
    if not (is_private or is_ordered):
        raise Refusal(_("Players can choose their target only at a private table."))
    if is_on_chain and not has_chain():
        raise Refusal(_("This site has no tables on the chain."))
    if not Wallet.objects.filter(player=player).exists():
        raise Refusal(_("Connect a wallet first."), code="no_wallet")
    if Table.objects.filter(creator=player, status__in=Table.WAITING, is_friendly=False).exists():
        raise Refusal(_("You are hosting a table already. Play it, or call it off."))
    if not rates.allow(HOSTING_RATE, "host", str(player.pk)):
        raise Refusal(_("Too many tables. Wait a minute."), code="too_fast")
    if is_on_chain and settings.CHAIN_URL and waiting.is_coordinator_silent(now):
        raise Refusal(_("The chain is giving no random numbers just now. Host a table off the chain."))
    table.min_size, table.size, table.tickets = 2, MAX_PLAYERS, tickets * hands
    table.opens_at, table.wait_s, table.duration_s = now + timedelta(seconds=queued_s), minting_s, DURATION_S
    terms = {"hands": hands, "hand_tickets": tickets, "is_ordered": is_ordered}
    opening.create(table, terms=terms | ({"is_on_chain": True} if is_on_chain else {}), now=now)
    if is_on_chain:
        waiting.prepare(table, now=now)
    contests.wake(table.contest, at=table.opens_at)
    live.tell(player.pk)
    return table


@locks.atomic
def again(*, table_id: UUID, player: Player, now: datetime) -> Table:
    """A new table on the same terms. Whoever asks while it is still open is led to the same one."""
    changes.lock(table_id)
    ended = Table.objects.get(pk=table_id)
    others = [seat.player for seat in ended.seats.select_related("player")]
    if not ended.is_over or ended.event or player not in (ended.creator, *others):
        raise Refusal(_("Once a table has ended, its host or players can open the next."))
    if ended.rematch and ended.rematch.is_waiting:
        return Table.objects.get(pk=ended.rematch.pk)
    ended.rematch = table = host(
        table_id=entropy.new_id(),
        player=player,
        tickets=ended.hand_tickets,
        minting_s=ended.wait_s,
        hands=ended.hands,
        is_private=ended.is_private,
        is_ordered=ended.is_ordered or not ended.is_private,
        is_on_chain=ended.is_on_chain and has_chain(),
        now=now,
    )
    changes.save(ended)
    if ended.bots_wanted:
        bots.call_to_rooms(Table.objects.filter(pk=table.pk), ended.bots_wanted, now=now)
    apart = blocking.kept_from(player.pk)
    notifications.notify(
        [other for other in others if other != player and other.pk not in apart],
        Notification.Kind.INVITATION,
        key=f"potato:{table.pk}:again",
        text=lambda: _("%s wants another Hot Potato.") % player.username,
        page=table.get_absolute_url(),
        now=now,
    )
    return table
