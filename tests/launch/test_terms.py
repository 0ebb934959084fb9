import pytest
from pytest_django.asserts import assertContains, assertNotContains

from core.refusals import Refusal
from players.models import Acceptance, LegalText, Player
from rooms.models import Room
from tests.factories import PASSWORD
from tests.launch.conftest import open_duel
from wallet import admission
from wallet.barriers import check_may_buy
from wallet.models import Binding


def publish(staff, text, kind="terms"):
    assert staff.post("/admin/players/legaltext/add/", {"kind": kind, "text": text}).status_code == 302


def test_terms_are_accepted_by_version_and_asked_again_on_a_change(arena, staff, client, member):
    assertContains(client.get("/terms/"), "no terms")
    publish(staff, "Be **kind**. <script>x</script>")
    assertContains(client.get("/terms/"), "<strong>kind</strong>. &lt;script&gt;")
    assertContains(client.get("/help/"), "Please read and accept")
    assertContains(open_duel(client), "accept the site’s terms first", status_code=400)
    with pytest.raises(Refusal, match="terms first"):
        check_may_buy(member, now=arena.clock.now)
    assert client.post("/terms/?next=/duel/", {"version": "1"}).url == "/duel/"
    assertNotContains(client.get("/help/"), "data-new-terms")

    assertContains(staff.get("/admin/players/legaltext/add/?kind=terms"), "Be **kind**")
    publish(staff, "Be kinder.")
    assertContains(client.get("/help/"), "The terms have changed")
    assertContains(client.post("/terms/", {"version": "1"}), "I accept the terms")
    assertContains(client.post("/terms/", {"version": "7"}), "no such terms")
    assert arena.tickets == [20]
    client.post("/terms/", {"version": "2"})
    open_duel(client)
    assert (arena.tickets, [each.terms.version for each in member.acceptances.order_by("pk")]) == (
        [19],
        [1, 2],
    )


def test_a_published_text_cannot_be_changed(staff):
    publish(staff, "One.")
    page = f"/admin/players/legaltext/{LegalText.objects.get().pk}"
    assert {
        staff.post(f"{page}/{action}/", {"text": "Two."}).status_code for action in ("change", "delete")
    } == {403}


def test_signing_up_takes_accepting_the_terms(staff, client):
    publish(staff, "One.")
    form = {"username": "newcomer", "email": "new@example.com", "password1": PASSWORD, "terms_version": "1"}
    assertContains(client.post("/accounts/signup/", form), "accept the terms.")
    client.post("/accounts/signup/", form | {"accepts_terms": "on"})
    assert (
        Acceptance.objects.get().player.username,
        Player.objects.get(username="newcomer").terms_version,
    ) == ("newcomer", 1)


def test_new_terms_decide_no_match_of_an_event_under_way(arena, staff):
    event = arena.started(8)
    publish(staff, "One.")
    arena.play_out(event)
    assert arena.prizes == [("p1", 14)]


def test_with_real_money_no_stake_is_taken_until_there_are_terms(settings, staff, client, member):
    settings.CHAIN_URL, facts = "http://127.0.0.1:1", {"chain_id": 1, "first_block": 0, "addresses": {}}
    binding = Binding.objects.create(id=1, is_practice=False, play_money=True, **facts)
    admission.check(member)
    binding.play_money = False
    binding.save()
    with pytest.raises(Refusal, match="published its terms"):
        admission.check(member)
    publish(staff, "One.")
    client.post("/terms/", {"version": "1"})
    admission.check(member)


def test_the_privacy_page_starts_from_what_the_site_stores(staff, client):
    assertContains(client.get("/privacy/"), "every move with its time")
    assertContains(staff.get("/admin/players/legaltext/add/?kind=privacy"), "every move with its time")
    publish(staff, "Ask us.", "privacy")
    assertContains(client.get("/privacy/"), "Ask us.")
    assertNotContains(client.get("/help/"), 'href="/terms/"')


def test_an_event_is_free_for_the_short_while_nobody_can_buy_for_want_of_terms(arena, monkeypatch):
    event = arena.started([2] * 8)
    monkeypatch.setattr(admission, "lacks_terms", lambda: True)
    arena.play_out(event)
    assert Room.objects.filter(game__isnull=False).count() == 7
