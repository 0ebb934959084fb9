from django.contrib import messages
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from core import rates
from core.refusals import Refusal
from wallet.actions import money
from wallet.actions.reasons import reason_for
from wallet.chain.client import ChainError
from wallet.network import contracts
from wallet.pages.requests import check_rate, player_of
from wallet.practice import allowance


def give_allowance(request: HttpRequest) -> None:
    try:
        check_rate("5/minute", "allowance", request.user.pk)
        network = rates.network_of(request, ipv6_bits=48)
        allowance.give(contracts(), player_of(request), network=network, now=timezone.now())
    except (Refusal, ChainError) as error:
        messages.error(request, reason_for(error) if isinstance(error, ChainError) else str(error))
    else:
        messages.success(request, _("You got %s!") % money.tokens(allowance.UNITS))
