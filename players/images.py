"""Reads the picture files that phones and cameras save, for avatars and for banks."""

import warnings
from contextlib import suppress
from enum import StrEnum
from io import BytesIO
from pathlib import Path
from typing import IO

import pillow_heif
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

# Not all that Pillow knows: it would hand an EPS file to Ghostscript.
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF", "TIFF", "BMP")
MAX_MEGAPIXELS = 80
# A camera's JPEG is decoded at an eighth of its width, so it may be larger.
MAX_JPEG_MEGAPIXELS = 210
SHRINK_ABOVE_MEGAPIXELS = 25

pillow_heif.register_heif_opener()
Image.MAX_IMAGE_PIXELS = MAX_JPEG_MEGAPIXELS * 10**6


class Reason(StrEnum):
    """In words that can follow the file's name."""

    NOT_AN_IMAGE = "not a JPEG, HEIC, PNG, WebP, GIF, AVIF, TIFF or BMP image"
    TOO_LARGE = f"too large: over {MAX_MEGAPIXELS} megapixels"
    DAMAGED = "damaged or cut short"
    FORBIDDEN = "no permission to read it"
    INVISIBLE = "wholly transparent"


class Unusable(Exception):
    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


def read(file: Path | IO[bytes], *, side_px: int) -> Image.Image:
    """The first frame, upright and in RGBA, with its colour profile. It may be shrunk towards `side_px`."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=FORMATS) as image:
            is_cheap = image.format in ("JPEG", "MPO") and not image.info.get("progressive")
            if _megapixels(image) > (MAX_JPEG_MEGAPIXELS if is_cheap else MAX_MEGAPIXELS):
                raise Unusable(Reason.TOO_LARGE)
            image.draft(None, (2 * side_px, 2 * side_px))
            image.load()
            if _megapixels(image) > SHRINK_ABOVE_MEGAPIXELS:  # Each step below makes a copy.
                image.thumbnail((image.width // 4 + 1, image.height // 4 + 1), reducing_gap=None)
            with suppress(Exception):  # Damaged EXIF is no reason to lose the photo.
                ImageOps.exif_transpose(image, in_place=True)
            return _rgba(image)
    except Unusable:
        raise
    except Image.DecompressionBombError as error:
        raise Unusable(Reason.TOO_LARGE) from error
    except UnidentifiedImageError as error:
        raise Unusable(Reason.NOT_AN_IMAGE) from error
    except PermissionError as error:
        raise Unusable(Reason.FORBIDDEN) from error
    except Exception as error:  # Pillow's decoders raise errors of many kinds.
        raise Unusable(Reason.DAMAGED) from error


def in_srgb(image: Image.Image) -> Image.Image:
    """The image in the colours that its profile means, or as it is if it has no usable one. No metadata."""
    converted = None
    if profile := image.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):
            srgb, mode = ImageCms.createProfile("sRGB"), "RGBA" if image.mode == "RGBA" else "RGB"
            converted = ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode=mode)
    converted = converted or image.copy()
    converted.info = {}
    return converted


def _megapixels(image: Image.Image) -> float:
    return image.width * image.height / 10**6


def _rgba(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Pillow clips 16-bit grey to white instead of scaling it.
        image = image.convert("I").point(lambda level: level / 257).convert("L")
    if image.mode == "CMYK":
        image = in_srgb(image)
    return image.convert("RGBA")
