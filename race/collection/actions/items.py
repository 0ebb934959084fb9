"""Minting an item, sending it, and handing it back."""

from datetime import datetime

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.refusals import Refusal
from race.collection import owning, vouchers
from race.collection.actions import base
from race.collection.actions.base import AddressField, CollectionAction
from race.models import Item, Voucher
from wallet.actions.plans import Actor, Plan, Step
from wallet.models import Wallet


class OnAnItem(CollectionAction):
    def subject(self) -> Item:
        return get_object_or_404(Item, pk=self.initial["item_id"])


class Mint(OnAnItem):
    heading = button = gettext_lazy("Mint this item")
    intro = gettext_lazy(
        "It becomes a token in your wallet, and works for whoever holds it. You pay only the gas. "
        "To upgrade it or sell it for MW, you hand it back."
    )

    def check_available(self, wallet: Wallet, now: datetime) -> None:
        if (item := owning.own_item(wallet.address, self.initial["item_id"])).place != Item.Place.LEAVING:
            owning.check_changeable(item)
            owning.check_not_promised(item)

    def plan(self, actor: Actor) -> Plan:
        item, installed = self.subject(), base.contracts_of(actor)
        voucher = vouchers.issue(installed, actor.address, item_id=item.pk, now=actor.now)
        return self.reviewed(
            [Step.of(_("Mint %s") % item, vouchers.redeeming(installed, voucher))],
            _("%s is in your wallet.") % item,
            note=_("Confirm within half an hour. Otherwise the item comes back by itself after that."),
        )


class OnAToken(OnAnItem):
    def check_available(self, wallet: Wallet, now: datetime) -> None:
        self.token_id(wallet.address)

    def token_id(self, address: str) -> int:
        if voucher := self.subject().vouchers.filter(status=Voucher.Status.USED, item__owner=address).first():
            return voucher.pk
        raise Refusal(base.GONE)


class HandBack(OnAToken):
    heading = button = gettext_lazy("Hand this item back")
    intro = gettext_lazy("Its token is burnt, and the item is yours on the site again. You pay only the gas.")

    def plan(self, actor: Actor) -> Plan:
        item, call = (
            self.subject(),
            base.contracts_of(actor)["items"].functions.handBack(self.token_id(actor.address)),
        )
        return self.reviewed([Step.of(_("Hand %s back") % item, call)], _("%s is on the site again.") % item)


class Send(OnAToken):
    heading = button = gettext_lazy("Send this item")
    to = AddressField(label=gettext_lazy("To the address"))

    def plan(self, actor: Actor) -> Plan:
        item, to = self.subject(), self.cleaned_data["to"]
        step = base.sending(actor, base.contracts_of(actor)["items"], self.token_id(actor.address), to, item)
        return self.reviewed(
            [step], _("%s is sent.") % item, note=_("It goes to %s, and that cannot be undone.") % to
        )
