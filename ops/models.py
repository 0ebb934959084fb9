from django.db import models
from django.utils.translation import gettext_lazy as _

from players.models import Player
from rooms.models import Report


class Audit(models.Model):
    class Outcome(models.TextChoices):
        CLEAN = "clean", "Clean"
        BREACH = "breach", "Breach"
        UNKNOWN = "unknown", "The chain could not be read"

    made_at = models.DateTimeField(db_index=True)
    is_scheduled = models.BooleanField(default=False)
    outcome = models.CharField(max_length=10, choices=Outcome)
    failed = models.JSONField(help_text="The names of the checks that did not pass.")
    report = models.TextField()

    class Meta:
        get_latest_by = "pk"

    def __str__(self) -> str:
        return f"Audit {self.pk}"


class Overview(Audit):
    """Gives the staff's overview its place in the admin, and its permission."""

    class Meta:
        proxy = True
        default_permissions = ["view"]
        verbose_name = verbose_name_plural = "staff overview"


class Case(Player):
    """Gives a player's page for moderators its place in the admin."""

    class Meta:
        proxy = True
        default_permissions = ()
        verbose_name, verbose_name_plural = "player", "moderation"


class Queue(Report):
    """Gives the queue of all reports its place in the admin."""

    class Meta:
        proxy = True
        default_permissions = ()
        verbose_name = verbose_name_plural = "open reports"


class Measure(models.Model):
    """What a member of staff has noted or done about a player."""

    class Kind(models.TextChoices):
        NOTE = "note", _("Note")
        WARNING = "warning", _("Warning")
        MUTE = "mute", _("Mute")
        NAME = "name", _("Name reset")
        AVATAR = "avatar", _("Picture removed")
        BAN = "ban", _("Ban")

    player = models.ForeignKey(Player, models.CASCADE, related_name="measures")
    kind = models.CharField(max_length=10, choices=Kind)
    reason = models.TextField()
    until = models.DateTimeField(
        null=True, blank=True, help_text="Of a mute. Without it, until it is undone."
    )
    before = models.BinaryField(default=b"", help_text="The name or picture that it took away.")
    staff = models.ForeignKey(Player, models.PROTECT, related_name="+")
    taken_at = models.DateTimeField()
    undone_by = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="+")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.get_kind_display())


class Sighting(models.Model):
    """A network from which a player has logged in."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="sightings", db_index=False)
    network = models.CharField(max_length=32, db_index=True, help_text="A keyed hash.")
    seen_at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["player", "network"], name="one_sighting_each")]

    def __str__(self) -> str:
        return self.network


class StaffAction(models.Model):
    staff = models.ForeignKey(Player, models.PROTECT, related_name="+")
    done_at = models.DateTimeField()
    page = models.CharField(max_length=300)
    details = models.CharField(max_length=500, blank=True)

    class Meta:
        default_permissions = ["view"]
        verbose_name_plural = "staff log"

    def __str__(self) -> str:
        return self.page
