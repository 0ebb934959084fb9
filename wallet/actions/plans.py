"""An action is a form that turns what was typed into contract calls from the player's wallet.

Subclass `Action`, and route it to `wallet.pages.operations.act`. The player then reviews the plan,
and the practice key or the browser's wallet sends its steps in order.
"""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import Any, Self

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise
from eth_typing import ChecksumAddress
from web3.contract import Contract
from web3.contract.contract import ContractFunction

from core.refusals import Refusal
from players.models import Player
from wallet.amounts import parse_units
from wallet.chain.deployment import Deployment
from wallet.models import LIFETIME, Operation, Wallet

SIGNATURE_DIGITS = 3 * 64
# With these given, building a transaction asks the node nothing.
NO_QUESTIONS: Any = {"gas": 0, "gasPrice": 0, "chainId": 0}
# Begins the code of an account that has a key of its own, and borrows a contract's (EIP-7702).
DELEGATED = bytes.fromhex("ef0100")


@dataclass(frozen=True)
class Step:
    label: str
    to: str
    data: str
    # With a permit, `data` lacks the call's last three arguments: its v, r and s.
    permit: dict[str, Any] | None = None
    # What the call's log names, in hexadecimal, if that is not the wallet's address.
    subject: str = ""

    @classmethod
    def of(cls, label: str, call: ContractFunction, *, subject: str = "") -> Self:
        return cls(label, call.address, str(call.build_transaction(NO_QUESTIONS)["data"]), subject=subject)


@dataclass(frozen=True)
class Plan:
    title: str
    steps: list[Step]
    done: str
    # Names and figures to show before the player confirms. The last is shown large.
    facts: list[tuple[str, str]] = field(default_factory=list)
    note: str = ""
    icon: str = "token"
    # Words for contract errors that only this action can meet, by their names.
    reasons: dict[str, str] = field(default_factory=dict)
    # The winnings that it claims. If they have changed by the time it is sent, the player reviews it again.
    claimed_units: int | None = None


@dataclass(frozen=True)
class Actor:
    """Who acts, and on which contracts."""

    deployment: Deployment
    player: Player
    address: ChecksumAddress
    now: datetime

    def read(self, call: ContractFunction) -> Any:
        return self.deployment.chain.read(call)

    def holds(self, coin: Contract) -> int:
        return int(self.read(coin.functions.balanceOf(self.address)))

    def approving(self, label: str, coin: Contract, spender: str, units: int) -> list[Step]:
        """Whatever it takes for `spender` to be allowed `units`, and never more than that."""
        allowed = self.read(coin.functions.allowance(self.address, spender))
        if allowed >= units:
            return []
        steps = [Step.of(label, coin.functions.approve(spender, units))]
        if allowed and coin is self.deployment.reserve:
            # Some dollar coins change an allowance only by way of zero.
            steps.insert(0, Step.of(_("Clear an old allowance"), coin.functions.approve(spender, 0)))
        return steps

    def _has_own_key(self) -> bool:
        with (chain := self.deployment.chain).explained():
            return chain.eth.get_code(self.address)[: len(DELEGATED)] in (b"", DELEGATED)

    def paying(
        self,
        label: str,
        units: int,
        call: ContractFunction,
        with_permit: Callable[[int, int, bytes, bytes], ContractFunction] | None = None,
    ) -> list[Step]:
        """Steps for a call that takes `units` of tokens. `with_permit` takes (deadline, v, r, s)."""
        chain = self.deployment.chain
        approval = self.approving(_("Allow the payment"), self.deployment.token, call.address, units)
        # The token takes no permit from a contract wallet.
        if not approval or with_permit is None or not self._has_own_key():
            return [*approval, Step.of(label, call)]
        with chain.explained():
            chain_time = chain.eth.get_block("latest")["timestamp"]
        deadline = max(chain_time, int(self.now.timestamp())) + 2 * int(LIFETIME.total_seconds())
        unsigned = Step.of(label, with_permit(deadline, 0, bytes(32), bytes(32)))
        permit = {"spender": call.address, "units": units, "deadline": deadline}
        return [Step(label, unsigned.to, unsigned.data[:-SIGNATURE_DIGITS], permit)]


class Action(forms.Form):
    heading: StrOrPromise
    intro: StrOrPromise = ""
    button: StrOrPromise
    icon = "token"

    @property
    def typed(self) -> dict[str, str]:
        return {name: self.data.get(name, "") for name in self.fields}

    def check_available(self, wallet: Wallet, now: datetime) -> None:
        """Raises a Refusal if the action cannot be done now. The page then shows that, and no form."""

    def plan(self, actor: Actor) -> Plan:
        """Called once the form is valid. Raises a Refusal that the form then shows."""
        raise NotImplementedError


class AmountField(forms.CharField):
    """Cleans to a positive number of units."""

    widget = forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off", "class": "amount"})

    def clean(self, value: Any) -> int:
        try:
            units = parse_units(value or "")
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        if not units:
            raise forms.ValidationError(_("The amount must be more than zero."))
        return units


def propose(action: Action, actor: Actor, *, form_url: str = "", next_url: str = "") -> Operation:
    """Nothing is sent yet, so proposing twice costs nothing."""
    plan = asdict(action.plan(actor))
    unconfirmed(actor.player).filter(created_at__lt=actor.now - LIFETIME).delete()
    return Operation.objects.create(
        player=actor.player,
        address=actor.address,
        plan=plan,
        form_url=form_url,
        typed=action.typed,
        next_url=next_url,
        created_at=actor.now,
    )


def unconfirmed(player: Player) -> QuerySet[Operation]:
    return Operation.objects.filter(player=player, status=Operation.Status.READY, position=0, nonce=None)
