from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils.timesince import timeuntil
from django.utils.translation import gettext_lazy as _
from solo.models import SingletonModel

from core.refusals import Refusal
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
    likeness = models.CharField(max_length=names.LONGEST, unique=True, null=True, editable=False)  # noqa: DJ001
    preferences = models.JSONField(default=dict, blank=True)
    adult_since = models.DateTimeField(
        null=True, blank=True, help_text=_("When they confirmed being 18 or over.")
    )
    # Here rather than in tables of their own, so that showing a player costs no query.
    avatar_digest = models.CharField(max_length=16, blank=True, default="", db_default="")
    frame = models.CharField(max_length=20, blank=True, default="", db_default="")
    card_back = models.CharField(max_length=20, blank=True, default="", db_default="")
    mail_kinds = models.JSONField(default=list, blank=True, help_text="The notifications to send by mail.")
    mail_origin = models.TextField(blank=True, default="", db_default="", help_text="Where they chose those.")
    closed_at = models.DateTimeField(null=True, blank=True)
    guest = models.UUIDField(
        null=True, unique=True, editable=False, help_text="Set if it stands in for a guest. It cannot log in."
    )
    language = models.CharField(
        max_length=10, default="en", db_default="en", editable=False, help_text="Of their last page."
    )
    wants_push = models.BooleanField(default=False, db_default=False, editable=False)
    terms_version = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    country = models.CharField(
        max_length=2,
        blank=True,
        default="",
        db_default="",
        help_text="Noted only while countries are limited.",
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"), name="one_player_per_name", violation_error_message=names.TAKEN
            )
        ]
        indexes = [models.Index(fields=["id"], condition=models.Q(is_active=False), name="inactive_players")]

    def __str__(self) -> str:
        return self.shown_name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.likeness = names.likeness(self.username)
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = [*kwargs["update_fields"], "likeness"]
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.username])

    @property
    def shown_name(self) -> str:
        return names.shown_name(self.username)

    @property
    def is_guest(self) -> bool:
        return self.guest is not None

    @property
    def has_staff_rights(self) -> bool:
        """A superuser without staff status cannot open the admin, but has every permission elsewhere."""
        return self.is_staff or self.is_superuser

    def clean(self) -> None:
        super().clean()
        if self.username and self.has_look_alike():
            raise ValidationError(names.TOO_ALIKE)

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        super().clean_fields(
            {*(exclude or ()), "username"} if self.pk and self.username == self.plain_name else exclude
        )

    @property
    def plain_name(self) -> str:
        """What staff reset a name to. It has a space, which no chosen name can have."""
        return f"Player {self.pk}"

    def has_look_alike(self) -> bool:
        alike = Player.objects.filter(likeness=names.likeness(self.username))
        return alike.exclude(pk=self.pk).exclude(username__iexact=self.username).exists()


class Avatar(models.Model):
    """An uploaded picture, drawn afresh as WebP. In the database, so that every process has it."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    image = models.BinaryField()

    def __str__(self) -> str:
        return f"Avatar {self.pk}"


class Follow(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="follows", db_index=False)
    followed = models.ForeignKey(Player, models.CASCADE, related_name="followers")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "followed"], name="one_follow_per_pair")]

    def __str__(self) -> str:
        return f"{self.player} follows {self.followed}"


class Presence(models.Model):
    """Who has a socket to one web process."""

    process = models.UUIDField(primary_key=True)
    player_ids = models.JSONField()
    strangers = models.PositiveIntegerField(help_text="Visitors who have no name yet.")
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.process)


class PushTarget(models.Model):
    """A browser that has asked for web pushes."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="push_targets")
    endpoint = models.URLField(max_length=2000, unique=True)

    def __str__(self) -> str:
        return f"Push target {self.pk}"


class FirstStaffLink(models.Model):
    """A printed link that makes the first staff account. Only the hash of its token is kept."""

    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"First staff link {self.pk}"


class LegalText(models.Model):
    """One version of the terms or the privacy page. It is never changed, since players have accepted it."""

    class Kind(models.TextChoices):
        TERMS = "terms", _("Terms")
        PRIVACY = "privacy", _("Privacy")

    kind = models.CharField(max_length=10, choices=Kind)
    version = models.PositiveIntegerField(editable=False)
    text = models.TextField(max_length=100_000, help_text=_("In Markdown."))
    published_at = models.DateTimeField(editable=False)

    class Meta:
        verbose_name = verbose_name_plural = "terms and privacy"
        constraints = [models.UniqueConstraint(fields=["kind", "version"], name="one_text_per_version")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}, version {self.version}"


class Acceptance(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="acceptances", db_index=False)
    terms = models.ForeignKey(LegalText, models.PROTECT, related_name="acceptances")
    accepted_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "terms"], name="one_acceptance_each")]

    def __str__(self) -> str:
        return f"{self.player}: {self.terms}"


class Countries(SingletonModel):
    class Rule(models.TextChoices):
        ANY = "any", _("From any country")
        ONLY = "only", _("Only from these countries")
        EXCEPT = "except", _("From all but these countries")

    rule = models.CharField(_("paid play"), max_length=10, choices=Rule, default=Rule.ANY)
    codes = models.JSONField(default=list)
    header = models.CharField(
        max_length=60, blank=True, help_text=_("In which your proxy names the country, such as CF-IPCountry.")
    )
    proxies = models.JSONField(default=list)
    changed_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = "countries"

    def __str__(self) -> str:
        return "Countries"


class PlayLimit(models.Model):
    subject = models.CharField(max_length=50, unique=True, help_text="player:ID, or a wallet's address.")
    daily_tickets = models.PositiveIntegerField(null=True, blank=True)
    raised_to = models.PositiveIntegerField(null=True, blank=True)
    raised_from = models.DateTimeField(null=True, blank=True)
    excluded_until = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.subject

    def daily_tickets_at(self, now: datetime) -> int | None:
        return self.raised_to if self.raised_from and now >= self.raised_from else self.daily_tickets

    def check_not_excluded(self, now: datetime) -> None:
        if self.excluded_until and now < self.excluded_until:
            raise Refusal(
                _("This account or its wallet is on a break from playing for tickets. Time left: %s.")
                % timeuntil(self.excluded_until, now),
                code="excluded",
            )


class Notification(models.Model):
    class Kind(models.TextChoices):
        INVITATION = "invitation", _("Invitations")
        CALL = "call", _("Calls to a match")
        EVENT = "event", _("Coming tournaments and tours")
        REWARD = "reward", _("Rewards")
        MILESTONE = "milestone", _("Milestones")
        DAO = "dao", _("Proposals and votes")
        ANNOUNCEMENT = "announcement", _("Announcements")

    player = models.ForeignKey(Player, models.CASCADE, related_name="notifications", db_index=False)
    kind = models.CharField(max_length=20, choices=Kind)
    key = models.CharField(max_length=120)
    text = models.TextField()
    page = models.CharField(max_length=200)
    until = models.DateTimeField(null=True, blank=True)
    starts_at = models.DateTimeField(null=True, blank=True, help_text="Of the game that a call leads to.")
    is_read = models.BooleanField(default=False)
    to_mail = models.BooleanField(default=False, db_default=False)
    created_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "key"], name="one_notification_per_key")]
        indexes = [
            models.Index(fields=["player", "-id"], condition=models.Q(is_read=False), name="unread"),
            models.Index(fields=["page"], condition=models.Q(until__isnull=False), name="open_calls"),
            models.Index(fields=["id"], condition=models.Q(to_mail=True), name="to_mail"),
        ]

    def __str__(self) -> str:
        return self.text
