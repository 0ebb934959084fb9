"""Any photo that people have, turned into the upright sRGB square that the site keeps."""

import warnings
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

SIDE_PX = 384
MAX_MEGAPIXELS = 80
# Not all that Pillow knows: it would hand an EPS file to Ghostscript.
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "TIFF", "BMP")

_GIANT = f"too large: over {MAX_MEGAPIXELS} megapixels"
_FAINTEST_INK = 32


class Unusable(Exception):
    """Says why, in words that can follow the file's name."""


def square(path: Path) -> Image.Image:
    """A photo is cropped to its middle; a cut-out is shown whole. Either keeps its colour profile."""
    photo = _decoded(path)
    alpha = photo.getchannel("A")
    levels = [level for level, count in enumerate(alpha.histogram()) if count]
    if levels[-1] < _FAINTEST_INK:
        raise Unusable("wholly transparent")
    if levels[0] < _FAINTEST_INK:
        # Half way up a soft edge is where copies of all sizes agree that it is.
        cut_out = photo.crop(alpha.point(lambda level: 255 * (level > levels[-1] // 2)).getbbox())
        scale = SIDE_PX / max(cut_out.size)
        size = (max(1, round(cut_out.width * scale)), max(1, round(cut_out.height * scale)))
        result = ImageOps.pad(cut_out.resize(size, Image.Resampling.LANCZOS), (SIDE_PX, SIDE_PX))
    else:
        result = ImageOps.fit(photo, (SIDE_PX, SIDE_PX), Image.Resampling.LANCZOS)
    result.info = {"icc_profile": photo.info.get("icc_profile")}
    return result


def in_srgb(image: Image.Image) -> Image.Image:
    """The image in the colours that its profile means, or as it is if it has no usable one."""
    converted = None
    if profile := image.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):
            srgb, mode = ImageCms.createProfile("sRGB"), "RGBA" if image.mode == "RGBA" else "RGB"
            converted = ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode=mode)
    converted = converted or image.copy()
    converted.info = {}
    return converted


def _decoded(path: Path) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as image:
            if image.width * image.height > MAX_MEGAPIXELS * 10**6:
                raise Unusable(_GIANT)
            image.draft(None, (2 * SIDE_PX, 2 * SIDE_PX))
            image.load()
            with suppress(Exception):  # Damaged EXIF is no reason to lose the photo.
                ImageOps.exif_transpose(image, in_place=True)
            return _rgba(image)
    except Unusable:
        raise
    except Image.DecompressionBombError as error:
        raise Unusable(_GIANT) from error
    except UnidentifiedImageError as error:
        if path.suffix.lower() in (".heic", ".heif"):
            raise Unusable("HEIC cannot be read; export it as JPEG") from error
        raise Unusable("not a JPEG, PNG, WebP, GIF, AVIF, TIFF or BMP image") from error
    except PermissionError as error:
        raise Unusable("no permission to read it") from error
    except Exception as error:  # Pillow's decoders raise errors of many kinds.
        raise Unusable("damaged or cut short") from error


def _rgba(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Pillow clips 16-bit grey to white instead of scaling it.
        image = image.convert("I").point(lambda level: level / 257).convert("L")
    if image.mode == "CMYK":
        image = in_srgb(image)
    return image.convert("RGBA")
