from django.db import models
from django.urls import reverse
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from game.pictures import titles
from game.rules import MAX_DIFFICULTY

# Stored in English where a source gives no title or author, and translated when shown.
UNTITLED = gettext_noop("Untitled photo")
UNKNOWN_AUTHOR = gettext_noop("Unknown photographer")


class Bank(models.Model):
    class Kind(models.TextChoices):
        BUILTIN = "builtin", _("Built in")
        FOLDER = "folder", _("Folder")
        UNSPLASH = "unsplash", _("Unsplash")
        PACK = "pack", _("Uploaded pack")

    slug = models.SlugField(unique=True, allow_unicode=True)
    name = models.CharField(max_length=100)
    kind = models.CharField(max_length=10, choices=Kind)
    chosen_at = models.DateTimeField(
        null=True, blank=True, help_text=_("New games use the bank that was chosen last.")
    )
    withdrawn_at = models.DateTimeField(null=True, blank=True, help_text=_("Only a pack can be withdrawn."))

    def __str__(self) -> str:
        return self.name

    @property
    def shown_name(self) -> str:
        return gettext("Drawings") if self.kind == self.Kind.BUILTIN else self.name

    def pictures_in_play(self) -> "models.QuerySet[Picture]":
        return self.pictures.filter(listed=True, retired_at__isnull=True)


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
    listed = models.BooleanField(default=True, help_text=_("Still in the folder or list that it came from."))
    tier = models.PositiveSmallIntegerField(
        default=0, db_default=0, editable=False, help_text="A game uses up a tier before it meets the next."
    )
    retired_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["bank", "key"], name="one_picture_per_key")]

    def __str__(self) -> str:
        return self.title

    @property
    def shown_title(self) -> str:
        """In the active language, if the picture is built in or has no title."""
        if self.title == UNTITLED:
            return gettext(UNTITLED)
        row = titles.translations().get(self.key)
        return row["title"] if row else self.title

    @property
    def shown_author(self) -> str:
        return gettext(UNKNOWN_AUTHOR) if self.author == UNKNOWN_AUTHOR else self.author

    @property
    def shown_description(self) -> str:
        row = titles.translations().get(self.key)
        return row["category"] if row else self.description

    @property
    def image_url(self) -> str:
        return self.hotlink or reverse("picture", args=[self.pk])


class Edition(models.Model):
    """A fixed list of pictures. Games name their edition, so it is never changed."""

    bank = models.ForeignKey(Bank, models.PROTECT, related_name="editions")
    number = models.PositiveIntegerField()
    picture_ids = models.JSONField()
    size = models.PositiveIntegerField()
    tiers = models.JSONField(
        default=list, help_text="How many of its pictures are in each, if it has several."
    )
    reason = models.CharField(max_length=200)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["bank", "number"], name="one_edition_per_number")]

    def __str__(self) -> str:
        return f"{self.bank} {self.number}"


class UnsplashFill(models.Model):
    """How far the Unsplash bank has come, so that any process can carry on."""

    class Pause(models.TextChoices):
        LIMITED = "limited", _("The key's hourly limit is used up.")
        WRONG_KEY = "wrong key", _("Unsplash does not accept the access key.")
        FAILING = "failing", _("Unsplash cannot be reached, or its answer makes no sense.")
        DRY = "dry", _("Unsplash offers no new photos.")

    bank = models.OneToOneField(Bank, models.PROTECT, primary_key=True, related_name="fill")
    wanted = models.PositiveIntegerField(default=MAX_DIFFICULTY)
    offers = models.JSONField(default=list, help_text="Photos whose download is still to be reported.")
    dry_batches = models.PositiveSmallIntegerField(default=0)
    started_at = models.DateTimeField(null=True, help_text="When Unsplash first offered photos.")
    pause = models.CharField(max_length=10, choices=Pause, blank=True)
    paused_key = models.CharField(max_length=64, blank=True, help_text="A digest. Other keys need not wait.")
    due_at = models.DateTimeField(null=True)
    claimed_until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return str(self.bank)

    def taken(self) -> int:
        return self.bank.pictures_in_play().count()

    def is_full(self) -> bool:
        return self.taken() >= self.wanted
