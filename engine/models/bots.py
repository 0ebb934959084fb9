from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from engine.rules import Skill


class Strength(models.TextChoices):
    EASY = "easy", _("Easy")
    MEDIUM = "medium", _("Medium")
    HARD = "hard", _("Hard")


class Bot(models.Model):
    """A simulated player. Its name, such as "Easy bot 3", has spaces, which no person's name can have."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    strength = models.CharField(max_length=10, choices=Strength)
    last_level = models.PositiveIntegerField(default=1900, help_text="Where it quits.")

    def __str__(self) -> str:
        return str(self.player)

    @property
    def skill(self) -> Skill:
        return Skill(self.strength, self.last_level)
