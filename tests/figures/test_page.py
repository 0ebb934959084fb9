import re
from datetime import date

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from figures.models import Measure, Tally
from tests.factories import PlayerFactory
from tests.figures.conftest import PAGE


@pytest.mark.parametrize("query", [{}, {"csv": "days"}, {"csv": "games"}])
def test_only_staff_with_the_permission_see_the_figures(staff, client, query):
    assert staff.get(**query).status_code == 200
    assert client.get(PAGE, query).status_code == 302
    client.force_login(PlayerFactory())
    assert client.get(PAGE, query).status_code == 302
    client.force_login(PlayerFactory(is_staff=True))
    assert client.get(PAGE, query).status_code == 403


def test_the_admins_index_links_the_page_for_those_who_may_see_it(staff, client):
    client.force_login(staff.player)
    assertContains(client.get("/admin/"), PAGE)
    client.force_login(PlayerFactory(is_staff=True))
    assertNotContains(client.get("/admin/"), PAGE)


@pytest.mark.parametrize("name", ["period", "csv"])
@pytest.mark.parametrize(
    "typed", ["0", "-7d", "9999", "9" * 5000, "\x00", "<b>"], ids=lambda each: repr(each[:5])
)
def test_an_unknown_period_or_download_is_not_found(staff, name, typed):
    assert staff.get(**{name: typed}).status_code == 404


def test_a_period_has_only_its_own_days(staff):
    for day, value in [(date(2028, 12, 31), 1), (date(2029, 12, 25), 10), (date(2029, 12, 26), 100)]:
        Tally.objects.create(day=day, measure=Measure.VISITS, value=value)
    visits = {each: staff.get(period=each).context["totals"]["visits"] for each in ("7d", "2029", "2028")}
    assert visits == {"7d": 100, "2029": 110, "2028": 1}
    assert len(staff.csv("days", period="2028")) == 366


def test_a_chart_has_bars_to_scale_and_nothing_inline(staff):
    Tally.objects.create(day=date(2029, 12, 31), measure=Measure.VISITS, value=10)
    Tally.objects.create(day=date(2030, 1, 1), measure=Measure.VISITS, value=35)
    page = staff.get(period="7d")
    chart = page.context["charts"][0]
    assert (chart.top, re.findall(r"v-([\d.]+)", chart.series[0][1])) == ("40", ["25.00", "87.50"])
    assertContains(page, "<title>2030-01-01: Visits 35</title>")
    assert not re.search(r"style=|<style|<script(?![^>]* src=)", page.content.decode())


def test_a_name_that_looks_like_a_formula_stays_text(staff):
    Tally.objects.create(day=date(2030, 1, 1), measure=Measure.GAMES, game_key="=1+1", value=1)
    assert [row["Game"] for row in staff.csv("games")] == ["'=1+1"]
