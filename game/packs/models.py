from django.db import models
from django.utils.translation import gettext_lazy as _

from game.pictures.models import Bank


class Pack(models.Model):
    """Pictures that staff upload. It has no bank, so no game can use it, until they publish it."""

    name = models.CharField(max_length=100, unique=True, help_text=_("Players see it."))
    bank = models.OneToOneField(Bank, models.PROTECT, null=True, editable=False, related_name="pack")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = _("picture pack")

    def __str__(self) -> str:
        return self.name

    @property
    def is_published(self) -> bool:
        return self.bank is not None and self.bank.withdrawn_at is None


class PackFile(models.Model):
    """Its bytes are in the database, so they are saved, backed up and deleted together with its state."""

    class State(models.TextChoices):
        WAITING = "waiting"
        KEPT = "kept"
        DROPPED = "dropped"
        SKIPPED = "skipped"
        CREDITS = "credits"

    PICTURES = (State.KEPT, State.DROPPED)

    pack = models.ForeignKey(Pack, models.CASCADE, related_name="files", db_index=False)
    name = models.TextField()
    archive = models.UUIDField(null=True, help_text="Shared by the files of one zip.")
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    cause = models.TextField(blank=True, help_text="Why it was skipped.")
    attempts = models.PositiveSmallIntegerField(default=0)
    key = models.CharField(max_length=100, blank=True)
    looks = models.BinaryField(default=b"")
    content = models.BinaryField(default=b"", help_text="As uploaded, then its square, until published.")

    class Meta:
        indexes = [models.Index(fields=["pack", "state"], name="pack_files_by_state")]

    def __str__(self) -> str:
        return self.name
