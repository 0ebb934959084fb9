"""Log lines, plain or JSON, with the secrets taken out of messages and tracebacks alike."""

import json
import logging
import os
import re
from datetime import UTC, datetime
from urllib.parse import unquote, urlsplit

from django.conf import settings

HIDDEN = "[hidden]"
KEYS = (
    "FIF_OPERATOR_KEY",
    "FIF_DEPLOYER_KEY",
    "FIF_GUARDIAN_KEY",
    "FIF_WATCHER_KEY",
    "FIF_SIGNER_KEY",
    "FIF_UNSPLASH_KEY",
    "PGPASSWORD",
)
URLS = ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "FIF_CHAIN_URL")
# Shorter ones would blot out ordinary words.
SHORTEST_SECRET = 6
BEFORE_A_SECRET = re.compile(
    r"""(/accounts/(?:first-staff|password/reset/key|confirm-email)/
        |\b(?:sessionid|session_key|csrftoken)['"]?\)?\s*[=:]\s*['"(]?
        |[?&](?:code|state|token|access_token|key|client_secret)=)[^\s/&;'")]+""",
    re.VERBOSE,
)
CREDENTIALS = re.compile(r"(://)[^\s/@]+(?=@)")


def known_secrets() -> list[str]:
    found = [settings.SECRET_KEY, *(os.environ.get(name, "").strip().removeprefix("0x") for name in KEYS)]
    for name in URLS:
        password = urlsplit(os.environ.get(name, "")).password or ""
        found += [password, unquote(password)]
    # Hosted nodes put the account's key in the path or the query.
    node = urlsplit(settings.CHAIN_URL)
    found += [node.path.strip("/"), node.query]
    for provider in settings.SOCIALACCOUNT_PROVIDERS.values():
        found += [str(app.get("secret", "")) for app in provider["APPS"]]
    return sorted({each for each in found if len(each) >= SHORTEST_SECRET}, key=len, reverse=True)


class PlainFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", style="{")
        self._secrets = known_secrets()

    def format(self, record: logging.LogRecord) -> str:
        return self.hide(super().format(record))

    def hide(self, text: str) -> str:
        for pattern in (BEFORE_A_SECRET, CREDENTIALS):
            text = pattern.sub(rf"\1{HIDDEN}", text)
        for secret in self._secrets:
            text = text.replace(secret, HIDDEN)
        return text


class JsonFormatter(PlainFormatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "process": record.process,
            "message": self.hide(record.getMessage()),
        }
        if record.exc_info:
            line["traceback"] = self.hide(self.formatException(record.exc_info))
        return json.dumps(line)
