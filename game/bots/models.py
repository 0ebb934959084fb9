from dataclasses import replace

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from game import rules
from game.bots import brain


class Strength(models.TextChoices):
    EASY = "easy", _("Easy")
    MEDIUM = "medium", _("Medium")
    HARD = "hard", _("Hard")


SKILLS = {Strength.EASY: brain.EASY, Strength.MEDIUM: brain.MEDIUM, Strength.HARD: brain.HARD}


class Bot(models.Model):
    """A sparring partner. Its name, such as "Easy bot 3", has spaces, which no person's name can have."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    strength = models.CharField(max_length=10, choices=Strength)
    last_level = models.PositiveIntegerField(default=rules.MAX_DIFFICULTY, help_text="Where it quits.")

    def __str__(self) -> str:
        return str(self.player)

    @property
    def skill(self) -> brain.Skill:
        return replace(SKILLS[Strength(self.strength)], last_level=self.last_level)
