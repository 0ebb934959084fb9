from base64 import b64decode
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone
from PIL import Image

from engine.bots import hiring
from players.models import Avatar, Notification, Player
from progress import chores
from tests.contracts.economy import KEYS
from tests.factories import PlayerFactory

pytestmark = pytest.mark.django_db


def picture(size=(400, 300), kind="JPEG", mode="RGB", **options):
    encoded = BytesIO()
    Image.new(mode, size).save(encoded, kind, **options)
    return encoded.getvalue()


def upload(client, content, name="me.png"):
    return client.post("/accounts/looks/", {"picture": SimpleUploadedFile(name, content, "image/png")})


def test_the_history_pages_through_every_game_once_even_if_they_ended_together(client, games, player):
    made = {games.result(player, days_ago=n // 10) for n in range(33)}
    seen, before = [], ""
    while before is not None:
        page = client.get("/players/otter/", {"before": before}).context
        seen, before = seen + [result for result, _ in page["history"]], page["older"]
    assert (len(seen), set(seen)) == (33, made)
    assert seen == sorted(seen, key=lambda result: result.ended_at, reverse=True)


def test_the_charts_run_from_the_oldest_game_to_the_latest(client, games, player):
    for days_ago, rating, find_ms in [(0, 1600, 900), (2, 1400, 3000), (1, 1450, 1000)]:
        games.result(player, mode="duel", days_ago=days_ago, rating=rating, fastest_find_ms=find_ms)
    games.result(player, ranked=False, fastest_find_ms=1)
    page = client.get("/players/otter/").context
    assert page["rating_chart"].points == ["0.0,90.0", "150.0,67.5", "300.0,0.0"]
    assert page["reaction_chart"].values == [3000, 1000, 900]


def test_a_profile_is_found_in_any_case_and_a_banned_one_is_not(client, player):
    assert client.get("/players/OTTER/?before=" + "9" * 40).status_code == 200
    Player.objects.update(is_active=False)
    assert [client.get(f"/players/{name}/").status_code for name in ("otter", "%00", "nobody")] == [404] * 3


def test_a_bot_is_labelled_and_gets_no_gifts(client, games, clock):
    bot = hiring.create("easy", now=clock.now)
    games.result(bot, finds=9)
    assert ">Bot</span>" in client.get(bot.get_absolute_url()).text
    assert not bot.notifications.exists()


def test_a_win_shows_as_claimable_then_as_a_badge_and_balances_stay_private(client, open_bank):
    bank = open_bank(batch_delay_s=60)
    bank.play(bank.player(KEYS.second, tickets=1))
    winner = bank.player(tickets=778)
    bank.play(winner, finds=2)
    client.force_login(winner)
    news = Notification.objects.filter(kind="reward")
    for _ in range(2):
        chores.catch_up(timezone.now())
        assert not news.exists()
        bank.settle()
    bank.economy.wait(61)
    bank.stay_up(days=365)
    client.force_login(winner)
    bank.settle()
    chores.catch_up(timezone.now())
    chores.catch_up(timezone.now())
    assert news.get().text == "Your High Score reward is ready: claim 0.92 tokens."

    own = client.get("/accounts/profile/").text
    assert 'data-figure="tickets">777<' in own
    assert ">0.92</a>" in own
    public = Client().get(winner.get_absolute_url()).text
    assert not any(secret in public for secret in (">777<", "0.92", KEYS.first.address, winner.email))

    address = f"{winner.get_absolute_url()}badge/"
    assert "It comes with the first prize that you claim" in client.get(address).text
    bank.economy.send(bank.economy.game.claim(KEYS.first.address), KEYS.first)
    bank.let_mine()
    bank.stay_up(seconds=11)
    badge = client.get(address).context["badge"]
    assert badge["name"] == "Bronze Winner"
    assert b"Best 17,100" in b64decode(badge["image"].partition(",")[2])


def test_an_upload_is_drawn_afresh_as_a_small_square_without_its_metadata(client, player):
    exif = Image.Exif()
    exif[0x010E] = "12 Riverbank Road"
    upload(client, picture(exif=exif) + b"<script>alert(1)</script>")
    player.refresh_from_db()
    address = f"/avatars/{player.pk}/{player.avatar_digest}.webp"
    assert address in client.get("/players/otter/").text
    served = Client().get(address)
    assert (served["Content-Type"], Image.open(BytesIO(served.content)).size) == ("image/webp", (256, 256))
    assert b"Riverbank" not in served.content
    assert b"script" not in served.content
    client.post("/accounts/looks/", {"remove_picture": "on"})
    assert client.get(address).status_code == 404
    assert client.get(f"/avatars/{10**30}/abc.webp").status_code == 404


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>', "not a picture"),
        (lambda: b"hello", "not a picture"),
        (lambda: picture(kind="PNG")[:80], "not a picture"),
        (lambda: picture(kind="EPS"), "not a picture"),
        (lambda: b"", "empty"),
        (lambda: picture() + bytes(32 * 2**20), "32 MB"),
        (lambda: picture((9000, 9000), "PNG", "1"), "80 megapixels"),
    ],
)
def test_a_bad_avatar_is_refused_with_its_reason(client, player, content, reason):
    answer = upload(client, content())
    assert answer.status_code == 400
    assert reason in answer.context["form"].errors["picture"][0]
    assert not Avatar.objects.exists()


def test_staff_can_remove_an_avatar(client, player):
    upload(client, picture())
    client.force_login(PlayerFactory(is_staff=True, is_superuser=True))
    assert Avatar.objects.exists()
    client.post(
        "/admin/players/player/",
        {"action": "remove_avatars", "_selected_action": player.pk, "confirmed": "yes"},
    )
    assert not Avatar.objects.exists()
