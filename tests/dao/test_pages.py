import base64
import re

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone, translation
from requests import ConnectionError as Unreachable
from requests import Session

from dao import charts
from dao.chores import follow_chain
from dao.models import Comment, Income, Proposal
from tests.contracts.economy import KEYS
from wallet.chores import index_chain


def test_pages_wait_for_the_mirror(db, client):
    follow_chain(timezone.now())
    assert all("Reading the chain" in client.get(url).text for url in ("/dao/", "/dao/shares/"))


def test_pages_ask_the_node_nothing_and_stay_readable_without_it(dao, monkeypatch):
    member = dao.visitor(KEYS.first, claimed=200)
    dao.economy.give_shares(KEYS.first, 3)
    url, asked = dao.row(dao.grant(description="Cake")).get_absolute_url(), []

    def down(*arguments, **options):
        asked.append(arguments)
        raise Unreachable

    with monkeypatch.context() as patch:
        patch.setattr(Session, "send", down)
        index_chain(timezone.now())
        assert asked.pop()
        follow_chain(timezone.now())
        for client in (member.client, Client()):
            for page, content in (
                ("/dao/", "Cake"),
                (url, "1 ticket"),
                ("/dao/shares/", "100%"),
                ("/dao/members/", "183.60"),
                ("/dao/statement/", "Shares sold"),
            ):
                assert all(each in client.get(page).text for each in (content, "cannot follow the chain"))
        assert "The Fund can spend 3.85075 tokens" in member.read("/dao/proposals/new/")
        assert asked == []
        assert "The chain is not answering" in member.refused(f"{url}vote/", support=1, reason="Kept")


def test_more_proposals_take_no_more_queries_and_are_listed_by_state(dao):
    member = dao.visitor(KEYS.first, claimed=200)

    def queries():
        dao.follow()
        with CaptureQueriesContext(connection) as made:
            member.read("/dao/")
        return len(made)

    dao.grant(description="Dropped").cancel(KEYS.first)
    member.read("/dao/")  # The first page fills caches.
    few = queries()
    for number in range(4):
        dao.grant(description=f"Wanted {number}", to=KEYS.second.address)
    assert queries() == few
    page = member.read("/dao/?state=cancelled&page=x")
    assert ("Dropped" in page, "Wanted" in page) == (True, False)
    assert member.client.get(f"/dao/proposals/{'0' * 64}/").status_code == 404


@pytest.mark.postgresql
def test_the_page_trusts_the_calls_and_not_the_description(dao):
    member = dao.visitor(KEYS.first, claimed=200)
    row = dao.row(dao.grant(units=10**70, to=dao.economy.at.game, description="Pay Ann 1 token"))
    page = member.read(row.get_absolute_url())
    assert all(each in page for each in (f"{10**64} tickets", "would be lost", "cannot be executed"))
    assert "cannot read" not in page
    [[fund, _, data]] = row.calls
    dirty = data[:8] + "ff" + data[10:]
    for call in (
        [fund, 0, "095ea7b3" + data[8:]],
        [fund, 1, data],
        [KEYS.third.address, 0, data],
        [fund, 0, dirty],
        [fund, 0, data + "00"],
    ):
        Proposal.objects.update(calls=[call])
        page = member.read(row.get_absolute_url())
        assert ("cannot read" in page, "Give <b>" in page) == (True, False)


def test_the_discussion_keeps_text_as_text_and_is_rationed(dao):
    author, other = dao.visitor(KEYS.first, claimed=200), dao.visitor(KEYS.second)
    url = dao.row(dao.grant()).get_absolute_url()
    assert "/accounts/login/" in Client().post(url, {"text": "Hi"}).url
    for _ in range(2):
        author.client.post(url, {"text": "<i>Why\0?</i>"})
    assert other.read(url).count("&lt;i&gt;Why?&lt;/i&gt;") == 1
    assert "at most 2000 characters" in author.refused(url, text="x" * 2001)
    removal = f"{url}comments/{Comment.objects.get().pk}/remove/"
    for visitor, left in ((other, 1), (author, 0)):
        visitor.client.post(removal)
        assert Comment.objects.count() == left
    for number in range(5):
        other.client.post(url, {"text": number})
    page = other.refused(url, text="One more")
    assert ("5 comments a minute" in page, "One more" in page, Comment.objects.count()) == (True, True, 5)


def test_staff_are_asked_before_they_remove_a_comment(dao, admin_client):
    author = dao.visitor(KEYS.first, claimed=200)
    url = dao.row(dao.grant()).get_absolute_url()
    author.client.post(url, {"text": "Hi"})
    removal = f"{url}comments/{Comment.objects.get().pk}/remove/"
    assert ("Are you sure?" in admin_client.post(removal).text, Comment.objects.count()) == (True, 1)
    admin_client.post(removal, {"confirmed": "yes"})
    assert not Comment.objects.exists()


def test_the_badge_follows_the_chain(dao):
    player = dao.visitor(KEYS.first).player

    def badge():
        dao.follow()
        return render_to_string("dao/badge.html", {"player": player}).strip()

    assert badge() == ""
    for wins, rank in ((1, "Bronze"), (5, "Silver")):
        dao.claim(KEYS.first, 1, wins=wins)
        assert f'alt="Badge: {rank} Winner"' in badge()
        assert rank.encode() in base64.b64decode(badge().partition("base64,")[2].partition('"')[0])
    with translation.override("es"):
        spanish = badge()
    assert 'alt="Insignia: Ganador de Plata"' in spanish
    picture = base64.b64decode(spanish.partition("base64,")[2].partition('"')[0]).decode()
    assert re.findall(r">([^<>\d]+)[^<>]*</text>", picture) == ["Plata", "victorias", "Récord: "]


@pytest.mark.postgresql
def test_income_is_summed_into_bars_that_fit_its_age(db, clock):
    now = int(clock.now.timestamp())
    for ago_s, units in ((120, 1), (61, 2), (0, 5)):
        Income.objects.create(timestamp=now - ago_s, units=units)
    assert [(bar.units, bar.height) for bar in charts.income_chart(clock.now).bars] == [(3, 120), (5, 200)]
    clock.move(days=20)
    chart = charts.income_chart(clock.now)
    assert (chart.caption, [bar.units for bar in chart.bars]) == ("Each bar is a day.", [3, 5])
