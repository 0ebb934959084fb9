"""Avatars from the files that phones and cameras save."""

import os
from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageCms

from players.models import Avatar
from tests.factories import PlayerFactory
from tests.progress.test_profiles import upload

pytestmark = pytest.mark.django_db
RED, BLUE = (255, 0, 0), (0, 0, 255)


def halves(size, kind, **options):
    """Red on the left, blue on the right."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1]))
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


@pytest.fixture
def top_right_of(client):
    client.force_login(PlayerFactory())

    def through_the_form(content):
        assert upload(client, content).status_code == 302
        avatar = Image.open(BytesIO(Avatar.objects.get().image)).convert("RGB")
        return pytest.approx(avatar.getpixel((220, 30)), abs=12)

    return through_the_form


@pytest.mark.parametrize("kind", ["JPEG", "HEIF", "AVIF", "WEBP", "TIFF"])
@pytest.mark.parametrize(("orientation", "colour"), [(1, BLUE), (6, RED)])
def test_a_photo_is_turned_upright(top_right_of, kind, orientation, colour):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    assert colour == top_right_of(halves((160, 120), kind, exif=exif.tobytes()))


@pytest.mark.parametrize("kind", ["JPEG", "HEIF", "PNG"])
def test_a_colour_profile_is_applied(top_right_of, kind):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swaps_red_and_blue = srgb.replace(b"rXYZ", b"-XYZ").replace(b"bXYZ", b"rXYZ").replace(b"-XYZ", b"bXYZ")
    assert top_right_of(halves((160, 120), kind, icc_profile=swaps_red_and_blue)) == RED


@pytest.mark.parametrize(
    ("size", "kind"),
    [
        ((8064, 6048), "JPEG"),
        pytest.param((16320, 12240), "JPEG", marks=pytest.mark.lengthy),
        pytest.param((8064, 6048), "PNG", marks=pytest.mark.lengthy),
    ],
)
def test_a_phones_largest_photos_are_taken(top_right_of, size, kind):
    assert top_right_of(halves(size, kind) + os.urandom(20 * 2**20)) == BLUE
