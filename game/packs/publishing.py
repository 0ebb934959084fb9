"""What staff decide about a pack: which pictures it keeps, and whether games may use it."""

from collections.abc import Collection
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from core.refusals import Refusal
from game.packs import crediting
from game.packs.models import Pack, PackFile
from game.pictures import editions, importing
from game.pictures.models import Bank, Edition
from game.pictures.originals import photo_path


@transaction.atomic
def choose_pictures(pack: Pack, *, shown: Collection[int], dropped: Collection[int]) -> None:
    """Of the files that were shown, those that are not dropped are kept. Games wait for `publish`."""
    files = pack.files.filter(pk__in=shown, state__in=PackFile.PICTURES)
    files.filter(pk__in=dropped).update(state=PackFile.State.DROPPED)
    files.exclude(pk__in=dropped).update(state=PackFile.State.KEPT)


def publish(pack: Pack, *, last_seen: int) -> Edition:
    """`last_seen` is the id of the pack's newest file when staff looked through it."""
    kept = list(pack.files.filter(state=PackFile.State.KEPT).defer("content", "looks").order_by("pk"))
    if pack.files.filter(state=PackFile.State.WAITING).exists():
        raise Refusal(_("Some files are still being read. Wait for them, and look through them."))
    if pack.files.filter(pk__gt=last_seen).exists():
        raise Refusal(_("Files were added after you opened this page. Look through them first."))
    if len(kept) < editions.MIN_PICTURES:
        raise Refusal(
            _("Too few pictures: a pack needs at least %(least)d, and this one has %(count)d.")
            % {"least": editions.MIN_PICTURES, "count": len(kept)}
        )
    with TemporaryDirectory(dir=settings.DATA_DIR, prefix="import-") as drafts:
        for file in kept:
            if not photo_path(file.key).exists():
                importing.write_draft(square_of(file), file.key, Path(drafts))
        importing.keep_drafts(Path(drafts))
    given = crediting.given_for(pack)[0]
    found = {file.key: importing.credit_for(file.name, given.get(file.pk, {})) for file in kept}
    with transaction.atomic():
        pack.bank = Bank.objects.update_or_create(
            slug=f"pack-{pack.pk}", defaults={"name": pack.name, "kind": Bank.Kind.PACK, "withdrawn_at": None}
        )[0]
        pack.save(update_fields=["bank"])
        pack.files.filter(pk__in=[file.pk for file in kept]).update(content=b"")
        return importing.publish(pack.bank, found, reason="Published in the admin")


def withdraw(pack: Pack, *, now: datetime) -> None:
    """Its editions and pictures stay, for the games that name them."""
    if not Bank.objects.filter(pack=pack, withdrawn_at=None).update(withdrawn_at=now, chosen_at=None):
        raise Refusal(_("This pack is not published."))


def square_of(file: PackFile) -> bytes:
    return bytes(file.content) or photo_path(file.key).read_bytes()
