import logging

from allauth.account.models import EmailAddress
from django.core.mail import send_mail

from core import brand

logger = logging.getLogger(__name__)


def alert_staff(subject: str, message: str) -> None:
    logger.error("%s. %s", subject, message)
    staff = EmailAddress.objects.filter(user__is_staff=True, user__is_active=True, verified=True)
    if addresses := list(staff.values_list("email", flat=True)):
        send_mail(brand.subject(subject), message, None, addresses, fail_silently=True)
