import pytest
from pytest_django.asserts import assertContains

from players.models import Countries, Player
from rooms import starting
from rooms.models import Room
from tests.launch.conftest import open_duel

PAGE = "/admin/players/countries/"
LIMIT = {
    "rule": "only",
    "codes": "es; mx\nGB",
    "header": "CF-IPCountry",
    "proxies": "203.0.113.0/24, 2001:db8::/32",
}


def through(hops, country):
    return {"headers": {"X-Forwarded-For": hops, "CF-IPCountry": country}}


@pytest.fixture(autouse=True)
def _a_cdn_before_the_proxy(settings):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 2


@pytest.mark.parametrize(
    ("rule", "hops", "country", "refusal"),
    [
        ("only", "198.51.100.7, 203.0.113.9", "es", ""),
        ("only", "198.51.100.7, 2001:db8::1", "MX", ""),
        ("only", "198.51.100.7, 203.0.113.9", "US", "not offered in your country"),
        ("except", "198.51.100.7, 203.0.113.9", "US", ""),
        ("except", "198.51.100.7, 203.0.113.9", "ES", "not offered in your country"),
        ("except", "198.51.100.7, 203.0.113.9", "XX", "cannot tell your country"),
        ("except", "198.51.100.7, 203.0.113.9", "", "cannot tell your country"),
        # Past the CDN, with its header and its address made up.
        ("only", "198.51.100.7, 203.0.113.9, 198.51.100.7", "ES", "cannot tell your country"),
        ("except", "203.0.113.9, 198.51.100.7", "US", "cannot tell your country"),
    ],
)
def test_paid_play_goes_by_the_word_of_the_named_proxy(
    arena, staff, client, member, rule, hops, country, refusal
):
    staff.post(PAGE, LIMIT | {"rule": rule})
    answer = open_duel(client, **through(hops, country))
    assertContains(answer, refusal or "Cancel", status_code=400 if refusal else 200)
    assert arena.tickets == [20 if refusal else 19]


def test_free_play_stays_open_and_a_move_abroad_counts_at_once(arena, staff, client, member):
    staff.post(PAGE, LIMIT)
    assert (
        b"data-barrier" not in client.get("/highscore/", **through("198.51.100.7, 203.0.113.9", "ES")).content
    )
    abroad = through("198.51.100.7, 203.0.113.9", "US")
    assertContains(client.get("/highscore/", **abroad), "not offered in your country")
    assert open_duel(client, tickets=0, **abroad).status_code == 200


def test_a_wrong_list_is_refused_with_its_cause_and_a_right_one_is_tried_out(settings, staff):
    for change, cause in [
        ({"codes": "UK"}, "UK is no country"),
        ({"codes": ""}, "needed to limit"),
        ({"proxies": "cloudflare"}, "does not appear to be an IPv4 or IPv6 network"),
        ({"proxies": "0.0.0.0/0"}, "every address"),
        ({"header": "CF-IPCountry: ES"}, "only the header"),
    ]:
        assertContains(staff.post(PAGE, LIMIT | change), cause)
    assert Countries.get_solo().rule == "any"
    assertContains(
        staff.post(PAGE, LIMIT, follow=True, **through("198.51.100.7, 203.0.113.9", "MX")), "from MX"
    )
    assertContains(
        staff.post(PAGE, LIMIT, follow=True, **through("198.51.100.7, 192.0.2.1", "MX")), "is 192.0.2.1"
    )
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 0
    assertContains(staff.post(PAGE, LIMIT), "FIF_PROXY_COUNT")


def test_a_room_that_a_new_rule_kept_empty_lapses_at_no_fee(arena, staff, client, member):
    open_duel(client, tickets=10)
    arena.stay_up(1)
    staff.post(PAGE, LIMIT)
    arena.stay_up(60)
    starting.lapse_if_due(room_id=Room.objects.get().pk, now=arena.clock.now)
    assert arena.tickets == [20]


def test_countries_are_forgotten_when_they_no_longer_count(staff):
    staff.post(PAGE, LIMIT)
    staff.get("/help/", **through("198.51.100.7, 203.0.113.9", "ES"))
    assert Player.objects.get().country == "ES"
    staff.post(PAGE, {"rule": "any"}, **through("198.51.100.7, 203.0.113.9", "ES"))
    assert Player.objects.get().country == ""
