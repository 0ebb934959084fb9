"""Minting, selling, buying and sending wizards."""

from datetime import datetime

from django import forms
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.refusals import Refusal
from engine import seeds
from race import names
from race.collection import owning, summoning
from race.collection.actions import base
from race.collection.actions.base import AddressField, CollectionAction
from race.models import Wizard
from wallet.actions.money import tokens
from wallet.actions.plans import Actor, AmountField, Plan, Step
from wallet.amounts import UNIT
from wallet.ledger import staking
from wallet.models import Wallet

MAX_PRICE = 1_000_000
ROYALTY_PERCENT = 2


class Mint(CollectionAction):
    heading = button = gettext_lazy("Mint a wizard")
    intro = gettext_lazy("Choose its kind. It gets a look of its own, a broom and two spells.")
    kind = forms.TypedChoiceField(
        label=gettext_lazy("Kind"), choices=list(enumerate(names.WIZARDS)), coerce=int
    )

    def plan(self, actor: Actor) -> Plan:
        wizards, kind = base.contracts_of(actor)["wizards"].functions, self.cleaned_data["kind"]
        if actor.read(wizards.totalSupply()) == actor.read(wizards.MAX_SUPPLY()):
            raise Refusal(base.REASONS["SoldOut"])
        if staking.is_stopped():
            raise Refusal(base.REASONS["MintingStopped"])
        price, commitment = (
            actor.read(wizards.price()),
            seeds.commitment(bytes(summoning.next_draw(actor.address).secret)),
        )
        return self.reviewed(
            base.paying(actor, str(self.heading), price, wizards.mint(kind)),
            _("Your wizard is here!"),
            facts=[(_("You pay"), tokens(price)), (_("You get"), str(names.WIZARDS[kind]))],
            note=_("Its broom and spells are drawn from a secret whose commitment begins with %s.")
            % commitment[:16],
        )


class OnAWizard(CollectionAction):
    def subject(self) -> Wizard:
        return get_object_or_404(Wizard, token_id=self.initial["token_id"])

    def check_available(self, wallet: Wallet, now: datetime) -> None:
        self.own(wallet.address)

    def own(self, address: str) -> Wizard:
        if (wizard := self.subject()).owner != address:
            raise Refusal(base.GONE)
        return wizard


class Sell(OnAWizard):
    heading = gettext_lazy("Sell this wizard")
    button = gettext_lazy("Offer it")
    price = AmountField(label=gettext_lazy("Price, in tokens"))

    def plan(self, actor: Actor) -> Plan:
        wizard, price = self.own(actor.address), self.cleaned_data["price"]
        if price > MAX_PRICE * UNIT:
            raise Refusal(_("A price is at most %d tokens.") % MAX_PRICE)
        call, royalty = (
            base.contracts_of(actor)["wizards"].functions.offer(wizard.token_id, price),
            price * ROYALTY_PERCENT // 100,
        )
        return self.reviewed(
            [Step.of(_("Offer %s for sale") % wizard, call)],
            _("%s is for sale.") % wizard,
            facts=[
                (_("Price"), tokens(price)),
                (_("Royalty"), tokens(royalty)),
                (_("You get"), tokens(price - royalty)),
            ],
            note=_what_goes_along(wizard),
        )


class Keep(OnAWizard):
    heading = button = gettext_lazy("Take the offer back")

    def plan(self, actor: Actor) -> Plan:
        wizard = self.own(actor.address)
        call = base.contracts_of(actor)["wizards"].functions.offer(wizard.token_id, 0)
        return self.reviewed([Step.of(str(self.heading), call)], _("%s is no longer for sale.") % wizard)


class Send(OnAWizard):
    heading = button = gettext_lazy("Send this wizard")
    to = AddressField(label=gettext_lazy("To the address"))

    def plan(self, actor: Actor) -> Plan:
        wizard, to = self.own(actor.address), self.cleaned_data["to"]
        step = base.sending(actor, base.contracts_of(actor)["wizards"], self.initial["token_id"], to, wizard)
        note = _("It goes to %s, and that cannot be undone.") % to
        return self.reviewed([step], _("%s is sent.") % wizard, note=f"{note} {_what_goes_along(wizard)}")


class Buy(OnAWizard):
    heading = button = gettext_lazy("Buy this wizard")

    def check_available(self, wallet: Wallet, now: datetime) -> None:
        self.offered(wallet.address)

    def offered(self, address: str) -> Wizard:
        if (wizard := self.subject()).owner == address:
            raise Refusal(_("That wizard is yours already."))
        if not wizard.price_units:
            raise Refusal(base.REASONS["OfferChanged"])
        return wizard

    def plan(self, actor: Actor) -> Plan:
        wizard = self.offered(actor.address)
        call = base.contracts_of(actor)["wizards"].functions.buy(
            wizard.token_id, wizard.offer_number, wizard.price_units
        )
        return self.reviewed(
            base.paying(actor, _("Buy %s") % wizard, wizard.price_units, call),
            _("%s is yours!") % wizard,
            facts=[(_("Level"), str(wizard.level)), (_("You pay"), tokens(wizard.price_units))],
            note=_what_goes_along(wizard),
        )


def _what_goes_along(wizard: Wizard) -> str:
    if (broom := wizard.slots[0]) and owning.goes_with_wizard(broom):
        return _("Its level and its broom, %s, go with it. Its spells do not.") % broom
    return _("Its level goes with it, but no broom and no spells.")
