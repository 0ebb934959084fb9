"""Today's code on an old site, in a process of its own whose clock moves when it is told to.

This is the only file of the upgrade test that knows today's internals: `INTERNALS` lists them all.
"""

import io
import os
from contextlib import ExitStack
from datetime import timedelta
from typing import NamedTuple

import django
import time_machine
from django.core.management import call_command
from django.test import Client
from django.utils import timezone
from django.utils.module_loading import import_string

INTERNALS = {
    "start the chain": "wallet.binding.site_chain",
    "beat": "engine.outages.heartbeat.beat_now",
    "start the chores": "core.deadlines.start_chores",
    "work": "core.deadlines.work_until_idle",
    "bridge": "wallet.models.Bridge",
}

_running = ExitStack()
_browsers = {}


class Page(NamedTuple):
    status: int
    text: str


def start(environment, at):
    global _clock
    os.environ.clear()
    os.environ.update(environment, DJANGO_SETTINGS_MODULE="fifsite.settings")
    django.setup()
    _clock = _running.enter_context(time_machine.travel(at, tick=False))
    call_command("migrate", verbosity=0)
    _running.enter_context(import_string(INTERNALS["start the chain"])())
    import_string(INTERNALS["start the chores"])(now=at)


def stop():
    _running.close()


def command(*arguments):
    """Raises if the command fails."""
    call_command(*arguments, stdout=(output := io.StringIO()))
    return output.getvalue()


def stay_up(seconds, step_s):
    """The site runs, and nobody visits. The old site's staff have set an outage to be over 60 s."""
    for _ in range(seconds // step_s):
        _clock.shift(timedelta(seconds=step_s))
        import_string(INTERNALS["beat"])()
        # The indexer would have run in the seconds that were skipped.
        import_string(INTERNALS["bridge"]).note(caught_up_at=timezone.now())
        import_string(INTERNALS["work"])(now=timezone.now(), chores=True)


def open_browser(name, session=None):
    _browsers[name] = Client(HTTP_HOST="localhost")
    if session:
        _browsers[name].cookies["sessionid"] = session


def visit(name, path, form=None):
    browser = _browsers[name]
    response = browser.get(path, follow=True) if form is None else browser.post(path, form, follow=True)
    return Page(response.status_code, response.content.decode())
