"""Whose an email address is. Anyone can type any address, so a confirmed one comes first."""

from allauth.account.models import EmailAddress
from allauth.account.signals import password_reset
from django.db.models import Q, QuerySet
from django.dispatch import receiver

from players.models import Player


def confirmed_address(player_id: int | None) -> str | None:
    confirmed = EmailAddress.objects.filter(user=player_id, verified=True).order_by("-primary")
    address: str | None = confirmed.values_list("email", flat=True).first()
    return address


def owners_of(email: str) -> QuerySet[Player]:
    """The account that confirmed the address. Failing that, those that gave it and confirmed no other."""
    email = email.strip().lower()
    confirmed = EmailAddress.objects.filter(verified=True)
    if (owner := Player.objects.filter(pk__in=confirmed.filter(email=email).values("user"))).exists():
        return owner
    gave_it = Q(email=email) | Q(pk__in=EmailAddress.objects.filter(email=email).values("user"))
    return Player.objects.filter(gave_it).exclude(pk__in=confirmed.values("user"))


@receiver(password_reset)
def confirm_by_reset(user: Player, **kwargs: object) -> None:
    """Whoever followed the link reads that mailbox. Changing the address would have voided the link."""
    if len(addresses := EmailAddress.objects.filter(user=user)) == 1 and addresses[0].set_verified():
        addresses[0].set_as_primary()
