from django.db import models


class Deadline(models.Model):
    """A request to call the step of `kind` for `key`. One key may have several, so writers never wait."""

    kind = models.CharField(max_length=40)
    key = models.CharField(max_length=80, blank=True)
    due_at = models.DateTimeField(db_index=True)
    leased_until = models.DateTimeField(null=True, blank=True, help_text="While a worker has it.")

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["kind", "key"], name="deadlines_by_key")]

    def __str__(self) -> str:
        return f"{self.kind} {self.key}".strip()
