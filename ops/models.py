from django.db import models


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
