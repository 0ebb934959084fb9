"""Closing the sockets of a session that has ended."""

from hashlib import sha256
from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import post_delete, post_save, pre_save
from django.dispatch import receiver
from django.http import HttpRequest

from core import live
from players.authentication import user_of
from players.models import Player

ENDED = {"type": "session.ended"}


def session_group(session_key: str) -> str:
    # Hashed, because the key is as good as a password and group names pass through Redis.
    return f"session.{sha256(session_key.encode()).hexdigest()}"


def login_group(player: Player) -> str:
    """Every socket that was opened under the player's present password."""
    return session_group(f"{player.pk}:{player.get_session_auth_hash()}")


def is_logged_in(session_key: str, player: Player) -> bool:
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    return bool(user_of(request).pk == player.pk)


@receiver(user_logged_out)
def announce_logout(request: HttpRequest, **kwargs: object) -> None:
    if key := request.session.session_key:
        live.layer().post(session_group(key), ENDED)


@receiver(pre_save, sender=Player)
def announce_new_password(instance: Player, update_fields: Any, **kwargs: object) -> None:
    if instance.pk and (update_fields is None or "password" in update_fields):
        changed = Player.objects.filter(pk=instance.pk).exclude(password=instance.password)
        if before := changed.only("password").first():
            live.send_on_commit(login_group(before), ENDED)


@receiver(post_save, sender=Player)
def announce_deactivation(instance: Player, **kwargs: object) -> None:
    if not instance.is_active:
        live.send_on_commit(login_group(instance), ENDED)


@receiver(post_delete, sender=Player)
def announce_deletion(instance: Player, **kwargs: object) -> None:
    live.send_on_commit(login_group(instance), ENDED)
