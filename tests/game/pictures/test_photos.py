from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageCms, ImageDraw

from game.pictures.likeness import Look
from game.pictures.photos import square
from players.images import Unusable, in_srgb
from tests.game.pictures.samples import photo

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


@pytest.fixture
def saved(tmp_path):
    def through_a_file(image, name, **options):
        image.save(tmp_path / name, **options)
        return in_srgb(square(tmp_path / name))

    return through_a_file


def colour(image, x=192, y=192):
    return pytest.approx(image.getpixel((x, y)), abs=4)


def disc(fill, background="white", box=(20, 20, 180, 180)):
    image = Image.new("RGBA", (200, 200), background)
    ImageDraw.Draw(image).ellipse(box, fill)
    return image


@pytest.mark.parametrize(("orientation", "top_right"), [(1, BLUE), (6, RED)])
def test_photo_is_turned_as_its_exif_says(saved, orientation, top_right):
    image = Image.new("RGB", (80, 60), BLUE)
    image.paste(RED, (0, 0, 40, 60))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    assert top_right == colour(saved(image, "a.jpg", exif=exif), 340, 40)


def test_cmyk_keeps_its_colour(saved):
    assert colour(saved(Image.new("CMYK", (40, 40), (0, 255, 255, 0)), "a.jpg")) == RED


@pytest.mark.parametrize(
    "profile",
    [ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes(), b"junk"],
    ids=["sound", "damaged"],
)
def test_cut_out_with_a_colour_profile_keeps_its_colour_and_transparency(saved, profile):
    result = saved(disc(RED, background=0), "a.png", icc_profile=profile)
    assert (colour(result), result.getpixel((2, 2))[3]) == (RED, 0)


def test_sixteen_bit_grey_is_scaled_not_clipped(saved):
    assert colour(saved(Image.new("I;16", (40, 40), 0x8080), "a.png")) == (128, 128, 128, 255)


def test_palette_cut_out_loses_its_margins_and_keeps_its_shape(saved):
    image = Image.new("P", (200, 200))
    image.putpalette([0, 255, 0, 255, 0, 0])
    image.paste(1, (0, 0, 60, 30))
    result = saved(image, "a.png", transparency=0)
    assert (colour(result), result.getbbox()) == (RED, (0, 96, 384, 288))


def test_animation_gives_its_first_frame(saved):
    first, second = (Image.new("RGB", (40, 40), fill) for fill in (RED, BLUE))
    assert colour(saved(first, "a.gif", save_all=True, append_images=[second])) == RED


@pytest.mark.parametrize("side", [9_000, 14_000])
def test_giant_is_refused(saved, side):
    with pytest.raises(Unusable, match="too large"):
        saved(Image.new("1", (side, side)), "a.png", compress_level=1)


def test_invisible_picture_is_refused(saved):
    with pytest.raises(Unusable, match="wholly transparent"):
        saved(Image.new("RGBA", (40, 40)), "a.png")


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF"])
def test_file_that_was_cut_short_is_refused(tmp_path, kind):
    photo(1).save(whole := BytesIO(), kind)
    (tmp_path / "a").write_bytes(whole.getvalue()[: whole.tell() * 2 // 3])
    with pytest.raises(Unusable, match="cut short"):
        square(tmp_path / "a")


@pytest.mark.parametrize(
    ("name", "size", "options"),
    [("a.jpg", (800, 600), {"quality": 30}), ("a.webp", (400, 300), {}), ("a.gif", (161, 121), {})],
)
def test_copy_saved_another_way_looks_the_same_and_another_photo_does_not(saved, name, size, options):
    original = photo(1, (800, 600))
    look = Look.of(saved(original, "original.bmp"))
    assert look.resembles(Look.of(saved(original.resize(size), name, **options)))
    assert not look.resembles(Look.of(saved(photo(2, size), name, **options)))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (disc("red"), disc("green")),
        (disc("navy", "navy"), disc("darkblue", "darkblue")),
        (disc("red", box=(90, 90, 110, 110)), disc("orange", box=(90, 90, 110, 110))),
        (disc("black", background=0), disc("white", background=0)),
        (disc("black", background=0), disc("black", "black")),
    ],
)
def test_simple_pictures_that_differ_in_colour_are_distinct(saved, one, other):
    assert not Look.of(saved(one, "a.png")).resembles(Look.of(saved(other, "b.png")))


def test_pictures_that_differ_in_one_small_detail_are_distinct(saved):
    def numbered(number):
        image = Image.new("RGB", (400, 300), "white")
        ImageDraw.Draw(image).text((200, 150), number, "black", font_size=60, anchor="mm")
        return Look.of(saved(image, "a.png"))

    assert not numbered("16").resembles(numbered("18"))
