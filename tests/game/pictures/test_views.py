from io import BytesIO

import pytest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from PIL import Image
from pytest_django.asserts import assertContains, assertInHTML, assertNotContains

from game.models import Picture
from game.pictures import editions
from tests.game.pictures.samples import photo_folder


def listed(client, **query):
    return list(client.get(reverse("credits"), query).context["page"])


def test_thumbnail_is_a_webp_that_browsers_keep(client, pictures, tmp_path):
    pictures("folder", photo_folder(tmp_path / "mine"))
    for picture in (Picture.objects.earliest("pk"), Picture.objects.latest("pk")):
        response = client.get(picture.image_url)
        assert Image.open(BytesIO(response.content)).format == "WEBP"
        assert "max-age=31536000" in response["Cache-Control"]


@pytest.mark.parametrize("pk", [10**6, 10**30])
def test_unknown_picture_is_not_found_and_that_is_not_kept(client, db, pk):
    response = client.get(reverse("picture", args=[pk]))
    assert (response.status_code, response.get("Cache-Control")) == (404, None)


def test_unsplash_photo_is_only_ever_hotlinked_and_names_unsplash(client, pictures):
    pictures("unsplash", "--count", 8)
    photo = Picture.objects.latest("pk")
    assert client.get(reverse("picture", args=[photo.pk]))["Location"] == photo.hotlink
    link = "https://unsplash.com/?utm_source=find_it_first&amp;utm_medium=referral"
    assertContains(client.get(reverse("credits")), f'on <a href="{link}"', count=8)


def test_credit_links_what_it_can_and_escapes_the_rest():
    picture = Picture(title="<i>", author="<u>", author_url="https://example.com/?a&b", licence="CC0")
    line = render_to_string("game/credit.html", {"picture": picture})
    assertInHTML('<a href="https://example.com/?a&amp;b" target="_blank" rel="noopener">&lt;u&gt;</a>', line)
    assert ("&lt;i&gt;" in line, "(CC0)" in line, line.count("<a ")) == (True, True, 1)


def test_credits_page_through_the_pictures_in_play(client, db, few_drawings, monkeypatch):
    monkeypatch.setattr("game.pictures.views.PAGE_SIZE", 6)
    editions.install_builtin()
    retired, *others = Picture.objects.all()
    editions.retire([retired], now=timezone.now())
    assert set(listed(client) + listed(client, page=2)) == set(others)
    assert listed(client, page="x", bank="none", q="\0") == listed(client)


def test_credits_are_searched_within_a_bank(client, pictures, tmp_path):
    folder = photo_folder(tmp_path / "mine")
    (folder / "credits.csv").write_text("file,title,author\nphoto1,Harbour,Émile\nphoto2,Field,Émile\n")
    pictures("folder", folder)
    assert [picture.title for picture in listed(client, q=" émile HARB ")] == ["Harbour"]
    elsewhere = client.get(reverse("credits"), {"q": "émile", "bank": "builtin"})
    assertContains(elsewhere, "No picture here matches")
    assertNotContains(elsewhere, "Harbour")
