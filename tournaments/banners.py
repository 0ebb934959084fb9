"""The picture at the top of an event's page."""

import hashlib

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import cache_control

from players import avatars
from tournaments.models import Banner

SIZE_PX = 1200, 300


def of(upload: "UploadedFile[bytes]") -> Banner:
    """Unsaved."""
    webp = avatars.redraw(upload, SIZE_PX)
    return Banner(digest=hashlib.sha256(webp).hexdigest()[:32], image=webp)


def forget_if_unused(digest: str | None) -> None:
    Banner.objects.filter(pk=digest or "", events=None).delete()


@cache_control(public=True, max_age=7 * 24 * 3600, immutable=True)
def image(request: HttpRequest, digest: str) -> HttpResponse:
    return HttpResponse(bytes(get_object_or_404(Banner, pk=digest).image), "image/webp")
