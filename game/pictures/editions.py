"""Which pictures new games are dealt from."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict
from datetime import datetime
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from core import prepared
from core.refusals import Refusal
from game.pictures import builtin
from game.pictures.models import Bank, Edition, Picture
from game.rules import FIRST_DIFFICULTY

MIN_PICTURES = FIRST_DIFFICULTY


def solo_edition() -> Edition:
    """The newest edition of the bank that was chosen last."""
    return _chosen().first() or install_builtin()


def staked_edition() -> Edition:
    """As for Solo. But a hotlinked photo's address gives its twin away, so it is only for play money."""
    edition = solo_edition()
    if edition.bank.kind == Bank.Kind.UNSPLASH and settings.CHAIN_URL:
        return _chosen().exclude(bank__kind=Bank.Kind.UNSPLASH).first() or install_builtin()
    return edition


def hosted_edition(min_size: int) -> Edition:
    """For a game in which every deal is a race, so no picture may come late or have an address."""
    hosted = _chosen().exclude(bank__kind=Bank.Kind.UNSPLASH).first()
    if hosted and hosted.size >= min_size:
        return hosted
    return _chosen().filter(bank__kind=Bank.Kind.BUILTIN, size__gte=min_size).first() or install_builtin()


def pack_edition(slug: str, min_size: int) -> Edition | None:
    """Packs are hosted, so staked games may use them on any chain."""
    return _of_packs(min_size).filter(bank__slug=slug).select_related("bank").defer("picture_ids").first()


@prepared.rows
def pack_names(min_size: int) -> QuerySet[Edition, Any]:
    """The slug and name of each published pack that has so many pictures."""
    return _of_packs(min_size).order_by("bank__name").values_list("bank__slug", "bank__name")


def _of_packs(min_size: int) -> QuerySet[Edition]:
    newer = Edition.objects.filter(bank=OuterRef("bank"), number__gt=OuterRef("number"))
    published = Edition.objects.filter(bank__kind=Bank.Kind.PACK, bank__withdrawn_at=None)
    return published.filter(~Exists(newer), size__gte=min_size)


def edition_of(edition_id: int) -> Edition:
    if edition := prepared.first(_editions(edition_id)):
        return edition
    raise Edition.DoesNotExist(f"No edition has the id {edition_id}.")


@prepared.objects("bank", defer=["picture_ids"])
def _editions(edition_id: int) -> QuerySet[Edition]:
    return Edition.objects.filter(pk=edition_id)


def _chosen() -> QuerySet[Edition]:
    editions = Edition.objects.filter(bank__chosen_at__isnull=False).select_related("bank")
    return editions.defer("picture_ids").order_by("-bank__chosen_at", "-number")


@transaction.atomic
def publish(bank: Bank, pictures: Iterable[Picture], *, reason: str) -> Edition:
    """Make these pictures, less the retired ones, the bank's newest edition, unless they already are."""
    bank = _locked(bank)
    listed = set(bank.pictures.filter(listed=True).values_list("pk", flat=True))
    wanted = {picture.pk for picture in pictures}
    bank.pictures.filter(pk__in=listed - wanted).update(listed=False)
    bank.pictures.filter(pk__in=wanted - listed).update(listed=True)
    return refresh(bank, reason=reason)


@transaction.atomic
def retire(pictures: Iterable[Picture], *, now: datetime) -> list[Edition]:
    """Leave the pictures out of new games. Returns the newest edition of each bank that this changed."""
    return _mark(pictures, retired_at=now, reason="Retired")


@transaction.atomic
def restore(pictures: Iterable[Picture]) -> list[Edition]:
    return _mark(pictures, retired_at=None, reason="Restored")


def _mark(pictures: Iterable[Picture], *, retired_at: datetime | None, reason: str) -> list[Edition]:
    ids = [picture.pk for picture in pictures]
    editions = []
    for bank in Bank.objects.filter(pictures__in=ids).distinct().order_by("pk"):
        changing = _locked(bank).pictures.filter(pk__in=ids, retired_at__isnull=retired_at is not None)
        titles = ", ".join(changing.values_list("title", flat=True)[:20])
        if changing.update(retired_at=retired_at):
            editions.append(refresh(bank, reason=f"{reason}: {titles}"))
    return editions


def _locked(bank: Bank) -> Bank:
    return Bank.objects.select_for_update().get(pk=bank.pk)


@transaction.atomic
def refresh(bank: Bank, *, reason: str) -> Edition:
    """The edition of the pictures that are now in play, which is made unless the newest one is that."""
    tier_of = dict(_locked(bank).pictures_in_play().order_by("tier", "pk").values_list("pk", "tier"))
    ids, counts = list(tier_of), list(Counter(tier_of.values()).values())
    tiers = counts if len(counts) > 1 else []
    if len(ids) < MIN_PICTURES:
        raise Refusal(
            _("Too few pictures: a bank needs at least %(least)d, and this one would have %(count)d.")
            % {"least": MIN_PICTURES, "count": len(ids)}
        )
    latest = bank.editions.order_by("number").last()
    if latest and (latest.picture_ids, latest.tiers) == (ids, tiers):
        return latest
    number = latest.number + 1 if latest else 1
    return bank.editions.create(
        number=number, picture_ids=ids, size=len(ids), tiers=tiers, reason=reason[:200]
    )


def choose(bank: Bank, *, now: datetime) -> None:
    if not bank.editions.exists():
        raise Refusal(_("%(bank)s has too few pictures to play with yet.") % {"bank": bank})
    if not Bank.objects.filter(pk=bank.pk, withdrawn_at=None).update(chosen_at=now):
        raise Refusal(_("%(bank)s is withdrawn. Publish it again first.") % {"bank": bank})


@transaction.atomic
def install_builtin() -> Edition:
    """Bring the built-in bank up to date with this release's list of drawings."""
    Bank.objects.get_or_create(
        slug="builtin", defaults={"name": "Drawings", "kind": Bank.Kind.BUILTIN, "chosen_at": timezone.now()}
    )
    bank = Bank.objects.select_for_update().get(slug="builtin")
    known = {picture.key: picture for picture in bank.pictures.only("key", "bank", "tier")}
    new = [
        Picture(bank=bank, **asdict(drawing)) for drawing in builtin.catalogue() if drawing.key not in known
    ]
    known |= {picture.key: picture for picture in Picture.objects.bulk_create(new)}
    for tier in {drawing.tier for drawing in builtin.catalogue()}:
        moved = [each.key for each in builtin.catalogue() if each.tier == tier != known[each.key].tier]
        bank.pictures.filter(key__in=moved).update(tier=tier)
    return publish(bank, (known[drawing.key] for drawing in builtin.catalogue()), reason="The built-in list")
