from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

from players import names


class Player(AbstractUser):
    username = models.CharField(
        _("name"),
        max_length=names.LONGEST,
        unique=True,
        help_text=names.RULE,
        validators=[names.validate_name],
        error_messages={"unique": names.TAKEN},
    )
    preferences = models.JSONField(default=dict, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"), name="one_player_per_name", violation_error_message=names.TAKEN
            )
        ]


class FirstStaffLink(models.Model):
    """A printed link that makes the first staff account. Only the hash of its token is kept."""

    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"First staff link {self.pk}"
