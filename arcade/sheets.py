"""The public record of a round or a pool: of a payout, not of one game."""

from typing import Any

from django.db import models
from django.http import Http404, HttpResponse

from game.fairplay import transcript
from wallet.bridge.models import Attestation


class Sheet(models.Model):
    record_text = models.TextField(blank=True, editable=False)
    record_hash = models.CharField(max_length=64, blank=True)

    class Meta:
        abstract = True

    def write_record(self, mode: str, **fields: Any) -> None:
        content = {"format": transcript.FORMAT, "version": transcript.VERSION, "mode": mode, **fields}
        content["checksum"] = transcript.checksum(content)
        self.record_text, self.record_hash = transcript.canonical(content), transcript.sha256(content)
        Attestation.objects.create(record_hash=self.record_hash)

    def record_file(self, name: str) -> HttpResponse:
        if not self.record_text:
            raise Http404
        headers = {"Content-Disposition": f'inline; filename="{name}.json"'}
        return HttpResponse(self.record_text, "application/json", headers=headers)
