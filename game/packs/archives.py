"""The files of an uploaded zip. They are read into memory, and no name is ever used as a path."""

import re
import stat
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import PurePosixPath
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from django.utils.translation import gettext as _

from core.refusals import Refusal
from game.pictures.credits import plain
from game.pictures.skipping import BIN_OR_THUMBNAILS, is_bin_or_thumbnails
from players import images

MAX_FILES = 2000
MAX_FILE_MB = 32
MAX_UNPACKED_MB = 100
MAX_DEPTH = 10
MAX_NAME = 300
ARCHIVE_ENDINGS = (".zip", ".7z", ".rar", ".tar", ".gz", ".tgz")
SYSTEM_FILES = ("__macosx", "thumbs.db", "desktop.ini")

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError, OverflowError)


class Incoming(NamedTuple):
    name: str
    size: int
    read: Callable[[], bytes]  # may raise `images.Unusable`
    cause: str = ""  # for skipping it unread


def is_system_file(path: PurePosixPath) -> bool:
    return any(part.startswith(".") or part.lower() in SYSTEM_FILES for part in path.parts)


def files_of(upload: IO[bytes]) -> list[Incoming]:
    """Named from the zip's top folder, if all are in one."""
    try:
        archive = ZipFile(upload)
    except _DAMAGE as error:
        raise Refusal(_("It is damaged, or is not a zip.")) from error
    named = [(_path(member), member) for member in archive.infolist()]
    named = [
        (path, member)
        for path, member in named
        if path.name and not (member.filename.endswith(("/", "\\")) or is_system_file(path))
    ]
    _check_size([member for path, member in named])
    for path, member in named:
        _check_member(path, member)
    if len({path.parts[0] for path, member in named}) == 1 and all(path.parent.name for path, __ in named):
        named = [(PurePosixPath(*path.parts[1:]), member) for path, member in named]
    return [
        Incoming(
            str(path)[-MAX_NAME:], member.file_size, partial(_read, archive, member), _cause(path, member)
        )
        for path, member in named
    ]


def _path(member: ZipInfo) -> PurePosixPath:
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so.
            name = name.encode("cp437").decode()
    path = PurePosixPath(plain(name).replace("\\", "/"))
    if path.is_absolute() or ".." in path.parts or re.match(r"[A-Za-z]:/", str(path)):
        raise Refusal(_("The path “%s” leads outside the zip.") % str(path)[:MAX_NAME])
    return path


def _check_size(members: list[ZipInfo]) -> None:
    if not members:
        raise Refusal(_("It holds no pictures."))
    if len(members) > MAX_FILES:
        raise Refusal(_("It holds more than %d files. Split it into several zips.") % MAX_FILES)
    if sum(member.file_size for member in members) > MAX_UNPACKED_MB * 2**20:
        raise Refusal(_("It unpacks to more than %d MB. Split it into several zips.") % MAX_UNPACKED_MB)


def _check_member(path: PurePosixPath, member: ZipInfo) -> None:
    if path.suffix.lower() in ARCHIVE_ENDINGS:
        raise Refusal(_("It holds another archive, “%s”. Unpack that one first.") % path.name[:MAX_NAME])
    if len(path.parent.parts) > MAX_DEPTH:
        raise Refusal(_("Its folders are nested more than %d deep.") % MAX_DEPTH)
    if member.flag_bits & _ENCRYPTED:
        raise Refusal(_("It has a password. Make the zip again without one."))
    # Python unpacks the other methods with no bound on memory.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Refusal(_("It uses an unusual compression. Make the zip again with Deflate, the usual one."))


def _cause(path: PurePosixPath, member: ZipInfo) -> str:
    if stat.S_ISLNK(member.external_attr >> 16):
        return "a link"
    if member.file_size > MAX_FILE_MB * 2**20:
        return f"too large: over {MAX_FILE_MB} MB"
    return f"in {BIN_OR_THUMBNAILS}" if any(map(is_bin_or_thumbnails, path.parent.parts)) else ""


def _read(archive: ZipFile, member: ZipInfo) -> bytes:
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)  # The bound holds even if the zip lies about the size.
    except _DAMAGE as error:
        raise images.Unusable(images.Reason.DAMAGED) from error
