"""What the release stored opens whole. fill.py says who played what; every price is one ticket.

The tests of a class share one site and run in order. Amounts follow from the rules in the docs.
"""

import json
import re
from datetime import UTC, datetime, timedelta

import pytest
from django.utils.html import strip_tags

from tests.site import Site
from tests.upgrade import today
from tests.upgrade.conftest import upgraded

pytestmark = pytest.mark.lengthy

ORGANISING = ["events", "subscriptions", "daily rounds", "daily round settings", "pool settings"]
HOLD_PLAYERS = ["script", "ada", "ben", "cy", "dee"]


def about(amounts):
    return pytest.approx(amounts, abs=0.00002)


def hold_page(site, kind):
    return f"/admin/fairplay/hold/{site.manifest['holds'][kind]}/change/"


def decide(site, kind, status):
    """Returns the tickets that come back, and the winnings that reach the chain."""
    before = site.balances(HOLD_PLAYERS)
    decision = {"status": status, "why": "I watched the replay.", "confirmed": "yes"}
    site.read("referee", hold_page(site, kind), decision)
    site.stay_up(120, step_s=20)
    return site.changes_since(before)


def held_round_shares(site, *, without=None):
    """The round's pot of 4, in proportion to the totals."""
    players = json.loads(site.manifest["records"][site.manifest["held_round"]])["players"]
    names = {each.get("address"): name for name, each in site.manifest["players"].items()}
    totals = {names[each["address"]]: each["total"] for each in players if names[each["address"]] != without}
    return {name: 4 * total / sum(totals.values()) for name, total in totals.items()}


def potato_winner(site, table, players):
    record = site.verify(site.manifest["records_to_come"][table])
    return players[record["result"]["winner"]]


class Whole:
    """What holds however the site comes back."""

    def test_sessions_and_passwords_still_work(self, site):
        assert "ada@example.com" in site.read("ada", "/accounts/email/")
        # Ben never confirmed his address.
        for name, login in [("cy", "cy"), ("dee", "dee@example.com"), ("ben", "ben@example.com")]:
            site.call(today.open_browser, "new")
            site.read("new", "/accounts/login/", {"login": login, "password": site.manifest["password"]})
            assert f"{name}@example.com" in site.read("new", "/accounts/email/")

    def test_staff_keep_their_permissions_and_gain_none(self, site):
        def sections(name):
            page = site.read(name, "/admin/").lower()
            wanted = ["review queue", *ORGANISING, "groups"]
            return [each for each in wanted if f"{each}</a>" in page]

        assert sections("referee") == ["review queue"]
        assert sections("organiser") == ORGANISING
        assert len(sections("owner")) == 7
        decision = {"status": "released", "why": "Why not?"}
        assert site.visit("organiser", hold_page(site, "duel"), decision).status == 403
        assert site.visit("referee", hold_page(site, "duel"), decision | {"status": "banned"}).status == 403

    def test_records_are_the_same_bytes_and_verify(self, site):
        modes = set()
        for path, text in site.manifest["records"].items():
            assert site.read("guest", path) == text
            record = site.verify(path)
            modes.add(record.get("mode") or record["style"])
        assert modes >= {"solo", "highscore", "duel", "multiplayer", "knockout", "groups", "heats"}
        assert modes >= {"daily", "daily_round", "potato", "pool"}

    def test_pages_open(self, site):
        lists = "highscore duel multiplayer tournaments tours daily daily/rounds potato pools leaderboards"
        own = "wallet/history notifications milestones store players/ada players/script accounts/data"
        paths = [f"/{each}/" for each in f"{lists} {own}".split()]
        for path in ["/", *paths, *site.manifest["pages"], *site.manifest["pages_under_way"]]:
            site.read("ada", path)
        for path in site.manifest["pages_under_way"]:
            site.read("guest", path)

    def test_shares_and_proposals_are_kept(self, site):
        holders = " ".join(strip_tags(site.read("guest", "/dao/shares/").replace("<", " <")).split())
        assert "ada 7 100%" in holders
        assert "A ticket for a friend" in site.read("guest", "/dao/")
        assert "Well earned." in site.read("guest", site.manifest["proposal"])
        members = " ".join(strip_tags(site.read("guest", "/dao/members/").replace("<", " <")).split())
        assert ("ada " in members, "ada 0 0%" in members) == (True, False)
        assert "Its part of the fees" in site.read("guest", "/dao/statement/")

    def test_holds_keep_their_answers_and_decisions(self, site):
        assert "I am just quick." in site.read("referee", hold_page(site, "duel"))
        assert "A script." in site.read("script", f"/holds/{site.manifest['holds']['decided']}/")


def assert_audit_is_clean(site):
    audit = site.site.fif("audit")
    assert audit.returncode == 0, audit.stdout + audit.stderr


class TestStraightBack(Whole):
    """Upgraded in place, within three seconds. Staff release the holds."""

    @pytest.fixture(scope="class")
    @classmethod
    def site(cls, old):
        at = datetime.fromisoformat(old.manifest["stopped_at"]) + timedelta(seconds=3)
        with upgraded(old.site, old.manifest, at=at) as site:
            yield site

    def test_balances_are_whole(self, site):
        assert site.balances(site.released_balances) == site.released_balances
        assert_audit_is_clean(site)

    def test_games_under_way_are_played_out(self, site):
        site.stay_up(20 * 60, step_s=30)
        back, won = site.changes_since(site.released_balances)
        records = {name: site.verify(path) for name, path in site.manifest["records_to_come"].items()}
        addresses = {each.get("address"): name for name, each in site.manifest["players"].items()}
        totals = {addresses[each["address"]]: each["total"] for each in records["round"]["players"]}

        assert back == about(
            {
                "lee": 0.918,  # His room did not fill, which costs the fee.
                "eve": 1,  # Her bet was on the winner.
                "max": 1,  # Nobody came to the tour's second tournament, so its fees go back.
                "ned": 1,
                "cy": 1,  # Nobody came to the match that was called, so its fees and its bet go back.
                "dee": 1,
                "sam": 2,
            }
        )
        assert won == about(
            {
                "gus": 2,  # He led the duel.
                "ada": 6,  # She led the final of a knockout with three matches.
                "eve": 2,  # The losing bet.
                "max": 2,  # The tour's first tournament, and the tour's pot.
                "jo": 2 * totals["jo"] / sum(totals.values()),
                "kit": 2 * totals["kit"] / sum(totals.values()),  # His play was running.
                potato_winner(site, "burning table", ["quin", "ray"]): 4,
                potato_winner(site, "waiting table", ["oz", "pia"]): 3,
            }
        )
        assert records["high score"]["result"]["outcome"] == "lost"

    def test_a_released_high_score_run_takes_the_pot(self, site):
        # The opening pot of 10 and one lost run. It was set aside before Ivy lost hers.
        assert decide(site, "high score", "released") == ({}, about({"script": 11}))

    def test_a_released_duel_prize_is_paid(self, site):
        assert decide(site, "duel", "released") == ({}, about({"script": 2}))

    def test_a_released_daily_share_is_paid(self, site):
        assert decide(site, "daily", "released") == ({}, about({"script": held_round_shares(site)["script"]}))

    def test_a_released_heats_prize_is_paid(self, site):
        assert decide(site, "heats", "released") == ({}, about({"script": 2}))

    def test_a_released_pool_gain_is_paid(self, site):
        assert decide(site, "pool", "released") == ({}, about({"ben": 5}))

    def test_a_released_knockout_prize_is_paid(self, site):
        assert decide(site, "knockout", "released") == ({}, about({"script": 2}))

    def test_the_site_gains_the_collections_contracts_and_loses_nothing(self, site):
        before = site.balances(["ada", "ben"])
        site.read("ada", "/wallet/faucet/", {})
        review = site.read("ada", "/chain/race/wizards/mint/", {"kind": 4})
        site.read("ada", re.search(r'action="(/wallet/operations/[^"]+)"', review)[1], {})
        assert "Witch #1" in site.read("guest", "/race/wizards/1/")
        paid = before["ada"]._replace(tokens=max(0, before["ada"].tokens - 5))
        assert site.balances(before) == before | {"ada": paid}

    def test_the_audit_is_clean_at_the_end(self, site):
        assert_audit_is_clean(site)


class TestRestoredHoursLater(Whole):
    """Today's code restores the old backup, and serves it over six hours later. Staff void the holds."""

    @pytest.fixture(scope="class")
    @classmethod
    def site(cls, old, tmp_path_factory):
        new = Site(tmp_path_factory.mktemp("restored"), **old.empty_database)
        restored = new.fif("restore", str(old.backup))
        assert restored.returncode == 0, restored.stderr
        with new:
            pass  # `fif serve` brings the database up to date.
        assert "Traceback" not in new.output
        with upgraded(new, old.manifest, at=datetime.now(UTC)) as site:
            yield site

    def test_games_under_way_and_waiting_ones_give_every_ticket_back(self, site):
        site.stay_up(40 * 60, step_s=50)
        back, won = site.changes_since(site.released_balances)
        for name in ("duel", "high score", "daily play", "solo", "burning table", "round", "pool", "tour"):
            site.verify(site.manifest["records_to_come"][name])

        assert back == about(
            {"gus": 1, "hal": 1, "ivy": 1, "quin": 1, "ray": 3}  # The duel, High Score and the burning table.
            | {"eve": 1, "fay": 2, "sam": 2}  # The bets on a void match and on a called one.
            | {"ada": 2, "ben": 2, "cy": 2, "dee": 2}  # The outage cancelled both knockouts.
            | {"max": 1, "ned": 1}  # And the tour's second tournament.
            | {"lee": 1, "oz": 1, "pia": 2}  # The waiting room and the waiting table.
        )
        assert won == about(
            {
                "max": 2,
                "jo": 2,  # Hers is the only play of the round that counts.
            }
        )

    def test_a_voided_high_score_run_wins_nothing(self, site):
        assert decide(site, "high score", "void") == ({}, {})

    def test_a_voided_duel_prize_goes_to_the_opponent(self, site):
        assert decide(site, "duel", "void") == ({}, about({"ada": 2}))

    def test_a_voided_daily_share_goes_to_the_others(self, site):
        first, again = held_round_shares(site), held_round_shares(site, without="script")
        assert decide(site, "daily", "void") == (
            {},
            about({name: again[name] - first[name] for name in again}),
        )

    def test_a_voided_heats_prize_goes_to_the_others(self, site):
        # Of a pot of 4, each moves up from 30%, 20% and nothing.
        assert decide(site, "heats", "void") == ({}, about({"ada": 0.8, "ben": 0.4, "cy": 0.8}))

    def test_a_voided_pool_gain_goes_back_to_the_losing_bets(self, site):
        assert decide(site, "pool", "void") == ({}, about({"cy": 2, "dee": 3}))

    def test_a_voided_knockout_prize_goes_to_the_finalist(self, site):
        assert decide(site, "knockout", "void") == ({}, about({"ada": 2}))

    def test_the_audit_is_clean_at_the_end(self, site):
        assert_audit_is_clean(site)
