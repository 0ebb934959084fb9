import pytest
from django.core.management import call_command

from core import deadlines
from ops.audit import run_audit
from ops.models import Audit
from rooms.models import Report, Room
from tests.clock import work
from tests.factories import PlayerFactory
from tests.fairplay.conftest import PERSON, SCRIPT
from wallet.models import Binding, Bridge

OVERVIEW = "/admin/fifsite/overview/"


@pytest.mark.postgresql
def test_the_overview_shows_games_holds_reports_the_backlog_and_the_last_audit(court, referee, client):
    client.force_login(referee)
    assert OVERVIEW in client.get("/admin/").text
    assert "None yet" in client.get(OVERVIEW).text
    court.finished_duel()
    court.match(SCRIPT, PERSON)
    room, *_ = court.duel()
    message = room.messages.create(player=court.players[0], text="<i>rude</i>", sent_at=court.clock.now)
    Report.objects.create(message=message, reporter=court.players[1], created_at=court.clock.now)
    page = client.post(OVERVIEW, follow=True).text
    for figure in ("Held wins: 1", "1 game, 2 players", "&lt;i&gt;rude", "1, worth 2", "<b>Clean</b>"):
        assert figure in page
    client.force_login(PlayerFactory(is_staff=True))
    assert client.get(OVERVIEW).status_code == client.post(OVERVIEW).status_code == 403


def test_audits_are_kept_and_staff_hear_of_a_breach_once(bank, referee, mailoutbox):
    def outcomes_after(**span):
        bank.stay_up(**span)
        work(bank.clock, "ops.audit")
        return list(Audit.objects.order_by("pk").values_list("outcome", flat=True))

    Binding.objects.update(bound_at=bank.clock.now)
    bank.index()
    call_command("audit")
    deadlines.start_chores(now=bank.clock.now)
    assert outcomes_after(minutes=1) == ["clean"]
    assert outcomes_after(minutes=5) == outcomes_after(minutes=59) == ["clean", "clean"]
    Bridge.note(halted="A foreign batch.")
    outcomes_after(minutes=1)
    assert outcomes_after(hours=1)[2:] == ["breach", "breach"]
    assert [(mail.to, "A foreign batch." in mail.body) for mail in mailoutbox] == [([referee.email], True)]
    Bridge.note(halted="")


def test_the_audit_finds_a_stake_left_in_a_room_that_is_over(court):
    court.open()
    Room.objects.update(ended_at=court.clock.now)
    failed = [check.name for check in run_audit(court.bank.deployment) if not check.ok]
    assert failed == ["A finished game's escrow is empty"]
    Room.objects.update(ended_at=None)
