import pytest
from playwright.sync_api import expect

from tests.browser import chromium
from tests.browser.accounts import sign_up
from tests.browser.checks import assert_accessible
from tests.browser.wallets import query
from tests.game.pictures.packs import jpeg, zipped

pytestmark = pytest.mark.lengthy


def upload(page, files):
    chosen = [{"name": name, "mimeType": "image/jpeg", "buffer": content} for name, content in files.items()]
    page.get_by_label("Pictures, zips or a credits file").set_input_files(chosen)
    page.get_by_role("button", name="Upload").click()


def test_staff_publish_more_files_than_one_request_takes_and_an_event_offers_them(visitor, site):
    page = visitor(chromium.PHONE)
    sign_up(page, "pack_staff")
    query(site, "update players_player set is_staff = 1, is_superuser = 1 where username = 'pack_staff'")
    page.goto("/admin/game/pack/add/")
    page.get_by_label("Name").fill("Birds")
    page.get_by_role("button", name="Save", exact=True).click()
    upload(page, {"bad.zip": zipped({"../a.jpg": jpeg(0)})})
    expect(page.get_by_text("leads outside the zip")).to_be_visible()
    notes = {f"notes{number}.txt": b"Hello" for number in range(100)}
    upload(page, notes | {f"photo{seed}.jpg": jpeg(seed) for seed in range(9)})
    expect(page.get_by_text("9 kept, 0 dropped")).to_be_visible()
    expect(page.get_by_text("100 files were skipped")).to_be_visible()
    page.get_by_label("Drop photo3").check()
    page.get_by_role("button", name="Save and publish").click()
    expect(page.get_by_text("Published, with 8 pictures")).to_be_visible()

    page.goto("/tournaments/new/")
    packs = page.get_by_label("Pictures")
    packs.select_option(label="Birds")
    assert_accessible(page)
    page.get_by_label("Game").select_option("merge")
    expect(packs).to_have_count(0)
    page.get_by_label("Game").select_option("pictures")
    expect(packs).to_be_visible()

    # The other tests share this site.
    page.goto("/admin/game/pack/")
    page.get_by_role("link", name="Birds").click()
    page.get_by_role("button", name="Withdraw").click()
    expect(page.get_by_text("No room or event can choose it")).to_be_visible()
