import pytest
from django.contrib.sessions.backends import db

from players.session_store import SessionStore

pytestmark = pytest.mark.django_db


def stored_by_django(seconds):
    session = db.SessionStore()
    session["name"] = "ada"
    session.set_expiry(seconds)
    session.save()
    return session.session_key


def test_a_session_that_django_stored_is_read():
    assert SessionStore(stored_by_django(60))["name"] == "ada"


def test_an_expired_or_unknown_session_is_empty_and_loses_its_key():
    for key in (stored_by_django(-1), "a" * 32):
        session = SessionStore(key)
        assert (session.get("name"), session.session_key) == (None, None)
