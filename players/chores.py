from django.core.management import call_command

from core import deadlines
from core.deadlines import register_chore
from players import mailing, push


def register() -> None:
    register_chore("players.send_mail", lambda now: mailing.send_due(now=now), every_s=10, lease_s=60)
    register_chore("players.clear_sessions", lambda now: call_command("clearsessions"), every_s=24 * 3600)
    deadlines.register(push.PUSH, push.send, lease_s=60)
