"""Filling the Unsplash bank, a request at a time, so that it can stop anywhere and carry on."""

import logging
import time
from collections.abc import Callable
from contextlib import closing
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from game.pictures import editions
from game.pictures.models import Bank, UnsplashFill
from game.pictures.unsplash_api import Api, Stopped

logger = logging.getLogger(__name__)
Pause = UnsplashFill.Pause

# The level stops at a bank's size, so a smaller one than this would be a worse game than the drawings.
PLAYABLE = 200
# Unsplash does not say when a limit ends, only that it is hourly.
PAUSES = {
    Pause.LIMITED: timedelta(hours=1),
    Pause.WRONG_KEY: timedelta(days=1),
    Pause.FAILING: timedelta(minutes=10),
    Pause.DRY: timedelta(days=1),
}
# Random batches repeat photos, so one without a new photo proves little.
MAX_DRY_BATCHES = 5
# A stopping server waits for the turn to end.
TURN_S = 5
CLAIM = timedelta(minutes=1)


def fill_in_background() -> None:
    if settings.UNSPLASH_KEY:
        with closing(Api(settings.UNSPLASH_KEY)) as api:
            if stop := take_turn(api):
                level = logging.INFO if stop.pause == Pause.LIMITED else logging.WARNING
                logger.log(level, "The Unsplash bank is not filling: %s", stop)


def current_fill() -> UnsplashFill:
    if fill := UnsplashFill.objects.select_related("bank").first():
        return fill
    # The built-in bank counts as chosen when it is installed, which must not come after this one.
    editions.solo_edition()
    bank = Bank.objects.get_or_create(
        slug="unsplash", kind=Bank.Kind.UNSPLASH, defaults={"name": "Unsplash"}
    )[0]
    return UnsplashFill.objects.get_or_create(bank=bank)[0]


def progress(fill: UnsplashFill) -> str:
    counts = _("%(taken)d of %(wanted)d photos.") % {"taken": fill.taken(), "wanted": fill.wanted}
    if fill.is_full() or not fill.due_at:
        return counts
    next_try = _("The next try is at %(time)s.") % {
        "time": date_format(timezone.localtime(fill.due_at), "H:i T, j M")
    }
    return f"{counts} {fill.get_pause_display()} {next_try}"


def resume(*, wanted: int) -> None:
    """End any pause, as someone who asks by hand may know that its cause is gone."""
    UnsplashFill.objects.update(pause="", due_at=None, dry_batches=0, wanted=wanted)


def take_turn(api: Api, *, on_progress: Callable[[UnsplashFill], None] = lambda fill: None) -> Stopped | None:
    """Fill for a few seconds, unless the bank is full, paused or in other hands. Returns what paused it."""
    stop = None
    if not current_fill().is_full() and _claim(api):
        try:
            stop = _work(api, current_fill(), on_progress)
        finally:
            UnsplashFill.objects.update(claimed_until=None)
    if not (stop and stop.pause == Pause.WRONG_KEY):
        _publish(current_fill())
    return stop


def _claim(api: Api) -> bool:
    now = timezone.now()
    due = Q(due_at=None) | Q(due_at__lte=now) | ~Q(paused_key=api.key_digest)
    # It runs out by itself, in case its holder is killed.
    unclaimed = Q(claimed_until=None) | Q(claimed_until__lte=now)
    return bool(
        UnsplashFill.objects.filter(due, unclaimed).update(claimed_until=now + CLAIM, pause="", due_at=None)
    )


def _work(api: Api, fill: UnsplashFill, on_progress: Callable[[UnsplashFill], None]) -> Stopped | None:
    ends = time.monotonic() + TURN_S
    try:
        while not fill.is_full() and time.monotonic() < ends:
            if fill.offers:
                _take_photo(api, fill)
            else:
                _ask_for_offers(api, fill)
            on_progress(fill)
            if api.spent and not fill.is_full():
                raise Stopped(Pause.LIMITED)
    except Stopped as stop:
        due_at = timezone.now() + PAUSES[stop.pause]
        UnsplashFill.objects.update(pause=stop.pause, paused_key=api.key_digest, due_at=due_at)
        return stop
    return None


def _ask_for_offers(api: Api, fill: UnsplashFill) -> None:
    if fill.dry_batches >= MAX_DRY_BATCHES:
        UnsplashFill.objects.update(dry_batches=0)
        raise Stopped(Pause.DRY)
    offers = {offer["picture"]["key"]: offer for offer in api.random_photos()}
    known = set(fill.bank.pictures.filter(key__in=offers).values_list("key", flat=True))
    fill.offers = [offer for key, offer in offers.items() if key not in known]
    fill.started_at = fill.started_at or timezone.now()
    fill.dry_batches += 1  # Until one of its photos is taken.
    fill.save(update_fields=["offers", "started_at", "dry_batches"])


def _take_photo(api: Api, fill: UnsplashFill) -> None:
    offer = fill.offers[0]
    try:
        reported = api.report_download(offer)
    except Stopped as stop:
        if stop.pause == Pause.FAILING:
            # The photo itself may be the cause, and must not hold up the rest for ever.
            UnsplashFill.objects.update(offers=fill.offers[1:])
        raise
    with transaction.atomic():
        if reported:
            fill.bank.pictures.get_or_create(key=offer["picture"]["key"], defaults=offer["picture"])
            fill.dry_batches = 0
        del fill.offers[0]
        fill.save(update_fields=["offers", "dry_batches"])


@transaction.atomic
def _publish(fill: UnsplashFill) -> None:
    if not fill.started_at or fill.taken() < editions.MIN_PICTURES:
        return
    edition = editions.refresh(fill.bank, reason="Filled from Unsplash")
    # Any choice since the filling began stands, be it the operator's or the one made here.
    chosen_since = Bank.objects.filter(chosen_at__gt=fill.started_at).exists()
    if edition.size >= min(PLAYABLE, fill.wanted) and not chosen_since:
        editions.choose(fill.bank, now=timezone.now())
