"""Tells the sockets of a session that it has logged out, in whichever tab that was."""

from hashlib import sha256

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest


def session_group(session_key: str) -> str:
    # Hashed, because the key is as good as a password and group names pass through Redis.
    return f"session.{sha256(session_key.encode()).hexdigest()}"


@receiver(user_logged_out)
def announce_logout(request: HttpRequest, **kwargs: object) -> None:
    layer = get_channel_layer()
    if layer and (key := request.session.session_key):
        async_to_sync(layer.group_send)(session_group(key), {"type": "session.ended"})
