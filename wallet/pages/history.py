import csv
import io
import re
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.translation import get_language, gettext_lazy, pgettext
from django.utils.translation import gettext as _

from wallet import history
from wallet.amounts import format_units
from wallet.chain.client import ChainError
from wallet.models import Bridge, Kind, Wallet
from wallet.network import contracts, reserve_name
from wallet.pages.requests import wallet_required

ROWS_AT_ONCE = 1000
# Without it, Excel does not read accents as UTF-8.
BYTE_ORDER_MARK = "\ufeff"
BALANCES = {
    Kind.TICKETS.value: gettext_lazy("Tickets"),
    Kind.TOKENS.value: gettext_lazy("Tokens"),
    Kind.REWARDS.value: gettext_lazy("Rewards"),
}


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
        _lines(wallet.address, str(get_language())), content_type="text/csv; charset=utf-8", headers=headers
    )


def _reserve_name() -> str:
    if not Bridge.get_solo().failures:
        with suppress(ChainError):
            return reserve_name(contracts())
    return _("of the reserve coin")


async def _lines(address: str, language: str) -> AsyncIterator[str]:
    """Asynchronous, or Django would gather all of it before sending any.

    English has the codes that programs rely on. Another language has words, for a person's spreadsheet.
    """
    has_codes = language == "en"
    with translation.override(language):
        heading = pgettext("CSV columns", "time,what,of,in,out,transaction,fee,reserve")
    yield f"{'' if has_codes else BYTE_ORDER_MARK}{heading}\r\n"
    before = None
    while True:
        found = await sync_to_async(history.page)(address, before=before, size=ROWS_AT_ONCE)
        with translation.override(language):
            lines = _as_csv(_cells(entry, has_codes=has_codes) for entry in found.entries)
        yield lines
        if (before := found.older) is None:
            return


def _as_csv(rows: Iterable[list[str]]) -> str:
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue()


def _cells(entry: history.Entry, *, has_codes: bool) -> list[str]:
    # No cell is anyone's own text or has a sign, so none can be taken for a formula.
    what = (entry.reason.value, entry.kind) if has_codes else (entry.reason.label, BALANCES[entry.kind])
    amount = format_units(abs(entry.units))
    sides = (amount, "") if entry.units > 0 else ("", amount)
    extras = (format_units(abs(units)) if units else "" for units in (entry.fee_units, entry.reserve_units))
    return [f"{entry.at:%Y-%m-%dT%H:%M:%SZ}", *map(str, what), *sides, entry.transaction_hash, *extras]
