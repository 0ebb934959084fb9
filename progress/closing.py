"""Closing an account. Games and the ledger keep their rows, under a player of whom nothing is left."""

from datetime import datetime

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext as _

from core import locks
from core.refusals import Refusal
from engine import contests
from engine.fairplay.models import Hold
from engine.models import Engagement, Payout, Prize
from engine.owners import Owner
from engine.practice.closing import close_run
from engine.practice.opening import unfinished_runs
from players.models import Notification, Player
from progress import ranking
from progress.exporting import relations_to
from wallet import linking


def obstacle(player: Player) -> str | None:
    if player.is_staff:
        return _("This is a staff account. Have its staff status taken away first.")
    if player.stakes.filter(spent_units=None).exists() or Engagement.objects.filter(player=player).exists():
        return _("You have tickets at stake. Finish or leave that game first.")
    on_its_way = player.rewards.filter(unsettled_units__gt=0)
    if on_its_way.exists() or player.prizes.filter(status=Prize.Status.HELD).exists():
        return _("A reward of yours is held or on its way to the chain. Wait until it has arrived.")
    if any(each.may_owe(player) for each in contests.FORMATS.values()):
        return _("You have plays left or a chance of a prize in a round or an event. Wait until it has paid.")
    if _may_gain_from_a_hold(player):
        return _("A game that you played in waits for a fair play check. Wait until that is decided.")
    return None


def _may_gain_from_a_hold(player: Player) -> bool:
    held = Hold.objects.filter(status=Hold.Status.HELD)
    unpaid = player.rankings.exclude(payout__status=Payout.Status.DONE)
    if unpaid.exists() or held.filter(Q(player=player) | Q(payout__entrants__player=player)).exists():
        return True
    payouts = Payout.objects.filter(holds__in=held)
    return any(contests.format_of(payout.contest).may_gain(player, payout) for payout in payouts)


@locks.atomic
def close_account(player: Player, *, now: datetime) -> None:
    locks.take_players(player.pk)
    if reason := obstacle(player):
        raise Refusal(reason, code="at_stake")
    linking.unlink(player=player)
    for run in unfinished_runs(Owner(player)):
        close_run(run_id=run.pk, now=now, abandon=True)
    ranking.withdraw(player.pk)
    # All that would go if the player were deleted, in whichever app.
    for relation in relations_to(Player):
        if relation.on_delete is models.CASCADE and relation.field.model is not LogEntry:
            relation.field.model._base_manager.filter(**{relation.field.name: player}).delete()
    invitations = Notification.objects.filter(kind=Notification.Kind.INVITATION)
    invitations.filter(text__startswith=f"{player.username} ").delete()
    # With a space, which no chosen name can have.
    nobody = Player(
        pk=player.pk, username=f"Ex-player {player.pk}", is_active=False, closed_at=now, date_joined=now
    )
    nobody.avatar_digest = nobody.frame = nobody.card_back = nobody.mail_origin = ""
    nobody.wants_push = False
    nobody.set_unusable_password()
    nobody.save()
    _unname_in_admin_history(nobody)


def _unname_in_admin_history(nobody: Player) -> None:
    entries = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(Player))
    # A message can name an email address.
    entries.filter(object_id=str(nobody.pk)).update(object_repr=nobody.username, change_message="")
