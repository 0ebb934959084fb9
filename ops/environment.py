"""What the settings need from the machine: a data folder and a database."""

from operator import methodcaller
from pathlib import Path
from typing import Any

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

env = environ.Env()


def data_folder() -> Path:
    folder = Path(env("FIF_DATA_DIR", default="") or platformdirs.user_data_dir("find-it-first"))
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot use {folder} for data ({error.strerror}). Set FIF_DATA_DIR to a folder you can write to."
        ) from error
    return folder


def confirmations(default: str) -> int | str | None:
    """None leaves the choice to the chain's id."""
    text: str = env("FIF_CONFIRMATIONS", default="").strip().lower() or default
    if text.isdecimal():
        return int(text)
    if text not in ("", "safe", "finalized"):
        raise ImproperlyConfigured("FIF_CONFIRMATIONS is a number of blocks, or safe, or finalized.")
    return text or None


def extensions() -> dict[str, str]:
    try:
        named: dict[str, str] = env.dict("FIF_EXTENSIONS", default={})
    except ValueError:
        raise ImproperlyConfigured("FIF_EXTENSIONS is NAME=ADDRESS, with commas between several.") from None
    return {name.strip(): launcher.strip() for name, launcher in named.items()}


def database(folder: Path) -> dict[str, Any]:
    url = env("DATABASE_URL", default="")
    config: dict[str, Any] = (
        env.db_url_config(url)
        if url
        else {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "site.sqlite3"}
    )
    options = config.setdefault("OPTIONS", {})
    match config.get("ENGINE"):
        case "django.db.backends.sqlite3":
            config["ENGINE"] = "core.sqlite"
            options["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
            options["transaction_mode"] = "IMMEDIATE"
            options["timeout"] = 20
            options["cached_statements"] = 512
            # A new connection reads the whole schema, which costs more than most pages.
            config["CONN_MAX_AGE"] = None
        case "django.db.backends.postgresql":
            config["ENGINE"] = "ops.postgresql"
            options.setdefault("connect_timeout", 5)
            options["pool"] = {
                "min_size": 1,
                "max_size": env.int("FIF_DATABASE_POOL", default=12),
                # Try every second for ever. By default the waits double, long past the server's return.
                "reconnect_timeout": 1,
                "reconnect_failed": methodcaller("check"),
            }
        case _:
            raise ImproperlyConfigured("DATABASE_URL must begin with postgres:// or sqlite://.")
    return config
