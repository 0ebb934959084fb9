"""The site's terms, and who has accepted which version."""

from datetime import datetime

from django.db.models import Max
from django.utils.translation import gettext as _

from core import locks
from core.refusals import Refusal
from core.remembering import remembered
from players.models import Acceptance, LegalText, Player


@remembered(LegalText)
def version() -> int:
    """0 while there are none."""
    return _last_version(LegalText.Kind.TERMS)


def latest(kind: str) -> LegalText | None:
    return LegalText.objects.filter(kind=kind).order_by("version").last()


@locks.atomic
def publish(text: LegalText, *, now: datetime) -> None:
    locks.take(locks.Level.OWNER, "legal texts")
    text.version, text.published_at = _last_version(text.kind) + 1, now
    text.save()


@locks.atomic
def accept(player: Player, seen: int, *, now: datetime) -> None:
    """`seen` is the version that the player's page showed. If there is a newer one, they are asked again."""
    if (terms := LegalText.objects.filter(kind=LegalText.Kind.TERMS, version=seen).first()) is None:
        raise Refusal(_("There are no such terms. Read them again."))
    locks.take_players(player.pk)
    Acceptance.objects.get_or_create(player=player, terms=terms, defaults={"accepted_at": now})
    Player.objects.filter(pk=player.pk, terms_version__lt=seen).update(terms_version=seen)
    player.terms_version = max(player.terms_version, seen)


def _last_version(kind: str) -> int:
    return int(LegalText.objects.filter(kind=kind).aggregate(last=Max("version", default=0))["last"])
