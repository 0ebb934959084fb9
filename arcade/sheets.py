"""The public record of a round or a pool: of a payout, not of one game."""

from typing import Any

from django.db import models
from django.http import Http404, HttpResponse

from game import records
from wallet.bridge.models import Attestation


class Sheet(models.Model):
    record_text = models.TextField(blank=True, editable=False)
    record_hash = models.CharField(max_length=64, blank=True)

    class Meta:
        abstract = True

    def write_record(self, mode: str, **fields: Any) -> None:
        self.record_text, self.record_hash = records.written({"mode": mode, **fields})
        Attestation.objects.create(record_hash=self.record_hash)

    def record_file(self, name: str) -> HttpResponse:
        if not self.record_text:
            raise Http404
        return records.as_file(self.record_text, name)
