"""How a hosted picture looks on a card: turned, zoomed and shifted a little, never recoloured."""

import random
from io import BytesIO

from django.utils.crypto import salted_hmac
from PIL import Image

from game.pictures.originals import original

CARD_PX = 224
THUMBNAIL_PX = 160
VARIANTS = 4
# Twelve of these and a snapshot stay under 60 kB.
MAX_CARD_BYTES = 4600
BACKGROUNDS = ("#fff1b8", "#ffdfd0", "#ffdcec", "#e8dcff", "#d3e8ff", "#cdf5ee", "#dcf7cc", "#fffdf6")


def render_variant(kind: str, key: str, number: int) -> bytes:
    # Keyed with the site's secret, so that nobody can build a table from bytes to pictures elsewhere.
    dice = random.Random(salted_hmac("variants", key).digest())
    backgrounds = dice.sample(BACKGROUNDS, VARIANTS)
    turns = dice.sample((-15, -6, 6, 15), VARIANTS)
    dice.seed(dice.getrandbits(64) + number)

    subject = original(kind, key, round(CARD_PX * dice.uniform(0.72, 0.84)))
    subject = subject.rotate(turns[number] + dice.uniform(-3, 3), Image.Resampling.BICUBIC, expand=True)
    left, top = ((CARD_PX - side) // 2 + dice.randint(-6, 6) for side in subject.size)
    card = Image.new("RGB", (CARD_PX, CARD_PX), backgrounds[number])
    card.paste(subject, (left, top), subject)
    return _within_budget(card)


def thumbnail(kind: str, key: str) -> bytes:
    return _webp(original(kind, key, THUMBNAIL_PX), quality=80)


def _within_budget(card: Image.Image) -> bytes:
    for quality in (70, 45):
        if len(encoded := _webp(card, quality)) <= MAX_CARD_BYTES:
            return encoded
    # A busy photo reads better a little soft than in blocks. The browser scales it back up.
    while len(encoded := _webp(card, quality=30)) > MAX_CARD_BYTES:
        card = card.resize((card.width * 4 // 5, card.height * 4 // 5))
    return encoded


def _webp(image: Image.Image, quality: int) -> bytes:
    encoded = BytesIO()
    image.save(encoded, "WEBP", quality=quality, method=2)
    return encoded.getvalue()
