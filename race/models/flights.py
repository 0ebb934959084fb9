from django.db import models
from django.db.models import Q

from engine.models import Game
from race.models.collection import Item, Wizard


class Flight(models.Model):
    """An owned wizard's part in one race. Its MW goes to whoever had the wizard at the start."""

    class Status(models.TextChoices):
        RACING = "racing"
        DONE = "done"
        HELD = "held"
        VOID = "void"

    game = models.ForeignKey(Game, models.PROTECT, related_name="+", db_index=False)
    seat = models.PositiveSmallIntegerField()
    wizard = models.ForeignKey(Wizard, models.PROTECT, related_name="flights")
    items = models.ManyToManyField(Item, related_name="flights")
    address = models.CharField(max_length=42)
    event = models.CharField(max_length=100, blank=True, db_index=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.RACING)
    xp = models.PositiveIntegerField(default=0)
    units = models.PositiveBigIntegerField(default=0, help_text="What counts towards the daily cap.")
    final_units = models.PositiveBigIntegerField(default=0, help_text="Its share of a tournament's prize.")
    is_capped = models.BooleanField(default=False)
    reasons = models.TextField(blank=True, help_text="Why it was held.")
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = "MW prize"
        constraints = [
            models.UniqueConstraint(fields=["game", "seat"], name="one_flight_per_seat"),
            models.UniqueConstraint(
                fields=["wizard"], condition=Q(status="racing"), name="one_race_at_a_time"
            ),
        ]
        indexes = [models.Index(fields=["address", "ended_at"], name="flights_of_address")]

    def __str__(self) -> str:
        return f"{self.wizard} of {self.address}"

    @property
    def won_units(self) -> int:
        return self.units + self.final_units


class Setup(models.Model):
    """Its one row says that the daily tournament was set up, so that staff can delete that for good."""

    def __str__(self) -> str:
        return "The race's setup"
