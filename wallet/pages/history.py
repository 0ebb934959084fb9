import re
from collections.abc import AsyncIterator
from contextlib import suppress

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from wallet import history
from wallet.amounts import format_units
from wallet.chain.client import ChainError
from wallet.models import Bridge, Wallet
from wallet.network import contracts, reserve_name
from wallet.pages.requests import wallet_required

ROWS_AT_ONCE = 1000


@wallet_required
def page(request: HttpRequest, wallet: Wallet) -> HttpResponse:
    typed = request.GET.get("before", "")
    before = int(typed) if re.fullmatch(r"[0-9]{1,18}", typed) else None
    context = {"page": history.page(wallet.address, before=before), "is_newest": before is None}
    return render(request, "wallet/history.html", context | {"reserve_name": _reserve_name()})


@wallet_required
def export(request: HttpRequest, wallet: Wallet) -> StreamingHttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="find-it-first-history.csv"'}
    return StreamingHttpResponse(
        _lines(wallet.address), content_type="text/csv; charset=utf-8", headers=headers
    )


def _reserve_name() -> str:
    if not Bridge.get_solo().failures:
        with suppress(ChainError):
            return reserve_name(contracts())
    return _("of the reserve coin")


async def _lines(address: str) -> AsyncIterator[str]:
    """Asynchronous, or Django would gather all of it before sending any."""
    yield "time,what,of,in,out,transaction,fee,reserve\r\n"
    before = None
    while True:
        found = await sync_to_async(history.page)(address, before=before, size=ROWS_AT_ONCE)
        yield "".join(map(_line, found.entries))
        if (before := found.older) is None:
            return


def _line(entry: history.Entry) -> str:
    # No cell is anyone's own text or has a sign, so none needs quoting or can be taken for a formula.
    amount = format_units(abs(entry.units))
    sides = (amount, "") if entry.units > 0 else ("", amount)
    cells = (f"{entry.at:%Y-%m-%dT%H:%M:%SZ}", entry.reason.value, entry.kind, *sides, entry.transaction_hash)
    extras = (format_units(abs(units)) if units else "" for units in (entry.fee_units, entry.reserve_units))
    return ",".join([*cells, *extras]) + "\r\n"
