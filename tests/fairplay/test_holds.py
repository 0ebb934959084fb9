from dataclasses import replace

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.contrib.sessions.models import Session
from django.test import Client

from core.refusals import Refusal
from engine import ratings
from engine.fairplay.models import Hold
from engine.models import Prize, Record, Result
from engine.review import deciding
from engine.verifying import reading
from fifsite.games import GAMES
from game.highscore.models import POT
from game.highscore.table import table
from ops.verifying import modes
from progress import counting
from progress.models import Standing, Stats
from tests.contracts.economy import KEYS
from tests.factories import PlayerFactory
from tests.fairplay.conftest import PERSON, SCRIPT
from wallet import history
from wallet.amounts import UNIT
from wallet.ledger import books
from wallet.models import Kind


@pytest.fixture
def decide(court, referee):
    def decided(status, hold=None):
        hold = hold or Hold.objects.get(status="held")
        return deciding.decide(
            hold_id=hold.pk, status=status, staff=referee, why="Seen.", now=court.clock.now
        )

    return decided


def claimable(bank, key):
    bank.stay_up(minutes=10)
    bank.settle()
    return bank.economy.read(bank.economy.game.winnings(key.address))[0]


def test_a_flagged_win_does_not_settle_until_it_is_released(court, decide, client):
    room = court.match(SCRIPT, PERSON)
    assert claimable(court.bank, KEYS.first) == 0
    client.force_login(court.players[0])
    page = client.get(room.get_absolute_url()).text
    assert ("Held for a fair play check" in page, "Claim in your wallet" in page) == (True, False)
    assert court.players[0].notifications.filter(text__contains="held for a fair play check").exists()
    hold = decide("released")
    assert (hold.decided_by.username, hold.why, hold.prize.status) == ("referee", "Seen.", "won")
    assert claimable(court.bank, KEYS.first) == 2 * UNIT
    assert "Claim in your wallet" in client.get(room.get_absolute_url()).text


@pytest.mark.postgresql
def test_a_voided_win_moves_the_prize_the_places_the_ratings_and_the_leaderboard(court, decide, client):
    cheat, honest, _ = court.players
    room = court.match(SCRIPT, PERSON)
    assert ratings.of(cheat, "pictures").points > 1500 > ratings.of(honest, "pictures").points
    counting.catch_up(now=court.clock.now)
    assert honest.username not in client.get("/duel/").text
    hold = decide("void")
    court.bank.assert_audit_passes()
    assert list(Prize.objects.order_by("pk").values_list("player", "status", "units")) == [
        (cheat.pk, "void", 2 * UNIT),
        (honest.pk, "won", 2 * UNIT),
    ]
    results = Result.objects.order_by("place").values_list("player", "place", "ranked")
    assert list(results) == [(honest.pk, 1, True), (cheat.pk, 2, False)]
    assert ratings.of(cheat, "pictures").points == ratings.of(honest, "pictures").points == 1500
    counting.catch_up(now=court.clock.now)
    lobby = client.get("/duel/leaders/").text
    assert (cheat.username in lobby, honest.username in lobby) == (False, True)
    for page in (f"/games/{room.pk}/replay/", room.get_absolute_url()):
        assert "The pot was shared out without them" in client.get(page).text
    assert [entry.units for entry in history.page(KEYS.first.address).entries[:2]] == [-2 * UNIT, 2 * UNIT]
    assert (claimable(court.bank, KEYS.first), claimable(court.bank, KEYS.second)) == (0, 2 * UNIT)
    with pytest.raises(Refusal, match="decided already"):
        decide("released", hold)


def test_the_statistics_and_every_leaderboard_follow_a_void(court, decide, monkeypatch):
    monkeypatch.setattr("engine.models.stakes.PROVISIONAL_GAMES", 1)

    def figures(player):
        counting.catch_up(now=court.clock.now)
        stats, lines = Stats.objects.get(player=player), Standing.objects.filter(player=player)
        boards = {line.board: line.value for line in lines if line.board.endswith(".all")}
        return (
            stats.wins,
            stats.best_score > 0,
            {board for board in boards if board.startswith("duel")},
            boards["rating.rating.all"],
        )

    cheat, honest, _ = court.players
    court.match(SCRIPT, PERSON)
    assert figures(cheat) == ({}, True, {"duel.score.all"}, ratings.of(cheat, "pictures").points)
    assert figures(honest) == ({}, True, {"duel.score.all"}, ratings.of(honest, "pictures").points)
    decide("void")
    assert figures(cheat) == ({}, False, set(), 1500)
    assert figures(honest) == ({"duel": 1}, True, {"duel.score.all", "duel.wins.all"}, 1500)


def test_an_heir_is_checked_too_and_a_prize_without_heirs_joins_the_high_score_pot(court, decide):
    court.match(replace(SCRIPT, last_level=30), SCRIPT)
    decide("void")
    assert Prize.objects.get(player=court.players[1]).status == "held"
    decide("void")
    assert (books.balance(POT), court.bank.units(KEYS.second, Kind.REWARDS)) == (2 * UNIT, 0)


def test_a_voided_high_score_run_costs_its_opened_ticket_and_counts_for_nothing(court, decide, client):
    run = court.high_score(0, SCRIPT, tickets=3).run
    decide("void")
    run.refresh_from_db()
    assert (table().record_score, books.balance(POT), court.tickets[0]) == (None, UNIT, "4")
    assert not run.result.ranked
    assert "won" in modes.verify(reading.parse(Record.objects.get().text.encode()), GAMES)
    client.force_login(court.players[0])
    assert "Voided after a fair play check" in client.get(run.get_absolute_url()).text


def test_the_player_reads_the_evidence_in_their_language_and_it_is_stored_in_english(court, client):
    court.match(SCRIPT, PERSON)
    hold = Hold.objects.get()
    client.force_login(court.players[0])
    spanish = client.get(hold.get_absolute_url(), headers={"Accept-Language": "es"}).text
    assert "En una partida: 12 aciertos seguidos tardaron" in spanish
    assert not any(reason in spanish for reason in hold.reasons)
    assert hold.reasons[0].startswith("In one run: 12 finds in a row")
    assert hold.reasons[0] in client.get(hold.get_absolute_url()).text


def test_staff_read_the_evidence_in_their_language(court, client, referee):
    court.match(SCRIPT, PERSON)
    client.force_login(referee)
    review = f"/admin/fairplay/hold/{Hold.objects.get().pk}/change/"
    page = client.get(review, headers={"Accept-Language": "es"}).text
    assert all(each in page for each in ("12 aciertos seguidos", ">Anular<", "Reproducir"))


def test_the_sites_own_ruling_is_translated_and_what_staff_wrote_is_not(court, client, referee):
    court.match(SCRIPT, PERSON)
    client.force_login(court.players[0])
    for staff, shown in ((None, "Nadie decidió a tiempo."), (referee, "Nobody decided in time.")):
        Hold.objects.update(status="void", why="Nobody decided in time.", decided_by=staff)
        assert (
            shown in client.get(Hold.objects.get().get_absolute_url(), headers={"Accept-Language": "es"}).text
        )


def test_evidence_that_was_stored_as_plain_text_is_shown_as_it_is(court, client):
    court.match(SCRIPT, PERSON)
    reason = "In one run: Under 4% is too even."
    Result.objects.update(signs=[[reason, True]])
    Hold.objects.update(reasons=[reason, "The player is banned."])
    client.force_login(court.players[0])
    page = client.get(Hold.objects.get().get_absolute_url(), headers={"Accept-Language": "es"}).text
    assert (reason in page, "The player is banned." in page) == (True, False)


def test_short_runs_add_up_until_staff_vouch_for_the_player(court, decide):
    def is_held(level):
        return court.high_score(0, replace(SCRIPT, last_level=level)).outcome == "held"

    assert [is_held(level) for level in (13, 14, 15)] == [False, False, True]
    assert decide("released").reasons[0].startswith("Across 3 recent runs")
    assert not is_held(16)


@pytest.mark.postgresql
def test_the_player_answers_and_staff_read_it_beside_the_evidence(court, referee, client):
    court.match(SCRIPT, PERSON)
    hold = Hold.objects.get()
    page, review = hold.get_absolute_url(), f"/admin/fairplay/hold/{hold.pk}/change/"
    client.force_login(court.players[1])
    assert client.post(page, {"text": "Not mine."}).status_code == 404
    client.force_login(court.players[0])
    for text, message in {" ": "required", "a\0b": "Null characters", "x" * 2001: "at most 2000"}.items():
        refused = client.post(page, {"text": text})
        assert (refused.status_code, message in refused.text) == (400, True)
    for text in ["<b>I practise</b>"] * 2 + [str(number) for number in range(9)]:
        assert client.post(page, {"text": text}).status_code == 302
    assert "which is the most" in client.post(page, {"text": "More."}).text
    client.force_login(referee)
    seen = client.get(review).text
    assert (seen.count("&lt;b&gt;I practise"), seen.count('<g class="find"')) == (1, 16)
    assert "12 finds in a row" in client.get("/admin/fairplay/hold/").text
    assert "Say why" in client.post(review, {"status": "void", "why": " "}).text
    assert client.post(review, {"status": "void", "why": "A script.", "confirmed": "yes"}).status_code == 302
    assert (LogEntry.objects.get().user, LogEntry.objects.get().change_message) == (
        referee,
        "Void: A script.",
    )
    client.force_login(court.players[0])
    assert "A script." in client.get(page).text


def test_each_decision_needs_its_permission_and_nobody_clears_their_own_play(court, client):
    court.match(SCRIPT, PERSON)
    review = f"/admin/fairplay/hold/{Hold.objects.get().pk}/change/"

    def attempt(staff, status, *permissions):
        staff.is_staff = True
        staff.save()
        staff.user_permissions.set(Permission.objects.filter(codename__in=permissions))
        client.force_login(staff)
        return client.post(review, {"status": status, "why": "Because.", "confirmed": "yes"})

    clerk = PlayerFactory()
    assert attempt(clerk, "void").status_code == attempt(clerk, "void", "view_hold").status_code == 403
    assert attempt(clerk, "banned", "change_hold").status_code == 403
    assert "someone else must decide" in attempt(court.players[0], "released", "change_hold").text
    assert "cannot be banned" in attempt(clerk, "banned", "change_hold", "change_player").text
    assert attempt(clerk, "released", "change_hold").status_code == 302


def test_a_ban_voids_every_hold_and_ends_the_sessions_but_not_earlier_rewards(
    court, decide, client, mailoutbox, django_capture_on_commit_callbacks
):
    cheat, bystander = court.players[0], Client()
    court.finished_duel()
    court.match(SCRIPT, PERSON)
    court.high_score(0, SCRIPT)
    client.force_login(cheat)
    bystander.force_login(court.players[1])
    with django_capture_on_commit_callbacks(execute=True):
        decide("banned", Hold.objects.first())
    cheat.refresh_from_db()
    assert (cheat.is_active, {hold.status for hold in cheat.holds.all()}) == (False, {"banned"})
    assert Session.objects.get().pk == bystander.session.session_key
    assert [mail.to for mail in mailoutbox] == [[cheat.email]]
    court.bank.stay_up(minutes=10)
    court.bank.settle(8)
    # The first duel's pot and the two tickets that were left, less the fee.
    assert court.bank.units(KEYS.first, Kind.TOKENS) == 4 * 918_000
