import json
import logging
import subprocess
import sys
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.core.management import CommandError, call_command
from eth_account import Account

from ops import logs, production
from players.adapter import CHOSE_PASSWORD_AT
from players.first_staff import first_staff_path
from tests.contracts.economy import KEYS
from tests.factories import PASSWORD, PlayerFactory
from tests.players.authenticator import code_for
from tests.site import Site
from wallet.practice.keys import practice_key

ANVILS_FIRST_KEY = "0xac0974bec39a17e36ba4a6b4d238ff944bacb478cbed5efcae784d7bf4f2ff80"
SAFE = {
    "FIF_PRODUCTION": "1",
    "FIF_SECRET_KEY": "0123456789abcdef" * 4,
    "FIF_SITE_URL": "https://play.example.com",
    "FIF_CHAIN_URL": "https://node.invalid/v3/the-nodes-key",
    "EMAIL_URL": "smtp://game:mail%40password@mail.invalid",
}


@pytest.fixture
def check(monkeypatch, settings):
    def checked(**changes):
        for name, value in (SAFE | changes).items():
            monkeypatch.setenv(name, value)
        production.check_environment(settings.DATA_DIR)

    production._unsafe_addresses.cache_clear()
    return checked


def test_djangos_deployment_check_finds_nothing(tmp_path):
    finished = Site(tmp_path, **SAFE).fif("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues (0 silenced)" in finished.stdout, finished.stderr


def test_a_worker_without_the_operators_key_stops_in_one_line(tmp_path):
    command = [sys.executable, "-m", "celery", "-q", "-A", "fifsite", "worker", "--pool", "threads"]
    environment = Site(tmp_path, PYTHONWARNINGS="ignore", **SAFE).environment  # Celery warns root.
    finished = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=90)
    (line,) = (finished.stdout + finished.stderr).splitlines()
    assert (finished.returncode, "set FIF_OPERATOR_KEY" in line) == (1, True)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *((name, " ") for name in production.REQUIRED),
        ("FIF_SECRET_KEY", "short"),
        ("FIF_SECRET_KEY", "a" * 64),
        ("FIF_SITE_URL", "http://play.example.com"),
        ("EMAIL_URL", "consolemail://"),
        ("FIF_DEBUG", "1"),
        ("FIF_PROXY_COUNT", "0"),
        ("FIF_OPERATOR_KEY", "not a key"),
        ("FIF_OPERATOR_KEY", f"{12345:064x}"),
        ("FIF_OPERATOR_KEY", ANVILS_FIRST_KEY),
    ],
)
def test_an_unsafe_setting_is_refused_by_name(check, name, value):
    with pytest.raises(SystemExit, match=name):
        check(**{name: value})


def test_a_practice_key_is_refused_and_a_new_key_is_not(check):
    with pytest.raises(SystemExit, match="practice key"):
        check(FIF_OPERATOR_KEY=practice_key("operator").key.hex())
    check(FIF_OPERATOR_KEY=Account.create().key.hex())


def test_contracts_under_a_public_key_are_refused(bank, settings):
    with pytest.raises(SystemExit, match=f"operator, {KEYS.operator.address}"):
        production.check_roles(bank.deployment, settings.DATA_DIR)


@pytest.mark.django_db
def test_the_first_staff_link_is_printed_on_request_and_only_once(client, capsys):
    call_command("firststaff")
    assert client.get(urlsplit(capsys.readouterr().out.strip()).path).status_code == 200
    PlayerFactory(is_staff=True)
    with pytest.raises(CommandError, match="already"):
        call_command("firststaff")


def test_staff_reach_nothing_until_their_session_has_given_a_second_factor(
    admin_client, admin_user, settings
):
    assert admin_client.get("/admin/").status_code == 200
    settings.STAFF_NEED_SECOND_FACTOR = True
    for page in ("/admin/", "/admin/players/player/", "/help/"):
        assert admin_client.get(page).url == "/accounts/2fa/totp/activate/"
    assert "Staff need two-factor" in admin_client.get("/admin/", follow=True).text

    TOTP.activate(admin_user, secret := generate_totp_secret())
    asked = admin_client.get("/admin/").url
    assert asked == "/accounts/2fa/reauthenticate/?next=/admin/"
    for page in ("/accounts/2fa/totp/deactivate/", "/accounts/2fa/recovery-codes/"):
        assert admin_client.post(page).url == f"/accounts/2fa/reauthenticate/?next={page}"
    assert admin_client.post(asked, {"code": code_for(secret)}).url == "/admin/"
    assert admin_client.get("/admin/").status_code == 200


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("minutes_later", "is_asked"), [(0, False), (6, True)])
def test_the_first_staff_give_their_password_and_a_code_once(client, settings, minutes_later, is_asked):
    settings.STAFF_NEED_SECOND_FACTOR = True
    client.post(first_staff_path(), {"username": "keeper", "email": "k@example.com", "password1": PASSWORD})
    session = client.session
    session[CHOSE_PASSWORD_AT] -= 60 * minutes_later
    session.save()
    page = client.get("/admin/", follow=True)
    assert ("Is it you?" in page.text) == is_asked
    if is_asked:
        page = client.post(page.redirect_chain[-1][0], {"password": PASSWORD}, follow=True)
    client.post("/accounts/2fa/totp/activate/", {"code": code_for(page.context["form"].secret)})
    assert client.get("/admin/").status_code == 200


@pytest.mark.django_db
def test_players_need_no_second_factor(client, settings):
    settings.STAFF_NEED_SECOND_FACTOR = True
    client.force_login(PlayerFactory())
    page = client.get("/help/")
    assert (page.status_code, "form-action 'self'" in page["Content-Security-Policy"]) == (200, True)


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        (
            "HTTPSConnectionPool(host='node.invalid'): Max retries with url: /v3/the-nodes-key",
            "the-nodes-key",
        ),
        ("Cannot log in with mail@password", "mail@password"),
        ("Cannot reach redis://:hunter2@redis:6379/0", "hunter2"),
        (f"Bad key {ANVILS_FIRST_KEY}", ANVILS_FIRST_KEY[2:]),
        ("Internal Server Error: /accounts/password/reset/key/1-d0c-93fe/", "d0c-93fe"),
        ("Internal Server Error: /accounts/first-staff/Zm9v_YmFy/", "Zm9v_YmFy"),
        ("Internal Server Error: /accounts/confirm-email/MQ:1t:abc/", "1t:abc"),
        ("GET /accounts/github/login/callback/?code=c0de&state=st4te", "st4te"),
        ("Cookie: theme=dark; sessionid=s3ss10n; other=1", "s3ss10n"),
        ("DETAIL: Key (session_key)=(s3ss10n) already exists.", "s3ss10n"),
    ],
)
def test_logs_hide_secrets_in_messages_and_tracebacks(monkeypatch, settings, text, secret):
    settings.CHAIN_URL = SAFE["FIF_CHAIN_URL"]
    monkeypatch.setenv("EMAIL_URL", SAFE["EMAIL_URL"])
    monkeypatch.setenv("FIF_OPERATOR_KEY", ANVILS_FIRST_KEY)
    record = logging.LogRecord("game", logging.ERROR, "", 0, "%s", (text,), (OSError, OSError(text), None))
    as_json = logs.JsonFormatter().format(record)
    assert secret not in as_json + logs.PlainFormatter().format(record)
    line = SimpleNamespace(**json.loads(as_json))
    assert (line.level, line.message[:7], "\n" in as_json) == ("ERROR", text[:7], False)
    assert logs.HIDDEN in line.traceback
