from datetime import time
from typing import Self

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from arcade.rules.daily import MOST_SERVICE_PERCENT


class ArcadeSettings(models.Model):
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
        default=False,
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

    @classmethod
    def get(cls) -> Self:
        return cls.objects.get_or_create(id=1, defaults={"pools_are_on": not settings.CHAIN_URL})[0]
