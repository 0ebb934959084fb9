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

SIZE = 1200, 630
LEFT, LOGO_PX = 70, 400
NIGHT, YELLOW, WHITE, TEAL = "#150d38", "#ffd23f", "#fbf8ff", "#3ee0d0"
SALT = "preview"


def address(title: str, text: str) -> str:
    return reverse("preview", args=[signing.Signer(salt=SALT).sign_object([title[:80], text[:160]])])


@cache_control(public=True, max_age=30 * 24 * 3600)
def picture(request: HttpRequest, token: str) -> HttpResponse:
    try:
        title, text = signing.Signer(salt=SALT).unsign_object(token)
    except signing.BadSignature:
        raise Http404 from None
    return HttpResponse(_draw(title, text), content_type="image/png")


@lru_cache(64)
def _draw(title: str, text: str) -> bytes:
    canvas = Image.new("RGB", SIZE, NIGHT)
    with Image.open(str(finders.find("fifsite/icon-512.png"))) as logo:
        canvas.paste(logo.resize((LOGO_PX, LOGO_PX)), (SIZE[0] - LOGO_PX - 20, (SIZE[1] - LOGO_PX) // 2))
    pen, top = ImageDraw.Draw(canvas), 130
    pen.text((LEFT, 60), "Find it First", TEAL, _font(40))
    for words, size, width, colour in ((title, 72, 19, YELLOW), (text, 38, 37, WHITE)):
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
