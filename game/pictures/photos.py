"""Any photo that people have, turned into the upright square that the site keeps."""

from pathlib import Path
from typing import IO

from PIL import Image, ImageOps

from players import images

SIDE_PX = 384

_FAINTEST_INK = 32


def square(file: Path | IO[bytes]) -> Image.Image:
    """A photo is cropped to its middle; a cut-out is shown whole. Either keeps its colour profile."""
    photo = images.read(file, side_px=SIDE_PX)
    alpha = photo.getchannel("A")
    levels = [level for level, count in enumerate(alpha.histogram()) if count]
    if levels[-1] < _FAINTEST_INK:
        raise images.Unusable(images.Reason.INVISIBLE)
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
