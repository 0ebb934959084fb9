"""A bank made from the operator's own photos."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import transaction
from django.utils.text import slugify
from PIL import Image

from core.refusals import Refusal
from game.pictures import credits_csv, editions, importing
from game.pictures.credits import Credit, plain
from game.pictures.likeness import Look, Looks
from game.pictures.models import Bank, Edition, Picture
from game.pictures.originals import photo_path
from game.pictures.skipping import BIN_OR_THUMBNAILS, Skipped, is_bin_or_thumbnails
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

    files.sort(key=lambda file: importing.precedence(file, (folder / file).stat().st_size, given))
    with TemporaryDirectory(dir=settings.DATA_DIR, prefix="import-") as drafts:
        found = {}
        for file, key, photo in _distinct(folder, progress(files), _retired(_slug(name)), skipped):
            if not photo_path(key).exists():
                importing.write_draft(photo.encoded(), key, Path(drafts))
            found[key] = importing.credit_for(file, given.get(file, {}))
        for line in skipped.lines(name_all=name_all_skipped):
            note(line)
        if len(found) < editions.MIN_PICTURES:
            raise Refusal(
                f"Too few pictures: a bank needs at least {editions.MIN_PICTURES}, "
                f"and {plain(str(folder))} has {len(found)} that can be used. Nothing was changed."
            )
        importing.keep_drafts(Path(drafts))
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
            skip(entry, BIN_OR_THUMBNAILS)
        elif entry.is_dir() and not entry.is_symlink():
            yield from _walk(entry, top, skipped)
        else:
            skip(entry, "a link to a folder" if entry.is_dir() else "not a file")
    return None


def _own_credits(folder: Path, files: list[str]) -> Path | None:
    return next((folder / file for file in files if file.lower() == importing.CREDITS_FILE), None)


def _slug(name: str) -> str:
    slug = slugify(name, allow_unicode=True)[:50] or "photos"
    is_reserved = slug in (Bank.Kind.BUILTIN, Bank.Kind.UNSPLASH) or re.fullmatch(r"pack-\d+", slug)
    return f"{slug}-folder" if is_reserved else slug


def _retired(slug: str) -> Looks[str]:
    looks = Looks[str]()
    for picture in Picture.objects.filter(bank__slug=slug, retired_at__isnull=False):
        with suppress(FileNotFoundError), Image.open(photo_path(picture.key)) as square:
            looks.add({Look.of(square)}, picture.key)
    return looks


def _distinct(
    folder: Path, files: Iterable[str], retired: Looks[str], skipped: Skipped
) -> Iterator[tuple[str, str, importing.Photo]]:
    kept = Looks[str]()
    for file in files:
        try:
            photo = importing.read(folder / file)
        except images.Unusable as unusable:
            skipped.add(file, unusable.reason)
            continue
        if original := kept.find(photo.looks):
            skipped.add(file, "a duplicate", f"a duplicate of {plain(original)}")
            continue
        kept.add(photo.looks, file)
        # A retired photo stays retired, also when it comes back saved another way.
        yield file, retired.find(photo.looks) or photo.key, photo


@transaction.atomic
def _publish(name: str, found: dict[str, Credit], now: datetime) -> Edition:
    bank, _ = Bank.objects.update_or_create(
        slug=_slug(name), defaults={"name": name, "kind": Bank.Kind.FOLDER}
    )
    edition = importing.publish(bank, found, reason="Imported from a folder")
    editions.choose(bank, now=now)
    return edition
