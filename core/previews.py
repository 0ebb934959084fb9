"""The picture that other sites show beside a link. Its words are signed, so nobody else can choose them."""

from functools import lru_cache
from io import BytesIO
from textwrap import wrap

from django.contrib.staticfiles import finders
from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import cache_control
from PIL import Image, ImageDraw, ImageFont

from core import brand

SIZE = 1200, 630
LEFT, LOGO_PX = 70, 400
WHITE, TEAL = "#fbf8ff", "#3ee0d0"
SALT = "preview"


def address(title: str, text: str) -> str:
    token = signing.Signer(salt=SALT).sign_object([title[:80], text[:160]])
    # So that other sites fetch it again after a change of brand.
    return f"{reverse('preview', args=[token])}?{brand.current().digest}"


@cache_control(public=True, max_age=30 * 24 * 3600)
def picture(request: HttpRequest, token: str) -> HttpResponse:
    try:
        title, text = signing.Signer(salt=SALT).unsign_object(token)
    except signing.BadSignature:
        raise Http404 from None
    return HttpResponse(_draw(title, text, brand.current().digest), content_type="image/png")


@lru_cache(64)
def _draw(title: str, text: str, digest: str) -> bytes:
    look = brand.current()
    canvas = Image.new("RGB", SIZE, look.dark_colour)
    file = BytesIO(brand.logo(digest, 512)) if look.has_logo else str(finders.find("fifsite/icon-512.png"))
    with Image.open(file) as stored:
        logo = stored.convert("RGBA").resize((LOGO_PX, LOGO_PX))
    canvas.paste(logo, (SIZE[0] - LOGO_PX - 20, (SIZE[1] - LOGO_PX) // 2), logo)
    pen, top = ImageDraw.Draw(canvas), 130
    if title != look.name:
        pen.text((LEFT, 60), look.name, TEAL, _font(40))
    for words, size, width, colour in ((title, 72, 19, look.button_colour), (text, 38, 37, WHITE)):
        for line in wrap(words, width, max_lines=3, placeholder="…"):
            pen.text((LEFT, top), line, colour, _font(size))
            top += size * 6 // 5
        top += 24
    encoded = BytesIO()
    canvas.save(encoded, "PNG")
    return encoded.getvalue()


def _font(size: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(str(finders.find("fifsite/fonts/fredoka.woff2")), size)
    font.set_variation_by_axes([600])
    return font
