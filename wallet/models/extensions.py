from django.db import models


class Extension(models.Model):
    """Contracts that a game has added beside the deployment, and how far the site has followed them."""

    name = models.CharField(max_length=20, primary_key=True)
    launcher = models.CharField(max_length=42)
    first_block = models.PositiveBigIntegerField()
    addresses = models.JSONField()
    epoch = models.PositiveIntegerField(help_text="The bridge's, when it was last read from its start.")
    block = models.PositiveBigIntegerField(null=True, blank=True)
    block_at = models.DateTimeField(null=True, blank=True)
    log_count = models.PositiveBigIntegerField(default=0)
    is_rereading = models.BooleanField(default=False)
    stuck_since = models.DateTimeField(null=True, blank=True, help_text="Since when logs have been missing.")

    def __str__(self) -> str:
        return self.name


class ExtensionLog(models.Model):
    """A copy of a confirmed log. The copies are stored in the chain's order."""

    extension = models.ForeignKey(Extension, models.PROTECT, related_name="logs")
    subject = models.CharField(max_length=100, db_index=True, help_text="What it is about.")
    event = models.CharField(max_length=40)
    args = models.JSONField()
    transaction_hash = models.CharField(max_length=66)
    is_draft = models.BooleanField(default=False, help_text="It counts once the rereading has ended.")

    def __str__(self) -> str:
        return f"{self.event} of {self.subject}"
