"""What the collection's actions from a wallet share."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from web3.contract import Contract
from web3.contract.contract import ContractFunction

from core.refusals import Refusal
from race.collection import owning
from wallet.actions import money
from wallet.actions.plans import Action, Actor, Plan, Step
from wallet.addresses import parse_address
from wallet.amounts import format_units
from wallet.extensions import installing
from wallet.extensions.blueprints import Installed

GONE = gettext_lazy("That is no longer in your wallet.")
REASONS = {
    "SoldOut": gettext_lazy("All 9,999 wizards are minted. You can buy one from another player."),
    "MintingStopped": gettext_lazy("No wizards are minted just now. Nothing was charged."),
    "OfferChanged": gettext_lazy("That wizard has been sold, or its offer has changed. Nothing was charged."),
    "VoucherUsed": gettext_lazy("That voucher has been used already."),
    "VoucherExpired": gettext_lazy("That voucher is too old. What it holds comes back to you by itself."),
    "VoucherInvalid": gettext_lazy("That voucher is not signed for this wallet. Start again."),
    "DailyCapReached": gettext_lazy(
        "The contract has issued all that it may today. What the voucher holds comes back."
    ),
    "ERC721InvalidReceiver": gettext_lazy("That address cannot hold it, so nothing was sent."),
    **dict.fromkeys(["OnlyHolder", "ERC721InsufficientApproval", "ERC721NonexistentToken"], GONE),
}


class CollectionAction(Action):
    icon = "bolt"

    def subject(self) -> Any:
        """The wizard or item that its page shows."""

    def reviewed(self, steps: list[Step], done: str, **more: Any) -> Plan:
        reasons = {name: str(words) for name, words in REASONS.items()}
        return Plan(steps[-1].label, steps, done, icon=self.icon, reasons=reasons, **more)


class AddressField(forms.CharField):
    widget = forms.TextInput({"autocomplete": "off", "spellcheck": "false", "placeholder": "0x…"})

    def clean(self, value: Any) -> str:
        try:
            return parse_address(super().clean(value))
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal


def contracts_of(actor: Actor) -> Installed:
    return installing.require(actor.deployment, owning.EXTENSION)


def paying(actor: Actor, label: str, units: int, call: ContractFunction) -> list[Step]:
    """Tokens that the wallet lacks are minted on the way."""
    short = units - actor.holds(actor.deployment.token)
    return [*(money.minting(actor, short) if short > 0 else []), *actor.paying(label, units, call)]


def sending(actor: Actor, contract: Contract, token_id: int, to: str, name: object) -> Step:
    if to == actor.address:
        raise Refusal(_("That is your own address."))
    return Step.of(_("Send %s") % name, contract.functions.safeTransferFrom(actor.address, to, token_id))


def in_mw(units: int) -> str:
    return _("%s MW") % format_units(units)
