"""Buying and sending shares, and taking their dividends."""

from datetime import datetime

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from core import switches
from core.refusals import Refusal
from dao.actions.fields import RecipientField, SharesField
from dao.models import SCALE, Holder, Mirror
from wallet.actions import money
from wallet.actions.plans import Action, Actor, Plan, Step
from wallet.models import Wallet

NO_DIVIDENDS = gettext_lazy("You have no dividends to withdraw just now.")


def shares(count: int) -> str:
    return ngettext("%d share", "%d shares", count) % count


def check_for_sale(count: int, *, left: int) -> None:
    if not switches.is_on(switches.SHARES):
        raise Refusal(_("This site sells no shares for now."), code="off")
    if not left:
        raise Refusal(_("Every share has been sold. A holder can still send you some."))
    if count > left:
        raise Refusal(_("That is more than the %s still for sale.") % shares(left))


class BuyShares(Action):
    heading = button = gettext_lazy("Buy shares")
    icon = "crown"
    amount = SharesField(label=gettext_lazy("How many shares?"), initial="10")

    def check_available(self, wallet: Wallet, now: datetime) -> None:
        if mirror := Mirror.objects.filter(is_built=True).first():
            check_for_sale(1, left=mirror.shares_left)

    def plan(self, actor: Actor) -> Plan:
        count, treasury = self.cleaned_data["amount"], actor.deployment.treasury.functions
        check_for_sale(count, left=actor.read(treasury.cap()) - actor.read(treasury.totalSupply()))
        cost = actor.read(treasury.costOf(count))
        own = min(cost, actor.holds(actor.deployment.token))
        minting = money.minting(actor, cost - own) if cost > own else []
        price = [money.tokens(own)] * bool(own) + [money.coins(actor, cost - own)] * bool(minting)
        title = _("Buy %s") % shares(count)
        return Plan(
            title,
            [*minting, *actor.paying(title, cost, treasury.buy(count, cost))],
            done=_("You got %s!") % shares(count),
            facts=[(_("You pay"), " + ".join(price)), (_("Fee"), _("None")), (_("You get"), shares(count))],
            note=_("You never pay more than this. The price goes to %s, and shares are not bought back.")
            % (_("the Fund") if actor.deployment.version > 1 else _("the game’s author")),
            icon=self.icon,
            reasons={
                "PriceMoved": _(
                    "Someone bought first, so the price has gone up. Start again to see the new one."
                ),
                "OverShareCap": _("Someone bought first, and that many shares are no longer for sale."),
            },
        )


class SendShares(Action):
    heading = button = gettext_lazy("Send shares")
    intro = gettext_lazy("The dividends that they have earned so far stay yours.")
    icon = "crown"
    to = RecipientField(label=gettext_lazy("To"), help_text=gettext_lazy("A user name or an address."))
    amount = SharesField(label=gettext_lazy("How many shares?"))

    def check_available(self, wallet: Wallet, now: datetime) -> None:
        if not Holder.objects.filter(pk=wallet.address, shares__gt=0).exists():
            raise Refusal(_("You have no shares to send."))

    def plan(self, actor: Actor) -> Plan:
        to, count, treasury = self.cleaned_data["to"], self.cleaned_data["amount"], actor.deployment.treasury
        if to.address == actor.address:
            raise Refusal(_("That is your own wallet."))
        if to.contract:
            raise Refusal(_("That is one of the game’s contracts, where shares would be lost."))
        if (held := actor.holds(treasury)) < count:
            raise Refusal(_("That is more than the %s that you have.") % shares(held))
        title = _("Send %(shares)s to %(name)s") % {"shares": shares(count), "name": to}
        return Plan(
            title,
            [Step.of(title, treasury.functions.transfer(to.address, count))],
            done=_("You sent %s.") % shares(count),
            facts=[
                (_("To"), to.address),
                (_("You keep"), shares(held - count)),
                (_("You send"), shares(count)),
            ],
            note=_("This cannot be undone."),
            icon=self.icon,
        )


class Withdraw(Action):
    heading = button = gettext_lazy("Withdraw dividends")

    def check_available(self, wallet: Wallet, now: datetime) -> None:
        holder = Holder.objects.filter(pk=wallet.address).first()
        if not holder or holder.owed_scaled(Mirror.objects.get()) < SCALE:
            raise Refusal(NO_DIVIDENDS)

    def plan(self, actor: Actor) -> Plan:
        treasury = actor.deployment.treasury.functions
        if not (units := actor.read(treasury.dividendsOf(actor.address))):
            raise Refusal(NO_DIVIDENDS)
        title = _("Withdraw %s") % money.tokens(units)
        return Plan(
            title,
            [Step.of(title, treasury.withdraw())],
            done=_("Your dividends are in your wallet!"),
            facts=[(_("Fee"), _("None")), (_("You get"), money.tokens(units))],
            note=_("Whatever your shares earn until you confirm comes too."),
            reasons={"NothingToWithdraw": str(NO_DIVIDENDS)},
        )
