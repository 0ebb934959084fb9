"""Changing an event's terms, until someone has paid."""

from collections.abc import Sequence
from datetime import datetime

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core import locks
from core.refusals import Refusal
from players.models import Player
from tournaments import announcing, banners, changes, creating, subscribing, terms
from tournaments.models import Event, Fee


@locks.atomic
def edit(wanted: Event, starts: Sequence[datetime], *, editor: Player, now: datetime) -> Event:
    """`wanted` is unsaved. It has the event's id, and its new terms."""
    event = changes.lock(wanted.pk)
    if reason := obstacle(event, editor, now):
        raise Refusal(reason)
    joined = event.subscriptions.filter(is_disqualified=False).count()
    if wanted.tickets and joined:
        raise Refusal(_("Players have joined for free, so it has to stay free."))
    if wanted.places < joined:
        raise Refusal(_("%d players have joined, so it needs at least as many places.") % joined)
    if wanted.tickets and event.is_free:
        event.bots_wanted = ""
    old_banner, old_key = event.banner_id, event.entry_key
    for name in terms.CHOSEN:
        setattr(event, name, getattr(wanted, name))
    event.entry_key = wanted.entry_key and (old_key or wanted.entry_key)  # Links that were sent stay good.
    event.size, event.revision, event.edition = len(starts), event.revision + 1, 0
    event.bots_up_to, event.resumes_at = min(event.bots_up_to, event.places), None
    terms.check(event)
    terms.check_schedule(event, starts, now=now)
    event.tournaments.all().delete()
    creating.plan(event, starts, now=now)
    banners.forget_if_unused(old_banner)
    event.reminders.update(is_sent=False)
    others = [player for player in announcing.followers(event) if player != editor]
    text = gettext_lazy("%s has been changed. Have a look at its time and its terms.")
    announcing.tell(event, others, f"edited:{event.revision}", lambda: text % event, now=now)
    return event


def obstacle(event: Event, editor: object, now: datetime) -> str | None:
    if event.creator is None or event.creator != editor:
        return _("Only its creator can edit an event.")
    if not subscribing.is_open(event, now):
        return _("It has started or is over, so it can no longer be edited.")
    if event.gifts.exists() or Fee.objects.filter(subscription__event=event).exists():
        return _("Someone has paid for it, so it can no longer be edited.")
    return None
