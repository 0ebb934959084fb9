from django.db import models
from django.utils.translation import gettext_lazy as _


class Bank(models.Model):
    class Kind(models.TextChoices):
        BUILTIN = "builtin", _("Built in")
        FOLDER = "folder", _("Folder")
        UNSPLASH = "unsplash", _("Unsplash")

    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=100)
    kind = models.CharField(max_length=10, choices=Kind)
    chosen_at = models.DateTimeField(
        null=True, blank=True, help_text=_("New games use the bank that was chosen last.")
    )

    def __str__(self) -> str:
        return self.name


class Picture(models.Model):
    """Never deleted, because old editions still name it."""

    bank = models.ForeignKey(Bank, models.PROTECT, related_name="pictures")
    key = models.CharField(max_length=100)
    hotlink = models.URLField(max_length=500, blank=True)
    title = models.CharField(max_length=120)
    description = models.CharField(max_length=240, blank=True)
    author = models.CharField(max_length=120, blank=True)
    author_url = models.URLField(max_length=300, blank=True)
    source_url = models.URLField(max_length=300, blank=True)
    licence = models.CharField(max_length=80, blank=True)
    licence_url = models.URLField(max_length=300, blank=True)
    retired_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["bank", "key"], name="one_picture_per_key")]

    def __str__(self) -> str:
        return self.title


class Edition(models.Model):
    """A fixed list of pictures. Games name their edition, so it is never changed."""

    bank = models.ForeignKey(Bank, models.PROTECT, related_name="editions")
    number = models.PositiveIntegerField()
    picture_ids = models.JSONField()
    size = models.PositiveIntegerField()
    reason = models.CharField(max_length=200)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["bank", "number"], name="one_edition_per_number")]

    def __str__(self) -> str:
        return f"{self.bank} {self.number}"
