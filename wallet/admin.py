"""Staff can read the money, and change none of it. They only set how much the faucet gives."""

from datetime import timedelta
from functools import cached_property
from typing import Any

from django.conf import settings
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Count, Model, Q, QuerySet, Sum
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from eth_utils.address import is_hex_address, to_checksum_address
from eth_utils.crypto import keccak
from solo.admin import SingletonModelAdmin

from wallet.amounts import format_units
from wallet.bridge import pace
from wallet.models import (
    SOURCES,
    Account,
    Batch,
    Binding,
    Bridge,
    Claim,
    FaucetSettings,
    Kind,
    Outgoing,
    Reward,
    Transfer,
)

SILENT_AFTER = timedelta(minutes=1)

admin.site.register(FaucetSettings, SingletonModelAdmin)


class ReadOnlyAdmin(admin.ModelAdmin[Any]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


class FirstPage(Paginator[Any]):
    @cached_property
    def count(self) -> int:
        """Only enough to tell whether there is more."""
        return len(self.object_list.values_list("pk")[: self.per_page + 1])  # type: ignore[attr-defined]


class LongListAdmin(ReadOnlyAdmin):
    """Newest first and paged by id, so that no page counts, sorts or skips a million rows."""

    change_list_template = "admin/wallet/long_list.html"
    paginator = FirstPage
    ordering = ["-id"]
    sortable_by = ()
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        # The admin's own search ignores case, and so every index.
        term = search_term.strip()
        return (queryset.filter(self.matching(term)) if term else queryset), False

    def matching(self, term: str) -> Q:
        return Q(key=term)


def amount(field: str, title: str) -> Any:
    return admin.display(description=title)(lambda self, row: format_units(getattr(row, field)))


def checksummed(term: str) -> str:
    return to_checksum_address(term) if is_hex_address(term) else term


@admin.register(Account)
class AccountAdmin(LongListAdmin):
    list_display = ["id", "kind", "address", "label", "holds", "transfers"]
    fields = ["kind", "address", "label", "holds", "transfers"]
    list_filter = ["kind"]
    search_fields = ["address"]
    search_help_text = "A whole address."

    @admin.display(description="Balance")
    def holds(self, account: Account) -> str | None:
        return None if account.kind in SOURCES else format_units(account.balance)

    def matching(self, term: str) -> Q:
        return Q(kind__in=Kind.values, address=checksummed(term))  # The index begins with the kind.

    def transfers(self, account: Account) -> SafeString:
        return format_html(
            '<a href="{0}?target__id__exact={1}">In</a> · <a href="{0}?source__id__exact={1}">Out</a>',
            reverse("admin:wallet_transfer_changelist"),
            account.pk,
        )


@admin.register(Transfer)
class TransferAdmin(LongListAdmin):
    list_display = ["id", "created_at", "reason", "moved", "source", "target"]
    fields = ["key", "created_at", "reason", "moved", "source", "target", "transaction_hash"]
    list_select_related = ()  # A join might lead the database away from the indexes.
    search_fields = ["key"]
    search_help_text = "A whole key. For an address, look under Accounts."
    moved = amount("units", "Amount")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Transfer]:
        return super().get_queryset(request).prefetch_related("source", "target")


@admin.register(Reward)
class RewardAdmin(LongListAdmin):
    list_display = ["id", "player", "address", "won", "unsettled", "due_at", "held"]
    fields = [
        "key",
        "player",
        "address",
        "won",
        "unsettled",
        "due_at",
        "held",
        "record_hash",
        "wins",
        "best_score",
    ]
    list_filter = ["held"]
    search_fields = ["key"]
    search_help_text = "A whole user name, address or key."
    won = amount("units", "Won")
    unsettled = amount("unsettled_units", "Not yet settled")

    def matching(self, term: str) -> Q:
        return Q(key=term) | Q(address=checksummed(term)) | Q(player__username__iexact=term)


@admin.register(Batch)
class BatchAdmin(ReadOnlyAdmin):
    list_display = ["number", "status", "foreign", "burnt", "rewarded", "fees", "created_at", "release_at"]
    exclude = ["fee_units", "reward_ids"]
    readonly_fields = ["burnt", "rewarded", "fees"]
    list_filter = ["status", "foreign"]
    fees = amount("fee_units", "Fees")
    burnt = amount("burnt_units", "Burnt")
    rewarded = amount("rewarded_units", "Rewarded")


@admin.register(Claim)
class ClaimAdmin(ReadOnlyAdmin):
    list_display = ["reward", "due_at", "tries", "problem"]


@admin.register(Outgoing)
class OutgoingAdmin(ReadOnlyAdmin):
    list_display = ["nonce", "signer", "batch", "claim", "is_open", "signed_at", "prices_tried"]
    fields = ["nonce", "signer", "batch", "claim", "is_open", "signed_at", "transaction_hashes"]
    list_filter = ["is_open"]

    def prices_tried(self, outgoing: Outgoing) -> int:
        return len(outgoing.signed)

    def transaction_hashes(self, outgoing: Outgoing) -> str:
        return " ".join(f"0x{keccak(hexstr=signed).hex()}" for signed in outgoing.signed)


@admin.register(Bridge)
class BridgeAdmin(ReadOnlyAdmin):
    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        """From the database alone, since it matters most while the node is down."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        context = self.admin_site.each_context(request) | {"title": "Bridge status", "opts": self.opts}
        return TemplateResponse(request, "admin/wallet/bridge.html", context | _status())


def _status() -> dict[str, Any]:
    bridge, now = Bridge.get_solo(), timezone.now()
    lag = None
    if bridge.confirmed_block is not None and bridge.indexed_block is not None:
        lag = max(0, bridge.confirmed_block - bridge.indexed_block)
    gwei = bridge.operator_gas_gwei
    rewards = Reward.objects.filter(unsettled_units__gt=0)
    return {
        "bridge": bridge,
        "binding": Binding.objects.first(),
        "confirmations": (bridge.head_block or 0) - (bridge.confirmed_block or 0),
        "lag": lag,
        "is_silent": bridge.checked_at is None or now - bridge.checked_at > SILENT_AFTER + pace.idle_rest(),
        "gas": None if gwei is None else f"{format_units(gwei // 1000)} {settings.GAS_COIN}",
        "outgoing": Outgoing.objects.filter(is_open=True).first(),
        "delayed": Batch.objects.filter(status=Batch.Status.SETTLED).count(),
        "rewards": rewards.aggregate(
            count=Count("pk"), units=Sum("unsettled_units", default=0), held=Count("pk", filter=Q(held=True))
        ),
    }
