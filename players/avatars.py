"""A player's picture: a face that follows from their id, or an upload of which only the pixels are kept."""

import hashlib
from dataclasses import dataclass
from io import BytesIO
from threading import Lock

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from PIL import ImageOps

from core.refusals import Refusal
from players import images
from players.models import Avatar, Player

SIDE_PX = 256
MAX_MB = 32
# A large picture takes hundreds of megabytes to decode.
_one_at_a_time = Lock()

COLOURS = ("#ffd23f", "#ff7aae", "#3ee0d0", "#5ce888", "#ff9d5c", "#b79cff", "#7cc4ff", "#d4ec5a")
# Strokes on a square of 24.
EYES = (
    "M8.5 9v2M15.5 9v2",
    "M6.5 11q2-3 4 0M13.5 11q2-3 4 0",
    "M8.5 9v2M14 10.5h3",
    "M7 8.5l3 1.5-3 1.5M17 8.5l-3 1.5 3 1.5",
    "M6 10a2.3 2.3 0 1 0 0-.1M13.4 10a2.3 2.3 0 1 0 0-.1M11 10h2",
    "M5.5 9h13M7 9v2h3V9M14 9v2h3V9",
)
MOUTHS = (
    "M8 15q4 4 8 0",
    "M8.5 15h7a3.5 3.5 0 0 1-7 0z",
    "M9.5 17q4 .5 6-2",
    "M7.5 15.5q2.2 3 4.5 0q2.2 3 4.5 0",
    "M10.3 16.5a1.7 1.7 0 1 0 0-.1",
)
HAIR = ("", "M12 1v4M8.500 2l1 3M15.500 2l-1 3", "M3 6q6 1 9-4q3 5 9 4", "M11 1q4 3 0 4")


@dataclass(frozen=True)
class Face:
    colour: str
    strokes: str


def face_of(player_id: int) -> Face:
    drawn = hashlib.sha256(str(player_id).encode()).digest()
    colour, *parts = (
        each[byte % len(each)] for each, byte in zip((COLOURS, EYES, MOUTHS, HAIR), drawn, strict=False)
    )
    return Face(colour, "".join(parts))


def too_large() -> str:
    return _("That file is too large. The most is %d MB.") % MAX_MB


def redraw(upload: "UploadedFile[bytes]", size_px: tuple[int, int] = (SIDE_PX, SIDE_PX)) -> bytes:
    """A WebP of that size, without the file's metadata or anything else that was hidden in it."""
    if (upload.size or 0) > MAX_MB * 2**20:
        raise Refusal(too_large())
    try:
        with _one_at_a_time:
            fitted = images.in_srgb(ImageOps.fit(images.read(upload, side_px=max(size_px)), size_px))
    except images.Unusable as unusable:
        if unusable.reason == images.Reason.TOO_LARGE:
            message = _("That picture is too large. The most is %d megapixels.") % images.MAX_MEGAPIXELS
        else:
            message = _("That is not a picture that we can use. Choose a JPEG, HEIC, PNG, WebP or GIF.")
        raise Refusal(message) from None
    encoded = BytesIO()
    fitted.save(encoded, "WEBP", quality=85)
    return encoded.getvalue()


@transaction.atomic
def store(player: Player, webp: bytes) -> None:
    player.avatar_digest = hashlib.sha256(webp).hexdigest()[:16]
    player.save(update_fields=["avatar_digest"])
    Avatar.objects.update_or_create(player=player, defaults={"image": webp})


@transaction.atomic
def remove(player: Player) -> None:
    player.avatar_digest = ""
    player.save(update_fields=["avatar_digest"])
    Avatar.objects.filter(player=player).delete()


@cache_control(public=True, max_age=7 * 24 * 3600, immutable=True)
def image(request: HttpRequest, player_id: int, digest: str) -> HttpResponse:
    player = get_object_or_404(Player.objects.select_related("avatar"), pk=player_id, avatar_digest=digest)
    return HttpResponse(bytes(player.avatar.image), "image/webp")
