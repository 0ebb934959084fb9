"""Withdrawing MW to the wallet, and depositing it."""

from datetime import datetime

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.refusals import Refusal
from race.collection import vouchers
from race.collection.actions import base
from race.collection.actions.base import CollectionAction, in_mw
from wallet import mw
from wallet.actions.plans import Actor, AmountField, Plan, Step
from wallet.models import Wallet


class Withdraw(CollectionAction):
    heading = button = gettext_lazy("Withdraw MW")
    intro = gettext_lazy("It goes to your wallet as a coin, and you pay only the gas. Nothing backs MW.")
    amount = AmountField(label=gettext_lazy("How much MW?"))

    def check_available(self, wallet: Wallet, now: datetime) -> None:
        if not mw.balance(wallet.address) and not vouchers.open_vouchers(wallet.address).exists():
            raise Refusal(_("You have no MW to withdraw. Finish a race among the first three to earn some."))

    def plan(self, actor: Actor) -> Plan:
        units, installed = self.cleaned_data["amount"], base.contracts_of(actor)
        voucher = vouchers.issue(installed, actor.address, units=units, now=actor.now)
        return self.reviewed(
            [Step.of(_("Withdraw %s") % in_mw(units), vouchers.redeeming(installed, voucher))],
            _("%s is in your wallet.") % in_mw(units),
            facts=[(_("Fee"), _("None")), (_("Your wallet gets"), in_mw(units))],
            note=_(
                "It is set aside now. Confirm within half an hour, or it comes back by itself after that. "
                "To see it in a wallet, add the coin %s."
            )
            % installed["mw"].address,
        )


class Deposit(CollectionAction):
    heading = button = gettext_lazy("Deposit MW")
    intro = gettext_lazy("Bring MW from your wallet to the site, to summon, upgrade, buy and bet.")
    amount = AmountField(label=gettext_lazy("How much MW?"))

    def plan(self, actor: Actor) -> Plan:
        units, coin = self.cleaned_data["amount"], base.contracts_of(actor)["mw"]
        if (held := actor.holds(coin)) < units:
            raise Refusal(_("That is more than the %s in your wallet.") % in_mw(held))
        return self.reviewed(
            [Step.of(_("Deposit %s") % in_mw(units), coin.functions.deposit(units))],
            _("You have %s more on the site.") % in_mw(units),
            facts=[(_("Your wallet keeps"), in_mw(held - units)), (_("You deposit"), in_mw(units))],
        )
