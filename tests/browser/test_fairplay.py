import json
import re
from base64 import b64decode, b64encode
from contextlib import suppress
from html import unescape
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect

from game import rules
from game.rules.adapter import to_log
from game.rules.bot import Habits
from tests.browser import chromium, rooms, wallets
from tests.browser.accounts import sign_up
from tests.browser.board import ITS_GAME, press_quit
from tests.browser.checks import assert_accessible
from tests.browser.wallets import button
from tests.game.playing import moves_until, unpack

ROOT = Path(__file__).parents[2]
TEMPLATES = "".join(
    path.read_text() for folder in ("templates", "game/templates") for path in (ROOT / folder).rglob("*.html")
)
# All that a frame of a run's socket may hold. A new field must be thought about here before it is sent.
TOLD = {
    *("boosts", "hints", "boosted", "hint", "assisted"),
    *(
        "type",
        "status",
        "starts_in_ms",
        "ends_in_ms",
        "paused",
        "waits_for_boards",
        "turn",
        "lives",
        "score",
        "level",
        "attempt",
        "shuffles",
        "wrong_drops",
    ),
    *(
        "twin_chance",
        "clock_s",
        "remaining_ms",
        "locked_ms",
        "next_shuffle_ms",
        "find",
        "sizes",
        "code",
        "message",
    ),
}


class Tap:
    """Everything that reaches a page, but for the static files, which are the same in every game."""

    def __init__(self, page):
        self.answers, self.frames = [], []
        # Each answer is paused to be read, as its body is gone once the page has moved on.
        self.devtools = page.context.new_cdp_session(page)
        self.devtools.on("Fetch.requestPaused", self.pass_on)
        self.devtools.send("Fetch.enable", {"patterns": [{"requestStage": "Response"}]})
        page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda frame: self.frames.append(frame))
        )

    def pass_on(self, paused):
        url, request = paused["request"]["url"], {"requestId": paused["requestId"]}
        with suppress(Error):  # The page gave the request up, and so never saw its answer.
            if "/static/" not in url:
                self.answers.append(f"{url} {paused.get('responseHeaders')}".encode())
                if paused.get("responseStatusCode") not in (None, 302):
                    answer = self.devtools.send("Fetch.getResponseBody", request)
                    body = answer["body"]
                    self.answers.append(b64decode(body) if answer["base64Encoded"] else body.encode())
            self.devtools.send("Fetch.continueRequest", request)

    @property
    def received(self):
        return b"\n".join(
            [*self.answers, *(each if isinstance(each, bytes) else each.encode() for each in self.frames)]
        )

    def secrets_among(self, *secrets):
        forms = [form for each in secrets for form in (each, each.hex().encode(), b64encode(each)[:40])]
        return [form for form in forms if form in self.received]

    def places_named(self, pictures):
        text = unescape(self.received.decode(errors="replace"))
        phrases = {each.strip() for each in re.split('[<>"]', text)}
        return {
            place
            for place, (pk, key, title, source_url) in enumerate(pictures)
            if f"/pictures/{pk}." in text
            or phrases & {key, source_url}
            or (title in phrases and title not in TEMPLATES)
        }


def pictures_of(table):
    """The first of the game's order, as (id, key, title, source)."""
    ((ids, tiers),) = table.query(
        f"select picture_ids, tiers from game_edition where id = (select terms ->> 'edition' from {ITS_GAME})"
    )
    rows = {
        row[0]: row
        for row in wallets.query(table.site, "select id, key, title, source_url from game_picture")
    }
    ids = json.loads(ids)
    return [
        rows[ids[index]]
        for index in rules.bank_order(table.state.terms.seed, len(ids), json.loads(tiers))[:20]
    ]


def assert_only_current_deals(tap, table):
    state = rules.begin(table.state.terms)
    states = {0: state}
    for move in table.moves:
        while state.current.deadline_ms <= move.at_ms:
            state = rules.advance(state, state.current.deadline_ms)
            states[state.turn] = state
        state = rules.apply(state, move)
        states[state.turn] = state
    messages = [unpack(frame) for frame in tap.frames]
    deals = [message for message in messages if "images" in message]
    assert {deal["turn"] for deal in deals} >= {0, state.turn}
    for message in messages:
        live = {
            "listening": {"type", "missed"},
            "news": {"type", "topic", "standings", "ends_at", "call", "status"},
            "parts": {"type", "number", "after", "pieces", "spread_ms"},
            "ready": {"type", "room"},
        }
        assert message.keys() <= live.get(message["type"], TOLD | {"images", "frame_bytes"})
        assert message.get("call", {}).keys() <= {"text", "page", "until", "starts_at"}
    for deal in deals:
        current = states[deal["turn"]].current
        assert (deal["level"], deal["shuffles"], len(deal["images"])) == (
            current.difficulty,
            current.shuffles,
            12,
        )
        assert deal["hint"] is None
        assert not any(tag in image for image in deal["images"] for tag in (b"EXIF", b"XMP ", b"ICCP"))
    tops, bottoms = ({image for deal in deals for image in deal["images"][at : at + 6]} for at in (0, 6))
    assert tops.isdisjoint(bottoms)
    # The last frame's twelve are the ones on show, so it has no room for a coming deal.
    shown = table.page.locator("[data-slot] img").evaluate_all("(images) => images.map((image) => image.src)")
    assert [address.partition(",")[2] for address in shown] == [
        b64encode(each).decode() for each in deals[-1]["images"]
    ]


@pytest.mark.lengthy
def test_neither_a_staked_player_nor_a_spectator_learns_more_than_the_pixels_on_show(visitor, site):
    host, guest = (rooms.newcomer(visitor(), name) for name in ("leak_host", "leak_guest"))
    spectator = visitor()
    player_tap, spectator_tap = Tap(host), Tap(spectator)
    room = rooms.open_room(host)
    spectator.goto(room)
    rooms.join(guest, room)
    first, second = rooms.ready(site, host, guest)
    first_deal = [place for deck in first.state.decks for place in deck]
    first.shuffle()
    first.find()
    first.find()
    for _ in range(4):
        second.find()
    first.and_wait(first.click, *first.pairs(twins=False)[0])
    expect(spectator.locator("#boards li", has_text="Level 9")).to_have_count(2, timeout=30_000)

    pictures = pictures_of(first)
    (secrets,) = first.query(f"select secret, seed from {ITS_GAME}")
    own, others = (
        [each.found for each in table.state.tries if each.found is not None][:2] for table in (first, second)
    )
    assert player_tap.secrets_among(*secrets) == spectator_tap.secrets_among(*secrets) == []
    # A picture is named once it is found. A spectator sees the deals of levels that every player has left.
    left_behind = {
        place
        for table in (first, second)
        for each in table.state.tries[:2]
        for deck in rules.deal(secrets[1], each.difficulty, each.attempt, each.shuffles)
        for place in deck
    }
    assert player_tap.places_named(pictures) == set(own)
    assert {own[1], others[1]} <= spectator_tap.places_named(pictures) <= left_behind | set(first_deal)
    assert not any(isinstance(frame, bytes) for frame in spectator_tap.frames)
    assert_only_current_deals(player_tap, first)
    for name in ("record.json", "replay.json", "replay/", "settlement.json"):
        assert host.request.get(room.replace("/rooms/", "/games/") + name).status == 404

    press_quit(host)
    expect(host.get_by_role("heading", name="leak_guest wins")).to_be_visible()
    expect(host.locator("[data-proof=secret]")).to_have_text(secrets[0].hex())
    assert player_tap.secrets_among(*secrets)


def let_a_script_play(table):
    moves = moves_until(table.state, Habits(100, 0, 0, 0, last_level=22), "script", 60_000)
    for number, move in enumerate(moves):
        wallets.query(
            table.site,
            "insert into engine_loggedmove (run_id, number, kind, at_ms, args) values (?, ?, ?, ?, ?)",
            *(table.run_id, number, move.kind.value, move.at_ms, json.dumps(to_log(move).args)),
        )


@pytest.mark.lengthy
def test_a_scripts_win_is_held_answered_replayed_voided_and_verified(visitor, site):
    cheat = rooms.newcomer(visitor(chromium.PHONE), "fair_cheat")
    honest = rooms.newcomer(visitor(), "fair_honest")
    room = rooms.open_room(cheat)
    rooms.join(honest, room)
    first, second = rooms.ready(site, cheat, honest)
    let_a_script_play(first)
    missed = second.pairs(twins=True)
    second.shuffle()
    second.find()
    press_quit(honest)
    expect(honest.get_by_role("heading", name="fair_cheat wins")).to_be_visible()
    cheat.get_by_role("link", name="See why, and answer").click()
    cheat.get_by_label("Your answer").fill("I am just quick.")
    button(cheat, "Send to staff").click()
    expect(cheat.get_by_role("heading", name="You answered")).to_be_visible()
    assert_accessible(cheat)

    staff = visitor()
    sign_up(staff, "fair_staff")
    wallets.query(
        site, "update players_player set is_staff = 1, is_superuser = 1 where username = 'fair_staff'"
    )
    staff.goto("/admin/")
    staff.get_by_role("link", name="Open the overview").click()
    staff.get_by_role("link", name="fair_cheat, 1 vs 1").click()
    expect(staff.get_by_text("I am just quick.")).to_be_visible()
    expect(staff.locator(".plot .find")).to_have_count(14)
    expect(staff.locator(".replay-board").first).to_contain_text("fair_cheat")
    staff.get_by_label("Why").fill("Nobody finds a twin in a tenth of a second.")
    button(staff, "Void").click()
    button(staff, "Yes, do it").click()
    expect(cheat.get_by_role("heading", name="Your result was voided")).to_be_visible()
    expect(honest.locator("[data-stat=prize]")).to_have_text("1.84")

    stranger = visitor(chromium.PHONE)
    stranger.add_init_script("delete Crypto.prototype.subtle")
    stranger.goto(room)
    stranger.get_by_role("link", name="Watch the replay").click()
    expect(stranger.get_by_text("The pot was shared out without them")).to_be_visible()
    button(stranger, "Next missed twin (1)").click()
    board = stranger.locator(".replay-board", has_text="fair_honest")
    marks = board.locator("[data-mark]").evaluate_all("(slots) => slots.map((slot) => slot.dataset.mark)")
    assert {slot for slot, mark in enumerate(marks) if mark == "miss"} == {
        slot for top, bottom in missed for slot in (top, 6 + bottom)
    }
    assert_accessible(stranger)
    stranger.get_by_label("Speed").select_option("8")
    button(stranger, "Play").click()
    expect(board.locator("[data-stat=level]")).to_have_text("9")

    button(stranger, "Verify").click()
    expect(stranger.get_by_text("All agrees.")).to_be_visible()
    record = stranger.request.get(room.replace("/rooms/", "/games/") + "record.json").json()
    record["result"]["places"].reverse()
    stranger.route("**/record.json", lambda route: route.fulfill(json=record))
    button(stranger, "Verify").click()
    expect(stranger.get_by_text("Does not agree. result.places[0]")).to_be_visible()
