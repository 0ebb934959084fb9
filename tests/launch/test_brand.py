import re
from io import BytesIO
from pathlib import Path

import pytest
from allauth.mfa.adapter import get_adapter
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image
from pytest_django.asserts import assertContains, assertNotContains

from core.models import Brand
from ops.launch.branding import TEXT_ON, contrast
from players.models import Player

PAGE = "/admin/core/brand/"
CLUB = {
    "name": " Otter <Club> ",
    "button_colour": "#7fe0ff",
    "light_colour": "#f2fbff",
    "dark_colour": "#06202b",
}


def logo():
    Image.new("RGB", (600, 300), "#00ff00").save(encoded := BytesIO(), "PNG")
    return SimpleUploadedFile("logo.png", encoded.getvalue())


def picture(client, address):
    return Image.open(BytesIO(client.get(address).content))


def test_an_authenticator_app_names_the_brand(staff):
    staff.post(PAGE, CLUB | {"name": "Otter Club"})
    assert "issuer=Otter%20Club" in get_adapter().build_totp_url(Player.objects.get(), "SECRET")


def test_a_brand_shows_on_pages_in_previews_and_in_mail(staff, client, mailoutbox):
    links = "Our forum | https://forum.example.com\r\n\r\nWrite to us mailto:hi@example.com\r\nRules /terms/"
    assert staff.post(PAGE, CLUB | {"picture": logo(), "links": links}).status_code == 302
    page = client.get("/help/")
    for shown in (
        "· Otter &lt;Club&gt;</title>",
        '<a href="https://forum.example.com">Our forum</a>',
        ">Write to us<",
    ):
        assertContains(page, shown)
    assertContains(client.get(re.search(r"/brand/\w+\.css", page.text)[0]), "--button: #7fe0ff")
    icon = picture(client, client.get("/manifest.webmanifest").json()["icons"][0]["src"])
    assert (icon.size, icon.getpixel((96, 96)), icon.getpixel((96, 5))[3]) == (
        (192, 192),
        (0, 255, 0, 255),
        0,
    )
    preview = picture(client, re.search(r'og:image" content="([^"]+)', page.text)[1])
    assert (preview.getpixel((5, 5)), preview.getpixel((980, 315))) == ((6, 32, 43), (0, 255, 0))
    client.post("/accounts/password/reset/", {"email": "boss@example.com"})
    assert mailoutbox[0].subject.startswith("[Otter <Club>] ")
    assert "Find it First" not in mailoutbox[0].body

    assertContains(staff.get(PAGE), "Our forum https://forum.example.com")
    staff.post(PAGE, CLUB)
    assertContains(client.get("/help/"), "/96.png")
    staff.post(PAGE, CLUB | {"remove_logo": "on"})
    assertNotContains(client.get("/help/"), "/96.png")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"picture": SimpleUploadedFile("logo.png", b"<svg><script>x</script></svg>")}, "can hold a script"),
        ({"button_colour": "#30306a"}, "Choose a lighter colour"),
        ({"light_colour": "#bbbbbb"}, "Text cannot be read on this"),
        ({"dark_colour": "#777777"}, "Choose a darker colour"),
        ({"dark_colour": "red;}*{"}, "such as #ffd23f"),
        ({"links": "Click javascript:alert(1)"}, "must begin with"),
        ({"links": "Away //example.com"}, "must begin with"),
        ({"links": "https://example.com"}, "Put a label"),
        ({"links": "A /a\n" * 9}, "at most 8 links"),
    ],
)
def test_a_bad_brand_is_refused_with_its_cause(staff, change, cause):
    assertContains(staff.post(PAGE, CLUB | change), cause)
    assert Brand.get_solo().name == "Find it First"


def test_colours_are_checked_against_those_that_the_pages_use():
    tokens = (Path(__file__).parents[2] / "static/fifsite/css/tokens.css").read_text()
    themed = [
        re.search(rf"--{name}: var\(--light, (\S+)\) var\(--dark, (\S+)\)", tokens)
        for name in ("text", "muted", "accent", "link")
    ]
    assert [[each[side] for each in themed] for side in (1, 2)] == [
        TEXT_ON["light_colour"],
        TEXT_ON["dark_colour"],
    ]
    assert (contrast("#000000", "#ffffff"), round(contrast("#767676", "#ffffff"), 2)) == (21, 4.54)
