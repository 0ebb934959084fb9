import os

import pytest
from django.core.management import CommandError
from django.utils import timezone
from PIL import ExifTags, Image, ImageCms

from game.models import Bank, Picture
from game.pictures import editions
from game.pictures.originals import photo_path
from tests.game.pictures.samples import photo, photo_folder
from tests.site import Site


@pytest.fixture
def folder(tmp_path):
    return photo_folder(tmp_path / "Holiday")


def in_play():
    return {
        picture.title: picture
        for picture in Picture.objects.filter(pk__in=editions.solo_edition().picture_ids)
    }


def test_untidy_folder_becomes_the_bank_and_what_is_skipped_is_named(pictures, folder):
    (folder / "Été").mkdir()
    exif = Image.Exif()
    exif[ExifTags.Base.Make] = "Private"
    photo(20).save(folder / "Été" / "Cafe\u0301.JPG", exif=exif)
    photo(20).resize((200, 150)).save(folder / "larger copy.png")
    photo(21).save(folder / os.fsdecode(b"old_caf\xe9.png"))
    photo(22).save(folder / ".hidden.jpg")
    (folder / "._photo1.jpg").write_bytes(b"\0\5\26\7")
    (folder / "notes.txt").write_text("Not a photo")
    photo(23).save(folder / "IMG_1.HEIC")
    (folder / "loop").symlink_to(folder)
    (folder / "knot").symlink_to(folder / "knot")
    (folder / "Credits.CSV").write_text("File;Title;Author;Link\nÉté\\Café.JPG;Un café;Zoë;javascript:x\n")

    assert sorted(pictures("folder", folder).splitlines()) == [
        "Credits.CSV line 2: left out source_url, as it is no http(s) address, or a very long one",
        "New games use Holiday: 11 pictures, edition 1. The level stops at 11.",
        "Skipped knot: not a file",
        "Skipped larger copy.png: a duplicate of Été/Café.JPG",
        "Skipped loop: a link to a folder",
        "Skipped notes.txt: not a JPEG, HEIC, PNG, WebP, GIF, AVIF, TIFF or BMP image",
    ]
    cafe = in_play()["Un café"]
    assert (cafe.author, cafe.source_url) == ("Zoë", "")
    assert "old caf" in in_play()
    with Image.open(photo_path(cafe.key)) as stored:
        assert (stored.format, stored.size, dict(stored.getexif())) == ("WEBP", (384, 384), {})


@pytest.mark.parametrize(
    "name", ["#recycle", "2024/@eaDir", "$RECYCLE.BIN", "@Recycle", "__MACOSX", "Trash", "My Previews.lrdata"]
)
def test_bins_and_thumbnail_folders_are_left_out(pictures, folder, name):
    (folder / name).mkdir(parents=True)
    photo(20).save(folder / name / "deleted.jpg")
    assert f"Skipped {name}: a bin or a folder of thumbnails" in pictures("folder", folder)
    assert len(in_play()) == 8


def test_many_skipped_files_are_summed_up_by_reason(pictures, folder):
    for number in range(1200):
        (folder / f"{number:04}.xmp").write_text("<x/>")
    (folder / "cut.jpg").write_bytes((folder / "photo0.jpg").read_bytes()[:900])
    assert sorted(pictures("folder", folder).splitlines()[:-1]) == [
        "Skipped 0000.xmp and 1,199 more: not a JPEG, HEIC, PNG, WebP, GIF, AVIF, TIFF or BMP image "
        "(--name-skipped lists them)",
        "Skipped cut.jpg: damaged or cut short",
    ]
    assert pictures("folder", folder, "--name-skipped").count("Skipped") == 1201


def test_importing_again_updates_credits_and_makes_an_edition_only_for_other_photos(
    pictures, folder, tmp_path
):
    pictures("folder", folder)
    first = editions.solo_edition()
    (tmp_path / "mine.csv").write_text("file,author\nphoto0.jpg,Zoë\n")
    pictures("folder", folder, "--credits", tmp_path / "mine.csv")
    assert (editions.solo_edition(), in_play()["photo0"].author) == (first, "Zoë")

    photo(30).save(folder / "new.jpg")
    (folder / "photo0.jpg").unlink()
    assert "edition 2" in pictures("folder", folder)
    assert set(in_play()) == {"new", *(f"photo{number}" for number in range(1, 8))}
    assert all(
        photo_path(picture.key).exists() for picture in Picture.objects.filter(pk__in=first.picture_ids)
    )


def test_retired_photo_stays_out_also_when_saved_another_way(pictures, folder):
    pictures("folder", photo_folder(folder, 9))
    editions.retire([in_play()["photo0"]], now=timezone.now())
    (folder / "photo0.jpg").unlink()
    photo(0).save(folder / "again.png")
    assert "8 pictures, edition 2" in pictures("folder", folder)


def test_copy_is_a_duplicate_whether_it_applied_the_colour_profile_or_lost_it(pictures, folder):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swaps_red_and_blue = srgb.replace(b"rXYZ", b"-XYZ").replace(b"bXYZ", b"rXYZ").replace(b"-XYZ", b"bXYZ")
    photo(40).save(folder / "profiled.png", icc_profile=swaps_red_and_blue)
    photo(40).save(folder / "lost.jpg")
    Image.merge("RGB", photo(40).split()[::-1]).save(folder / "applied.jpg")
    assert pictures("folder", folder).count("a duplicate of profiled.png") == 2


def test_too_few_distinct_photos_change_nothing(pictures, folder, settings):
    photo(1).save(folder / "photo0.jpg")
    with pytest.raises(CommandError, match=r"Too few pictures.* at least 8, .* has 7"):
        pictures("folder", folder)
    assert [bank.slug for bank in Bank.objects.all()] == ["builtin"]
    assert list(settings.DATA_DIR.iterdir()) == []


def test_missing_folder_or_credits_file_is_named(pictures, folder):
    with pytest.raises(CommandError, match="nowhere is not a folder"):
        pictures("folder", folder / "nowhere")
    with pytest.raises(CommandError, match=r"Cannot read .*none\.csv"):
        pictures("folder", folder, "--credits", folder / "none.csv")


def test_folder_named_like_another_kind_of_bank_gets_its_own(pictures, folder):
    pictures("folder", folder, "--name", "Builtin")
    assert pictures().splitlines() == [
        "builtin         Drawings: 12 pictures, edition 1",
        "builtin-folder  Builtin: 8 pictures, edition 1 (in use)",
    ]


def test_bank_is_chosen_by_its_name_and_an_unknown_one_is_refused(pictures, folder):
    pictures("folder", folder)
    with pytest.raises(CommandError, match="Choose one of: builtin, holiday"):
        pictures("use", "cats")
    assert "New games use Drawings" in pictures("use", "drawings")


@pytest.mark.lengthy
def test_import_works_before_the_site_ever_ran_and_stays_in_use(tmp_path, folder):
    site = Site(tmp_path)
    assert site.fif("pictures", "folder", folder).stderr == ""
    assert site.fif("pictures", "list").stdout.splitlines() == [
        "builtin  Drawings: 1,900 pictures, edition 1",
        "holiday  Holiday: 8 pictures, edition 1 (in use)",
    ]
