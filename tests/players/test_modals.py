import pytest
from django.test import Client
from django.urls import reverse
from django.views.defaults import server_error
from pytest_django.asserts import assertContains, assertNotContains

from tests.factories import PASSWORD, PlayerFactory

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true", "HX-Current-URL": "http://testserver/help/?topic=keys"}
MODAL = HTMX | {"HX-Target": "modal-body"}


def test_modal_is_a_fragment_and_also_a_page_and_caches_keep_them_apart(client):
    fragment, page = client.get(reverse("account_login"), headers=MODAL), client.get(reverse("account_login"))
    assertNotContains(fragment, "<html")
    assertContains(page, "<title>Log in · Find it First</title>")
    assert "HX-Target" in fragment["Vary"]
    assert "HX-Target" in page["Vary"]


@pytest.mark.parametrize("headers", [HTMX, MODAL])
def test_expired_login_loads_the_login_page_with_the_way_back(client, headers):
    response = client.get(reverse("profile"), headers=headers)
    assert response["HX-Redirect"] == "/accounts/login/?next=/help/%3Ftopic%3Dkeys"


def test_step_between_account_pages_stays_in_the_modal(client):
    response = client.post(reverse("account_reset_password"), {"email": "a@example.com"}, headers=MODAL)
    assert (response.status_code, response.url) == (302, reverse("account_reset_password_done"))


def test_login_loads_a_whole_page_even_on_the_way_to_a_modal(client):
    data = {"login": PlayerFactory().username, "password": PASSWORD, "next": reverse("profile")}
    assert client.post(reverse("account_login"), data, headers=MODAL)["HX-Redirect"] == reverse("profile")


@pytest.mark.parametrize("headers", [{}, MODAL])
def test_error_pages_say_why_and_lead_back(headers):
    client = Client(enforce_csrf_checks=True, headers=headers)
    for response, status, text, way_out in [
        (client.get("/no-such-page/"), 404, "no page at this address", "Back to the game"),
        (client.post(reverse("settings")), 403, "Nothing was changed", "Back to the form"),
    ]:
        assertContains(response, text, status_code=status)
        assertContains(response, way_out, status_code=status)
        assert ("<html" in response.text) == (headers != MODAL)


def test_page_for_a_server_error_needs_no_database(rf, django_assert_num_queries):
    with django_assert_num_queries(0):
        assertContains(server_error(rf.get("/")), "Something broke", status_code=500)
