"""For `fif guardian watch`, which asks from another machine whether the site sent a batch."""

from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from wallet.chain.watching import digest_of
from wallet.models import Batch

MAX_NUMBER = 2**63 - 1


@never_cache
def signed(request: HttpRequest, number: int) -> JsonResponse:
    """A batch is stored before it is sent, so any that the chain has from this site is here."""
    own = Batch.objects.filter(number=min(number, MAX_NUMBER), foreign=False)
    return JsonResponse({"digests": [digest_of(batch.argument) for batch in own]})
