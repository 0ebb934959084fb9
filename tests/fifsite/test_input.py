"""Numbers, line breaks and stale forms, wherever they are sent."""

import re
from uuid import uuid4

import pytest
from django import forms
from django.apps import apps as registry
from django.contrib import admin
from django.test import Client
from django.urls import get_resolver
from pytest_django.asserts import assertContains

from players.models import PlayLimit
from pools.models import PoolSettings
from progress.models import Feedback
from tests.factories import PASSWORD, PlayerFactory
from wallet.fields import WholeField

pytestmark = pytest.mark.django_db


def descendants(kind):
    return {kind}.union(*map(descendants, kind.__subclasses__()))


def reads_numbers_its_own_way(field):
    is_slider = getattr(field.widget, "input_type", "") == "range"
    return isinstance(field, forms.IntegerField) and not (isinstance(field, WholeField) or is_slider)


def test_every_number_field_is_the_sites_own(rf, admin_user):
    assert get_resolver().url_patterns  # Imports every form.
    apps = ("arcade", "tournaments", "dao", "rooms", "game", "wallet", "players", "fifsite")
    apps += ("ops", "pools", "rounds", "progress", "engine")
    declared = [each for each in descendants(forms.BaseForm) if each.__module__.split(".")[0] in apps]
    request = rf.get("/admin/")
    request.user = admin_user
    pages = map(admin.site.get_model_admin, filter(admin.site.is_registered, registry.get_models()))
    declared += [each.get_form(request) for each in pages if each.has_change_permission(request)]
    fields = [(form, name, field) for form in declared for name, field in form.base_fields.items()]
    assert [(form, name) for form, name, field in fields if reads_numbers_its_own_way(field)] == []
    assert sum(isinstance(field, WholeField) for *__, field in fields) > 15


@pytest.mark.parametrize("typed", ["1.000", "1,000"])
def test_an_ambiguous_limit_is_asked_about_and_a_clear_one_is_saved(client, typed):
    client.force_login(PlayerFactory())
    answer = client.post("/wallet/limits/", {"tickets": typed})
    assertContains(answer, "Write 1000 or 1.", status_code=answer.status_code)
    assertContains(answer, f'value="{typed}"', status_code=answer.status_code)
    assert not PlayLimit.objects.exclude(daily_tickets=None).exists()
    client.post("/wallet/limits/", {"tickets": "1 000"})
    assert PlayLimit.objects.get().daily_tickets == 1000


def test_the_admin_reads_numbers_the_same_way(admin_client):
    page = "/admin/pools/poolsettings/"
    form = {"pools_are_on": "on", "mw_cap": "100"}
    assertContains(admin_client.post(page, form | {"pool_cap": "1.000"}), "Write 1000 or 1.")
    assert PoolSettings.get_solo().pool_cap == 10
    admin_client.post(page, form | {"pool_cap": "1 000"})
    assert PoolSettings.get_solo().pool_cap == 1000


@pytest.mark.parametrize(("extra", "saved"), [("", 1), ("!", 0)])
def test_a_line_break_is_one_character(client, extra, saved):
    text = "123456789\r\n" * (Feedback.LONGEST // 10 - 1) + "1234567890" + extra
    client.post("/feedback/", {"key": uuid4(), "topic": Feedback.Topic.values[0], "text": text})
    assert [len(each.text) for each in Feedback.objects.all()] == [Feedback.LONGEST] * saved


@pytest.mark.parametrize(
    ("referer", "back"),
    [("http://testserver/feedback/",) * 2, ("https://elsewhere.example/", "/"), ("", "/")],
)
def test_a_stale_form_leads_back_to_its_page_on_this_site(referer, back):
    browser = Client(enforce_csrf_checks=True)
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)', browser.get("/feedback/").text)[1]
    login = {"login": PlayerFactory().username, "password": PASSWORD, "csrfmiddlewaretoken": token}
    browser.post("/accounts/login/", login)
    refused = browser.post("/feedback/", {"csrfmiddlewaretoken": token}, headers={"Referer": referer})
    assertContains(refused, f'href="{back}" hx-boost="false" data-resume', status_code=403)
