from hashlib import sha256

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _


class OutsideGame(models.Model):
    """A free game that another site hosts. It has no score and no money here."""

    title = models.CharField(_("title"), max_length=60)
    address = models.CharField(_("address"), max_length=500)
    webp = models.BinaryField()

    class Meta:
        ordering = ["title"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("outside_game", args=[self.pk])

    @property
    def picture_url(self) -> str:
        return f"{reverse('outside_picture', args=[self.pk])}?v={sha256(self.webp).hexdigest()[:12]}"
