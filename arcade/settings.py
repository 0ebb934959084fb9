from datetime import time

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _
from solo.models import SingletonModel

from arcade.rules.daily import MOST_SERVICE_PERCENT


def is_practice_chain() -> bool:
    return not settings.CHAIN_URL


class ArcadeSettings(SingletonModel):
    daily_close = models.TimeField(
        _("end of a Daily Round"),
        default=time(23, 55),
        help_text=_(
            "In the site's time zone. A round keeps the end and the service share that it began with."
        ),
    )
    service_percent = models.PositiveSmallIntegerField(
        _("service share of the daily pot, in percent"),
        default=0,
        validators=[MaxValueValidator(MOST_SERVICE_PERCENT)],
    )
    pools_are_on = models.BooleanField(
        _("spectator pools are on"),
        default=is_practice_chain,
        help_text=_("Betting on other people's play may need a licence where you operate."),
    )
    pool_cap = models.PositiveSmallIntegerField(
        _("most tickets in one bet"), default=10, validators=[MinValueValidator(1), MaxValueValidator(1000)]
    )

    class Meta:
        verbose_name = verbose_name_plural = "arcade settings"
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_arcade_settings")]

    def __str__(self) -> str:
        return "Arcade settings"
