"""The wallet page's own actions."""

from datetime import datetime
from functools import partial
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.refusals import Refusal
from wallet import holdings
from wallet.actions.plans import Action, Actor, AmountField, Plan, Step
from wallet.amounts import UNIT, format_units
from wallet.barriers import check_may_buy
from wallet.fees import after_fee
from wallet.models import Binding, Bridge, Wallet
from wallet.network import reserve_name
from wallet.purse import purse_of

NO_FAUCET = gettext_lazy("There is no faucet here, because this site plays for real money.")
NOTHING_TO_CLAIM = gettext_lazy("You have nothing to claim just now.")


def tickets(units: int) -> str:
    return _("1 ticket") if units == UNIT else _("%s tickets") % format_units(units)


def tokens(units: int) -> str:
    return _("1 token") if units == UNIT else _("%s tokens") % format_units(units)


def coins(actor: Actor, units: int) -> str:
    return f"{format_units(units)} {reserve_name(actor.deployment)}"


class Buy(Action):
    heading = button = gettext_lazy("Buy tickets")
    intro = (
        gettext_lazy("A ticket costs one token, with no fee.")
        if settings.PRODUCTION and not settings.CHAIN_URL
        else gettext_lazy(
            "A ticket costs one token, with no fee. If you are short of tokens, they are minted on the way."
        )
    )
    icon = "ticket"
    usual_amounts = (5, 10, 25, 100)
    amount = AmountField(label=gettext_lazy("How many tickets?"), initial="10")

    def check_available(self, wallet: Wallet, now: datetime) -> None:
        check_may_buy(wallet.player, now=now)

    def plan(self, actor: Actor) -> Plan:
        check_may_buy(actor.player, now=actor.now)
        units, game = self.cleaned_data["amount"], actor.deployment.game.functions
        if actor.read(game.paused()):
            raise Refusal(_("The game’s contract is paused, so no tickets are sold for now."))
        own = min(units, actor.holds(actor.deployment.token))
        minted = minting(actor, units - own) if units > own else []
        price = [tokens(own)] * bool(own) + [coins(actor, units - own)] * bool(minted)
        title = _("Buy %s") % tickets(units)
        return Plan(
            title,
            [*minted, *actor.paying(title, units, game.buy(units), partial(game.buyWithPermit, units))],
            done=_("You got %s!") % tickets(units),
            facts=[(_("You pay"), " + ".join(price)), (_("Fee"), _("None")), (_("You get"), tickets(units))],
            note=_("Tickets are for playing. They cannot be sold or turned back into tokens."),
            icon=self.icon,
        )


class Mint(Action):
    heading = button = gettext_lazy("Mint tokens")
    intro = gettext_lazy("Turn the money in your wallet into tokens, one for one and with no fee.")
    amount = AmountField(label=gettext_lazy("How many tokens?"))

    def plan(self, actor: Actor) -> Plan:
        units = self.cleaned_data["amount"]
        return Plan(
            _("Mint %s") % tokens(units),
            minting(actor, units),
            done=_("You got %s!") % tokens(units),
            facts=[(_("You pay"), coins(actor, units)), (_("Fee"), _("None")), (_("You get"), tokens(units))],
            note=_("Redeeming them later would give you %s, after its 8.2%% fee.")
            % coins(actor, after_fee(units)),
        )


class Redeem(Action):
    heading = button = gettext_lazy("Redeem tokens")
    intro = gettext_lazy(
        "Turn tokens back into money in your wallet. You see what is left after the fee before you confirm."
    )
    offers_all_tokens = True
    amount = AmountField(label=gettext_lazy("How many tokens?"))

    def check_available(self, wallet: Wallet, now: datetime) -> None:
        if not purse_of(wallet.player).tokens_units:
            raise Refusal(_("You have no tokens to redeem. Claiming a win gives you some."))

    def plan(self, actor: Actor) -> Plan:
        units, token = self.cleaned_data["amount"], actor.deployment.token
        if (held := actor.holds(token)) < units:
            raise Refusal(_("That is more than the %s that you have.") % tokens(held))
        title, paid = _("Redeem %s") % tokens(units), coins(actor, after_fee(units))
        return Plan(
            title,
            [Step.of(title, token.functions.redeem(units))],
            done=_("You got %s!") % paid,
            facts=[(_("You give"), tokens(units)), _fee(units), (_("You get"), paid)],
            note=_("You keep %s.") % tokens(held - units),
        )


class Claim(Action):
    heading = button = gettext_lazy("Claim")
    icon = "trophy"

    def check_available(self, wallet: Wallet, now: datetime) -> None:
        if holdings.claimable_units(wallet.address) == 0:
            raise Refusal(NOTHING_TO_CLAIM)

    def plan(self, actor: Actor) -> Plan:
        units = _claimable(actor)
        return Plan(
            steps=[Step.of(str(self.heading), actor.deployment.game.functions.claim(actor.address))],
            note=_("Redeeming them later would give you %s, after its 8.2%% fee.")
            % coins(actor, after_fee(after_fee(units))),
            icon=self.icon,
            claimed_units=units,
            **claim_words(units, as_tickets=False),
        )


class ClaimAndBuy(Claim):
    heading = button = gettext_lazy("Claim and buy tickets")
    icon = "ticket"

    def check_available(self, wallet: Wallet, now: datetime) -> None:
        check_may_buy(wallet.player, now=now)
        super().check_available(wallet, now)

    def plan(self, actor: Actor) -> Plan:
        check_may_buy(actor.player, now=actor.now)
        units = _claimable(actor)
        return Plan(
            steps=[Step.of(str(self.heading), actor.deployment.game.functions.claimAndBuy())],
            note=_("Tickets are for playing. They cannot be sold or turned back into tokens."),
            icon=self.icon,
            claimed_units=units,
            **claim_words(units, as_tickets=True),
        )


def claim_words(won_units: int, *, as_tickets: bool) -> dict[str, Any]:
    """The parts of a claim's plan that name its amount."""
    paid = (tickets if as_tickets else tokens)(after_fee(won_units))
    return {
        "title": (_("Claim as %s") if as_tickets else _("Claim %s")) % paid,
        "done": _("You got %s!") % paid,
        "facts": [(_("You won"), tokens(won_units)), _fee(won_units), (_("You get"), paid)],
    }


class Refund(Action):
    heading = button = gettext_lazy("Turn tickets into tokens")

    def check_available(self, wallet: Wallet, now: datetime) -> None:
        if not Bridge.get_solo().wound_down:
            raise Refusal(_("Tickets turn back into tokens only if the site closes for good."))

    def plan(self, actor: Actor) -> Plan:
        if not (units := actor.holds(actor.deployment.ticket)):
            raise Refusal(_("You have no tickets left."))
        return Plan(
            str(self.heading),
            [Step.of(str(self.heading), actor.deployment.game.functions.refund(actor.address))],
            done=_("You got %s!") % tokens(units),
            facts=[(_("You give"), tickets(units)), (_("Fee"), _("None")), (_("You get"), tokens(units))],
            reasons={"ZeroAmount": _("You have no tickets left.")},
        )


class TakePlayCoin(Action):
    """On a testnet, where the site has no key to call the faucet with."""

    heading = button = gettext_lazy("Get play money")

    def check_available(self, wallet: Wallet, now: datetime) -> None:
        if Binding.objects.filter(play_money=False).exists():
            raise Refusal(NO_FAUCET)

    def plan(self, actor: Actor) -> Plan:
        if not actor.deployment.play_money:
            raise Refusal(NO_FAUCET)
        reserve = actor.deployment.reserve.functions
        drip = coins(actor, actor.read(reserve.DRIP()))
        return Plan(
            str(self.heading),
            [Step.of(_("Take %s from the faucet") % drip, reserve.faucet(actor.address))],
            done=_("You got %s!") % drip,
            facts=[(_("You get"), drip)],
        )


def _fee(units: int) -> tuple[str, str]:
    return _("Fee, 8.2%"), tokens(units - after_fee(units))


def minting(actor: Actor, units: int) -> list[Step]:
    reserve, token = actor.deployment.reserve, actor.deployment.token
    scale = actor.deployment.reserve_scale
    if (held := actor.holds(reserve) // scale) < units:
        if settings.PRODUCTION and not settings.CHAIN_URL:  # Its faucet gives tokens, and no reserve coin.
            raise Refusal(_("You are short of that by %s.") % tokens(units))
        raise Refusal(
            _("That takes %(needed)s, and your wallet has %(held)s.")
            % {"needed": coins(actor, units), "held": coins(actor, held)}
        )
    return [
        *actor.approving(
            _("Allow %s to be used") % coins(actor, units), reserve, token.address, units * scale
        ),
        Step.of(_("Mint %s") % tokens(units), token.functions.mint(actor.address, units)),
    ]


def _claimable(actor: Actor) -> int:
    units: int = actor.read(actor.deployment.game.functions.winnings(actor.address))[0]
    if not units:
        raise Refusal(NOTHING_TO_CLAIM)
    return units
