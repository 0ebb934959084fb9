from django.db import models
from django.utils.translation import gettext_lazy as _
from solo.models import SingletonModel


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


class Switches(SingletonModel):
    off = models.JSONField(default=list, help_text="The keys of what is turned off.")

    class Meta:
        verbose_name = verbose_name_plural = "switches"

    def __str__(self) -> str:
        return "Switches"


class Brand(SingletonModel):
    name = models.CharField(_("name"), max_length=30, default="Find it First")
    logo = models.BinaryField(default=b"", help_text="A square PNG, or nothing for the usual one.")
    button_colour = models.CharField(_("buttons"), max_length=7, default="#ffd23f")
    light_colour = models.CharField(_("background of the light theme"), max_length=7, default="#fff7e8")
    dark_colour = models.CharField(_("background of the dark theme"), max_length=7, default="#150d38")
    links = models.JSONField(default=list, help_text="For the footer, each as its label and its address.")

    class Meta:
        verbose_name = verbose_name_plural = "brand"

    def __str__(self) -> str:
        return self.name
