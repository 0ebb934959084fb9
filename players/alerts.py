import logging

from django.conf import settings
from django.core.mail import send_mail

from players.models import Player

logger = logging.getLogger(__name__)


def alert_staff(subject: str, message: str) -> None:
    logger.error("%s. %s", subject, message)
    staff = Player.objects.filter(is_staff=True, is_active=True).exclude(email="")
    if addresses := list(staff.values_list("email", flat=True)):
        send_mail(
            settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + subject, message, None, addresses, fail_silently=True
        )
