"""The form for a new proposal."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django import forms
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from eth_abi.abi import encode
from eth_utils.crypto import keccak

from core.refusals import Refusal
from dao import figures, text
from dao.actions.fields import ProseField, RecipientField
from dao.actions.rehearsing import WRONG_STATE, over_cap, rehearsed
from dao.models import Mirror
from dao.payments import POLL, Effects, Payment
from dao.terms import MOST_PAYMENTS
from wallet.actions.money import tokens
from wallet.actions.plans import Action, Actor, AmountField, Plan
from wallet.amounts import format_units


def too_little_weight(units: int, *, needed_units: int) -> str:
    return _(
        "Votes needed to propose: %(needed)s. You have %(held)s. Each token that you claim gives you one."
    ) % {
        "needed": format_units(needed_units),
        "held": format_units(units),
    }


def check_affordable(units: int, *, balance_units: int, spendable_units: int) -> None:
    if units > balance_units:
        raise Refusal(
            _("That comes to %(total)s, and the Fund holds only %(held)s.")
            % {"total": tokens(units), "held": tokens(balance_units)}
        )
    if units > spendable_units:
        raise Refusal(f"{_('That comes to %s.') % tokens(units)} {over_cap(spendable_units)}")


def check_votes_exist(mirror: Mirror, units: int, now: datetime) -> None:
    """Votes that are won after a proposal do not count for it."""
    needed, existing = figures.votes_needed_units(mirror, units, now), figures.all_votes_units()
    if needed is None:
        raise Refusal(_("This Fund’s rules let no number of votes make a payment."))
    if needed > existing:
        raise Refusal(
            _("Paying %(total)s takes %(needed)s votes in favour, and all members have only %(existing)s.")
            % {"total": tokens(units), "needed": format_units(needed), "existing": format_units(existing)}
        )


class PaymentForm(forms.Form):
    to = RecipientField(label=gettext_lazy("To (name or address)"))
    amount = AmountField(label=gettext_lazy("Amount"), widget=forms.TextInput({"inputmode": "decimal"}))
    kind = forms.ChoiceField(
        label=gettext_lazy("Paid in"),
        choices=[("tickets", gettext_lazy("Tickets")), ("tokens", gettext_lazy("Tokens"))],
    )

    @property
    def is_blank(self) -> bool:
        return not any((self[name].value() or "").strip() for name in ("to", "amount"))

    @property
    def payment(self) -> Payment:
        return Payment(self.cleaned_data["kind"], self.cleaned_data["to"], self.cleaned_data["amount"])

    def clean(self) -> None:
        if not self.errors and self.payment.is_lost:
            self.add_error("to", _("That is one of the game’s contracts, where this payment would be lost."))


class Propose(Action):
    heading = gettext_lazy("New proposal")
    button = gettext_lazy("Propose")
    icon = "flag"
    title = ProseField(label=gettext_lazy("Title"), max_length=text.LONGEST_TITLE)
    description = ProseField(
        label=gettext_lazy("Description"),
        help_text=gettext_lazy(
            "Markdown: **bold**, *italic*, lists, headings, links and tables. No HTML or images."
        ),
        required=False,
        max_length=text.LONGEST_DESCRIPTION,
        widget=forms.Textarea({"rows": 6}),
    )
    is_poll = forms.BooleanField(label=gettext_lazy("Only a poll, which pays nothing"), required=False)
    draft = forms.CharField(required=False, widget=forms.HiddenInput)  # The saved draft that it came from.

    def __init__(self, mirror: Mirror, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data)
        self.mirror = mirror
        if mirror.terms.is_version_1:
            del self.fields["is_poll"]
        self.asks_only = "is_poll" in self.fields and bool(self["is_poll"].data)
        prefixes = (f"pay{index}" for index in range(MOST_PAYMENTS))
        sent = [PaymentForm(data, prefix=prefix) for prefix in prefixes if f"{prefix}-to" in (data or {})]
        self.rows = [row for row in sent if not row.is_blank] or [PaymentForm(data, prefix="pay0")]

    @property
    def effects(self) -> Effects:
        """Of the rows that are right so far."""
        if self.asks_only:
            return Effects([], [], is_poll=True)
        return Effects([row.payment for row in self.rows if row.is_valid()], [])

    @property
    def typed(self) -> dict[str, str]:
        return super().typed | {field.html_name: field.value() or "" for row in self.rows for field in row}

    def is_valid(self) -> bool:
        return super().is_valid() and (self.asks_only or all(row.is_valid() for row in self.rows))

    def clean_title(self) -> str:
        return " ".join(self.cleaned_data["title"].split())

    def page(self, actor: Actor) -> str:
        """Where the proposal will be."""
        return reverse("proposal", args=[self.proposal_id(actor)])

    def proposal_id(self, actor: Actor) -> str:
        """The hash of its contents."""
        *calls, wording = self._arguments(actor)
        contents = encode(["address[]", "uint256[]", "bytes[]", "bytes32"], [*calls, keccak(text=wording)])
        return keccak(contents).hex()

    def plan(self, actor: Actor) -> Plan:
        deployment, fund, units = actor.deployment, actor.deployment.fund.functions, self.effects.total_units
        weight = actor.read(deployment.votes.functions.getVotes(actor.address))
        if weight < (needed := actor.read(fund.proposalThreshold())):
            raise Refusal(too_little_weight(weight, needed_units=needed))
        balance = actor.read(deployment.token.functions.balanceOf(fund.address))
        check_affordable(units, balance_units=balance, spendable_units=actor.read(fund.spendable()))
        check_votes_exist(self.mirror, units, actor.now)
        reasons = {
            WRONG_STATE: _("You have proposed exactly this before. Change its title or description."),
            "GovernorInsufficientProposerVotes": _(
                "Votes count from the block after their claim or delegation. Try again in a moment."
            ),
        }
        title = _("Send your poll") if self.asks_only else _("Send your proposal")
        return Plan(
            title,
            rehearsed(
                actor, title, fund.propose(*self._arguments(actor)), reasons, subject=self.proposal_id(actor)
            ),
            done=_("Your poll is up!") if self.asks_only else _("Your proposal is up!"),
            facts=self._facts(actor.now),
            note=_("It cannot be edited afterwards, only cancelled."),
            icon=self.icon,
            reasons=reasons,
        )

    def _facts(self, now: datetime) -> list[tuple[str, str]]:
        effects, facts = self.effects, [(_("Title"), self.cleaned_data["title"])]
        if effects.is_poll:
            return [*facts, (_("The Fund pays"), _("Nothing"))]
        facts += [(payment.amount, _("to %s") % payment.to) for payment in effects.payments]
        if needed := figures.votes_needed_units(self.mirror, effects.total_units, now):
            facts.append((_("Votes in favour needed"), format_units(needed)))
        return [*facts, (_("Total"), tokens(effects.total_units))]

    def _arguments(self, actor: Actor) -> tuple[list[str], list[int], list[bytes], str]:
        data = [POLL] if self.asks_only else [payment.data for payment in self.effects.payments]
        wording = text.write_wording(
            self.cleaned_data["title"], self.cleaned_data["description"], actor.address
        )
        return [actor.deployment.fund.address] * len(data), [0] * len(data), data, wording
