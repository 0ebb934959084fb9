"""A bank made from the operator's own photos."""

import hashlib
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import transaction
from django.utils.text import slugify
from PIL import Image

from core.refusals import Refusal
from game.pictures import credits_csv, editions, photos
from game.pictures.credits import LINKS, TEXTS, Credit, plain, tidy
from game.pictures.likeness import Look, Looks
from game.pictures.models import Bank, Edition, Picture
from game.pictures.originals import photo_path
from game.pictures.skipping import Skipped, is_bin_or_thumbnails
from players import images

Note = Callable[[str], None]


def import_folder(
    folder: Path,
    *,
    now: datetime,
    note: Note,
    credits_file: Path | None = None,
    name: str = "",
    name_all_skipped: bool = False,
    progress: Callable[[list[str]], Iterable[str]] = iter,
) -> Edition:
    """Make the folder's photos the bank in use, and `note` the files and credits that are left out."""
    if not os.path.isdir(folder):  # noqa: PTH112  Path.is_dir raises where it may not look.
        raise Refusal(f"{plain(str(folder))} is not a folder.")
    name = (plain(name) or plain(folder.resolve().name) or "Photos")[:100]
    skipped = Skipped()
    files = sorted(_walk(folder, folder, skipped))
    credits_file = credits_file or _own_credits(folder, files)
    files = [
        file for file in files if not (credits_file and (folder / file).resolve() == credits_file.resolve())
    ]
    given, notes = credits_csv.read(credits_file, files) if credits_file else ({}, [])
    for line in notes:
        note(line)

    # Of several copies the first is kept: the credited one, then the largest, then the plainest name.
    files.sort(key=lambda file: (file not in given, -(folder / file).stat().st_size, len(file)))
    with TemporaryDirectory(dir=settings.DATA_DIR, prefix="import-") as drafts:
        found = {}
        for file, key, square in _distinct(folder, progress(files), _retired(_slug(name)), skipped):
            _draft(square, key, Path(drafts))
            credit = given.get(file, {})
            found[key] = tidy(credit | {"title": credit.get("title") or _title(file)})
        for line in skipped.lines(name_all=name_all_skipped):
            note(line)
        if len(found) < editions.MIN_PICTURES:
            raise Refusal(
                f"Too few pictures: a bank needs at least {editions.MIN_PICTURES}, "
                f"and {plain(str(folder))} has {len(found)} that can be used. Nothing was changed."
            )
        for draft in Path(drafts).iterdir():
            photo_path(draft.name).parent.mkdir(exist_ok=True)
            draft.replace(photo_path(draft.name))
    return _publish(name, found, now)


def _walk(folder: Path, top: Path, skipped: Skipped) -> Iterator[str]:
    def skip(path: Path, why: str) -> None:
        skipped.add(str(path.relative_to(top)), why)

    try:
        entries = sorted(folder.iterdir())
    except OSError as error:
        return skip(
            folder, "no permission to read it" if isinstance(error, PermissionError) else "unreadable"
        )
    for entry in entries:
        if entry.name.startswith(".") or (entry.is_dir() and entry.samefile(settings.DATA_DIR)):
            continue
        if entry.is_file():
            yield entry.relative_to(top).as_posix()
        elif is_bin_or_thumbnails(entry.name):
            skip(entry, "a bin or a folder of thumbnails")
        elif entry.is_dir() and not entry.is_symlink():
            yield from _walk(entry, top, skipped)
        else:
            skip(entry, "a link to a folder" if entry.is_dir() else "not a file")
    return None


def _own_credits(folder: Path, files: list[str]) -> Path | None:
    return next((folder / file for file in files if file.lower() == "credits.csv"), None)


def _slug(name: str) -> str:
    slug = slugify(name, allow_unicode=True)[:50] or "photos"
    return f"{slug}-folder" if slug in (Bank.Kind.BUILTIN, Bank.Kind.UNSPLASH) else slug


def _title(file: str) -> str:
    return plain(re.sub(r"[_-]+", " ", PurePosixPath(file).stem)) or "Untitled"


def _retired(slug: str) -> Looks[str]:
    looks = Looks[str]()
    for picture in Picture.objects.filter(bank__slug=slug, retired_at__isnull=False):
        with suppress(FileNotFoundError), Image.open(photo_path(picture.key)) as square:
            looks.add({Look.of(square)}, picture.key)
    return looks


def _distinct(
    folder: Path, files: Iterable[str], retired: Looks[str], skipped: Skipped
) -> Iterator[tuple[str, str, Image.Image]]:
    kept = Looks[str]()
    for file in files:
        try:
            as_saved = photos.square(folder / file)
        except images.Unusable as unusable:
            skipped.add(file, unusable.reason)
            continue
        square = images.in_srgb(as_saved)
        # Some programs apply a colour profile when they save a copy, and others just drop it.
        looks = {Look.of(square), Look.of(as_saved)}
        if original := kept.find(looks):
            skipped.add(file, "a duplicate", f"a duplicate of {plain(original)}")
            continue
        kept.add(looks, file)
        # A retired photo stays retired, also when it comes back saved another way.
        yield file, retired.find(looks) or hashlib.sha256(square.tobytes()).hexdigest()[:32], square


def _draft(square: Image.Image, key: str, drafts: Path) -> None:
    if not photo_path(key).exists():
        with (drafts / key).open("wb") as file:
            square.save(file, "WEBP", quality=88)
            file.flush()
            os.fsync(file.fileno())


@transaction.atomic
def _publish(name: str, found: dict[str, Credit], now: datetime) -> Edition:
    bank, _ = Bank.objects.update_or_create(
        slug=_slug(name), defaults={"name": name, "kind": Bank.Kind.FOLDER}
    )
    pictures = Picture.objects.bulk_create(
        [Picture(bank=bank, key=key, **credit) for key, credit in found.items()],
        update_conflicts=True,
        unique_fields=["bank", "key"],
        update_fields=[*TEXTS, *LINKS],
    )
    edition = editions.publish(bank, pictures, reason="Imported from a folder")
    editions.choose(bank, now=now)
    return edition
