from django.conf import settings
from django.core.validators import MaxValueValidator
from django.db import models

from core import prepared


class FaucetSettings(prepared.Singleton):
    gifts_for_a_network = models.PositiveSmallIntegerField(
        "gifts to one network in 30 days",
        default=10,
        validators=[MaxValueValidator(1000)],
        help_text=(
            "For a public site with play money. All accounts on a network share these gifts of 50 tokens. "
            "Raise it while a school or a club signs up. 0 closes the faucet."
        ),
    )

    class Meta:
        verbose_name = verbose_name_plural = "faucet settings"
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_faucet_settings")]

    def __str__(self) -> str:
        return "Faucet settings"


class Allowance(models.Model):
    """Play money that a public site gave. It outlasts its account, so that closing one frees no place."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    network = models.CharField(max_length=32, blank=True, help_text="A keyed hash, kept for 30 days.")
    given_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Allowance {self.pk}"
