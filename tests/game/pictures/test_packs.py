"""Uploading a pack in the admin, looking through it and publishing it."""

from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_STORED

import pytest
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.test import Client
from PIL import Image
from pytest_django.asserts import assertContains, assertNotContains

from engine import games
from game.models import Bank, Pack, Picture
from game.packs import archives, reading, uploading
from game.pictures import editions, importing
from game.pictures.originals import photo_path
from ops import backups
from tests.clock import work
from tests.factories import PlayerFactory
from tests.game.pictures.packs import jpeg, photos, published_pack, zipped
from tests.game.pictures.samples import photo_folder


class Page:
    """A pack's page in the admin."""

    def __init__(self, client, clock, url):
        self.client, self.clock, self.url = client, clock, url

    def get(self):
        return self.client.get(self.url)

    def press(self, button, **fields):
        return self.client.post(self.url, {button: "1"} | fields, follow=True)

    def add(self, *files):
        self.press("upload", files=files)
        work(self.clock, reading.KIND)
        return self.get()

    def publish(self, **fields):
        return self.press("publish", **{"last_seen": self.get().context["last_seen"]} | fields)


@pytest.fixture
def page(db, few_drawings, client, clock):
    editions.install_builtin()
    client.force_login(PlayerFactory(is_staff=True, is_superuser=True))
    return Page(client, clock, client.post("/admin/game/pack/add/", {"name": "<b>Birds</b>"}).url)


def a_zip(content):
    return SimpleUploadedFile("Holiday.ZIP", content)


def names(state):
    return sorted(Pack.objects.get().files.filter(state=state).values_list("name", flat=True))


def offered():
    return list(games.get("pictures").packs().values())


def test_a_pack_of_several_uploads_is_used_by_nothing_until_it_is_published(page):
    page.add(*photos(range(5)))
    assertContains(page.publish(), "at least 8, and this one has 5")
    assertNotContains(
        page.add(a_zip(zipped({f"{seed}.jpg": jpeg(seed) for seed in range(5, 8)}))), "<b>Birds"
    )
    assert (offered(), Bank.objects.count()) == ([], 1)
    assertContains(page.publish(), "Published, with 8 pictures")
    assert (offered(), editions.solo_edition().bank.slug) == (["<b>Birds</b>"], "builtin")


def test_a_zip_as_people_make_it_gives_its_pictures_credits_and_causes(page):
    files = {
        "Été/": b"",
        "Été/Plage_d’été.JPG": jpeg(0),
        "Été\\Tokyo\\東京.JPEG": jpeg(1),
        "Été/XXXX.jpg": jpeg(2),
        "Été/larger copy.jpg": jpeg(0, (192, 144)),
        "Été/notes.txt": b"Hello",
        "Été/cut.jpg": jpeg(3)[:-400],
        "Été/Thumbs/small.jpg": jpeg(4),
        "Été/Credits.CSV": "\ufeffFile;Author\r\nPlage_d’été.jpg;Zoë\r\ngone.jpg;Nobody\r\n".encode(),
        "Été/.DS_Store": b"0",
        "Été/Thumbs.db": b"0",
        "__MACOSX/Été/._XXXX.jpg": b"0",
    }
    shown = page.add(a_zip(zipped(files, ZIP_STORED)))
    assert names("kept") == ["Plage_d’été.JPG", "Tokyo/東京.JPEG", "XXXX.jpg"]
    assert names("skipped") == ["Thumbs/small.jpg", "cut.jpg", "larger copy.jpg", "notes.txt"]
    for text in ("a duplicate of Plage_d’été.JPG", "not a JPEG", "damaged", "thumbnails", "Zoë", "gone.jpg"):
        assertContains(shown, text)


@pytest.mark.parametrize(("written", "name"), [("日é".encode(), "日é"), ("Größe".encode("cp437"), "Größe")])
def test_names_that_a_zip_does_not_mark_as_utf8_are_read(page, written, name):
    page.add(a_zip(zipped({"XXXXX.jpg": jpeg(0)}).replace(b"XXXXX", written)))
    assert names("kept") == [f"{name}.jpg"]


def with_password(content):
    flags = content.index(b"PK\x01\x02") + 8
    return content[:flags] + b"\x01" + content[flags + 1 :]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: zipped({"a.jpg": jpeg(0), "../b.jpg": jpeg(1)}), "leads outside"),
        (lambda: zipped({"a\\..\\..\\b.jpg": jpeg(1)}), "leads outside"),
        (lambda: zipped({"/b.jpg": jpeg(1)}), "leads outside"),
        (lambda: zipped({"C:\\b.jpg": jpeg(1)}), "leads outside"),
        (lambda: zipped({"a.jpg": jpeg(0), "more.Zip": zipped({"b.jpg": jpeg(1)})}), "another archive"),
        (lambda: zipped({"a/" * 11 + "b.jpg": jpeg(1)}), "nested more than 10"),
        (lambda: zipped({"a.bmp": bytes(100 * 2**20 + 1)}), "more than 100 MB"),
        (lambda: zipped({f"{number}.jpg": b"" for number in range(2001)}), "more than 2000 files"),
        (lambda: zipped({"a.jpg": jpeg(0)}, ZIP_BZIP2), "unusual compression"),
        (lambda: with_password(zipped({"a.jpg": jpeg(0)})), "has a password"),
        (lambda: zipped({"a.jpg": jpeg(0)})[:-30], "is not a zip"),
        (lambda: zipped({".DS_Store": b"0"}), "holds no pictures"),
        (lambda: zipped({"a.jpg": jpeg(0), "credits.csv": b"a,b\n"}), "needs a header row"),
    ],
)
def test_a_bad_zip_is_refused_whole_and_the_file_beside_it_is_taken(page, make, cause):
    answer = page.press("upload", files=[a_zip(make()), *photos([9])])
    assertContains(answer, "Refused Holiday.ZIP: ")
    assertContains(answer, cause)
    assert [file.name for file in Pack.objects.get().files.all()] == ["photo9.jpg"]


def test_a_file_that_is_damaged_inside_a_zip_is_skipped(page):
    content = zipped({"a.jpg": jpeg(0), "b.jpg": b"intact"}, ZIP_STORED).replace(b"intact", b"broken")
    assertContains(page.add(a_zip(content)), "<b>b.jpg</b>: damaged")
    assert names("kept") == ["a.jpg"]


def test_a_full_pack_and_a_large_file_are_refused(page, monkeypatch):
    monkeypatch.setattr(uploading, "MAX_PICTURES", 2)
    monkeypatch.setattr(archives, "MAX_FILE_MB", 1)
    answer = page.press("upload", files=[SimpleUploadedFile("big.jpg", bytes(2**20 + 1)), *photos(range(3))])
    assertContains(answer, "Refused big.jpg: It is larger than 1 MB")
    assertContains(answer, "Refused photo2.jpg: A pack holds at most 2")
    assert names("waiting") == ["photo0.jpg", "photo1.jpg"]


def test_a_step_is_bounded_and_the_next_finds_copies_of_what_it_read(page, monkeypatch):
    monkeypatch.setattr(reading, "FILES_IN_A_STEP", 1)
    page.press("upload", files=[*photos(range(2)), SimpleUploadedFile("copy.jpg", jpeg(0, (192, 144)))])
    assert reading.step(str(Pack.objects.get().pk), page.clock.now)
    progress = page.client.get(page.url.replace("change", "progress")).json()
    assert (progress["read"], progress["total"]) == (1, 3)
    assertContains(page.publish(), "still being read")
    work(page.clock, reading.KIND)
    assert (names("kept"), names("skipped")) == (["photo0.jpg", "photo1.jpg"], ["copy.jpg"])


@pytest.mark.parametrize(("crashes", "kept"), [(2, ["photo0.jpg", "photo1.jpg"]), (3, ["photo1.jpg"])])
def test_a_crash_loses_nothing_but_a_file_that_always_crashes_is_skipped(page, monkeypatch, crashes, kept):
    def die(file):
        raise SystemExit

    page.press("upload", files=photos(range(2)))
    with monkeypatch.context() as patched:
        patched.setattr(importing, "read", die)
        for _ in range(crashes):
            with pytest.raises(SystemExit):
                work(page.clock, reading.KIND)
            page.clock.move(seconds=reading.LEASE_S + 1)
    work(page.clock, reading.KIND)
    assert (names("kept"), names("waiting")) == (kept, [])


def test_a_dropped_picture_is_left_out_until_it_is_kept_and_published_again(page):
    first = page.add(*photos(range(9))).context["page"][0]
    assertContains(page.publish(shown=[first.pk], drop=[first.pk]), "with 8 pictures")
    assert not photo_path(first.key).exists()
    page.press("save", shown=[first.pk])
    assert editions.pack_edition(Pack.objects.get().bank.slug, 8).size == 8
    assertContains(page.publish(), "its 9 pictures (edition 2)")


def test_pictures_that_arrived_after_the_look_are_not_published(page):
    seen = page.add(*photos(range(8))).context["last_seen"]
    page.add(*photos([8]))
    assertContains(page.publish(last_seen=seen), "Look through them first")
    assert offered() == []


def test_an_upload_gives_the_pictures_and_credits_that_the_folder_gives(page, pictures, tmp_path):
    folder = photo_folder(tmp_path / f"pack-{Pack.objects.get().pk}")
    (folder / "credits.csv").write_text("file,title,author\nphoto3.jpg,Heron,Ann\n")
    page.add(*(SimpleUploadedFile(path.name, path.read_bytes()) for path in sorted(folder.iterdir())))
    page.publish()
    pictures("folder", folder)
    uploaded, imported = (
        set(Picture.objects.filter(bank__kind=kind).values_list("key", "title", "author"))
        for kind in ("pack", "folder")
    )
    assert (uploaded, len(uploaded)) == (imported, 8)
    assertContains(page.client.get(f"/credits/?bank={folder.name}"), "by Ann")


def test_a_backup_covers_the_files_of_a_published_pack(page, settings):
    keys = published_pack("Fish").bank.pictures.values_list("key", flat=True)
    covered = {path for pattern in backups.FILES for path in settings.DATA_DIR.glob(pattern)}
    assert covered == set(map(photo_path, keys))


def test_a_withdrawn_pack_is_no_longer_offered_or_in_use(page, pictures):
    page.add(*photos(range(8)))
    assertContains(page.press("withdraw"), "not published")
    page.publish()
    page.clock.move(seconds=1)
    pictures("use", slug := Pack.objects.get().bank.slug)
    assert (editions.staked_edition().bank.slug, offered()) == (slug, [])
    page.press("withdraw")
    assert (editions.staked_edition().bank.slug, offered()) == ("builtin", [])
    assertNotContains(page.client.get(f"/credits/?bank={slug}"), "photo0")
    with pytest.raises(CommandError, match="is withdrawn"):
        pictures("use", slug)
    page.publish()
    assert offered() == ["<b>Birds</b>"]


def test_only_a_draft_can_be_deleted(page):
    page.add(*photos([0]))
    kept = published_pack("Fish")
    assert page.client.post(f"/admin/game/pack/{kept.pk}/delete/", {"post": "yes"}).status_code == 403
    page.client.post(page.url.replace("change", "delete"), {"post": "yes"})
    assert Pack.objects.get() == kept


def test_a_draft_is_shown_only_to_staff_who_may_view_it_and_they_cannot_change_it(page):
    square = f"/admin/game/pack/files/{page.add(*photos([0])).context['page'][0].pk}.webp"
    other = Client()
    assert other.get(square).status_code == 302
    other.force_login(viewer := PlayerFactory(is_staff=True))
    assert [other.get(url).status_code for url in (square, page.url)] == [403, 403]
    viewer.user_permissions.add(Permission.objects.get(codename="view_pack"))
    assert Image.open(BytesIO(other.get(square).content)).size == (384, 384)
    assertNotContains(other.get(page.url), "Save and publish")
    assert other.post(page.url, {"upload": "", "files": photos([1])}).status_code == 403


def test_only_the_unsplash_banks_page_warns_of_its_guidelines(page):
    bank = Bank.objects.create(slug="unsplash", name="Unsplash", kind="unsplash")
    assertContains(page.client.get(f"/admin/game/bank/{bank.pk}/change/"), "forbid automated use")
    usual = editions.solo_edition().bank
    assertNotContains(page.client.get(f"/admin/game/bank/{usual.pk}/change/"), "forbid automated use")
