"""The site's name, logo, colours and footer links."""

from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from io import BytesIO

from django.http import Http404, HttpRequest, HttpResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils.cache import patch_cache_control
from PIL import Image

from core.models import Brand
from core.remembering import remembered

USUAL = Brand()
LOGO_SIZES_PX = (96, 192, 512)


@dataclass(frozen=True)
class Look:
    name: str
    has_logo: bool
    button_colour: str
    light_colour: str
    dark_colour: str
    links: list[list[str]]
    digest: str  # changes with any of them

    @property
    def has_usual_name(self) -> bool:
        return self.name == USUAL.name

    @property
    def styles(self) -> str:
        """The variables that differ from those of tokens.css."""
        styles = f"--button: {self.button_colour};" * (self.button_colour != USUAL.button_colour)
        if (self.light_colour, self.dark_colour) != (USUAL.light_colour, USUAL.dark_colour):
            styles += f"--page: var(--light, {self.light_colour}) var(--dark, {self.dark_colour});"
            styles += "--glow: transparent;"
        return styles

    @property
    def logo_url(self) -> str:
        return self.icon_url(LOGO_SIZES_PX[0]) if self.has_logo else static("fifsite/logo.svg")

    @property
    def touch_icon_url(self) -> str:
        return self.icon_url(192)

    def icon_url(self, size_px: int) -> str:
        if self.has_logo:
            return reverse("brand_logo", args=[self.digest, size_px])
        return static(f"fifsite/icon-{size_px}.png")


@remembered(Brand)
def current() -> Look:
    return look_of(Brand.objects.first() or USUAL)


def look_of(brand: Brand) -> Look:
    colours = brand.button_colour, brand.light_colour, brand.dark_colour
    digest = sha256(repr((brand.name, colours, brand.links)).encode() + bytes(brand.logo)).hexdigest()[:12]
    return Look(brand.name, bool(brand.logo), *colours, brand.links, digest)


def subject(text: str) -> str:
    """Of a mail."""
    return f"[{current().name}] {text}"


@lru_cache(8)
def logo(digest: str, size_px: int) -> bytes:
    with Image.open(BytesIO(Brand.objects.get().logo)) as image:
        image.resize((size_px, size_px)).save(encoded := BytesIO(), "PNG")
    return encoded.getvalue()


def logo_file(request: HttpRequest, digest: str, size_px: int) -> HttpResponse:
    if not (look := current()).has_logo or size_px not in LOGO_SIZES_PX:
        raise Http404
    return _file(logo(look.digest, size_px), "image/png", is_current=digest == look.digest)


def stylesheet(request: HttpRequest, digest: str) -> HttpResponse:
    look = current()
    return _file(f":root, [data-theme] {{ {look.styles} }}\n", "text/css", is_current=digest == look.digest)


def _file(content: str | bytes, kind: str, *, is_current: bool) -> HttpResponse:
    """Another process may know a newer brand, and this one's file must not be kept under its address."""
    response = HttpResponse(content, content_type=kind)
    patch_cache_control(response, public=True, max_age=30 * 24 * 3600 * is_current)
    return response
