"""What can be done to a proposal, which each action finds in its `initial`."""

from collections.abc import Sequence
from datetime import datetime

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.refusals import Refusal
from dao import relaying, text
from dao.actions.fields import ProseField
from dao.actions.rehearsing import WRONG_STATE, over_cap, rehearsed
from dao.models import UNFINISHED, VOTING, Proposal, State, Support
from dao.payments import effects_of
from dao.relaying import NO_WEIGHT, VOTED
from wallet.actions.money import tokens
from wallet.actions.plans import Action, Actor, Plan
from wallet.amounts import format_units
from wallet.models import Wallet

ONLY_PROPOSER = gettext_lazy("Only its proposer can cancel it, or the guardian while it is queued.")


class OnProposal(Action):
    icon = "flag"
    states: Sequence[State]  # in which it can be done

    def check_available(self, wallet: Wallet, now: datetime) -> None:
        if self.proposal.state not in self.states:
            raise Refusal(
                _("That cannot be done now. The proposal’s state is “%s”.")
                % self.proposal.get_state_display()
            )

    @property
    def proposal(self) -> Proposal:
        found: Proposal = self.initial["proposal"]
        return found

    @property
    def named(self) -> tuple[str, str]:
        return _("Proposal"), str(self.proposal)


class CastVote(OnProposal):
    heading = gettext_lazy("Cast your vote")
    button = gettext_lazy("Vote")
    states = VOTING
    support = forms.TypedChoiceField(
        label=gettext_lazy("Your vote"), choices=Support.choices, coerce=int, widget=forms.RadioSelect
    )
    reason = ProseField(
        label=gettext_lazy("Your reason"),
        help_text=gettext_lazy("Optional. It is public, and stays on the chain for good."),
        required=False,
        max_length=text.LONGEST_REASON,
        widget=forms.Textarea({"rows": 2}),
    )
    is_relayed = forms.BooleanField(
        label=gettext_lazy("Let the site send it, so that it costs me no gas"), required=False, initial=True
    )

    def check_available(self, wallet: Wallet, now: datetime) -> None:
        super().check_available(wallet, now)
        relaying.check_may_vote(self.proposal, wallet.address)

    def plan(self, actor: Actor) -> Plan:
        fund, proposal_id = actor.deployment.fund.functions, self.proposal.chain_id
        support, reason = Support(self.cleaned_data["support"]), self.cleaned_data["reason"]
        reasons = {
            "GovernorAlreadyCastVote": str(VOTED),
            "NoVotingWeight": str(NO_WEIGHT),
            WRONG_STATE: _("Voting on this proposal has closed."),
        }
        title = {
            Support.FOR: _("Vote for proposal %d"),
            Support.AGAINST: _("Vote against proposal %d"),
            Support.ABSTAIN: _("Abstain on proposal %d"),
        }[support] % self.proposal.number
        steps = rehearsed(actor, title, fund.castVoteWithReason(proposal_id, int(support), reason), reasons)
        weight = actor.read(fund.getVotes(actor.address, int(self.proposal.created_at.timestamp()) - 1))
        return Plan(
            title,
            steps,
            done=_("Your vote is in!"),
            facts=[
                self.named,
                (_("Your weight"), format_units(weight)),
                (_("Your vote"), str(support.label)),
            ],
            note=_("A vote cannot be changed."),
            icon=self.icon,
            reasons=reasons,
        )


class Queue(OnProposal):
    heading = button = gettext_lazy("Queue the proposal")
    icon = "clock"
    states = (State.PASSED,)

    def plan(self, actor: Actor) -> Plan:
        if self.proposal.is_poll:
            raise Refusal(_("This is a poll, so there is nothing to queue."))
        reasons = {WRONG_STATE: _("It no longer waits to be queued. Someone may have been quicker.")}
        call = actor.deployment.fund.functions.queue(*self.proposal.contents)
        return Plan(
            str(self.heading),
            rehearsed(actor, str(self.heading), call, reasons, subject=self.proposal.pk),
            done=_("It is queued!"),
            facts=[
                self.named,
                (_("The Fund will pay"), tokens(effects_of(self.proposal.calls)[0].total_units)),
            ],
            note=_("This starts the time lock, after which it can be executed."),
            icon=self.icon,
            reasons=reasons,
        )


class Execute(OnProposal):
    heading = button = gettext_lazy("Execute the proposal")
    icon = "bolt"
    states = (State.READY,)

    def plan(self, actor: Actor) -> Plan:
        if self.proposal.is_poll:
            raise Refusal(_("This is a poll, so there is nothing to execute."))
        units = effects_of(self.proposal.calls)[0].total_units
        reasons = {
            WRONG_STATE: _("It no longer waits to be executed. Someone may have been quicker."),
            "TimeLocked": _("Its time lock has not ended yet."),
            "OverVoteCap": _("It has too few votes in favour to pay this much now."),
            "OverSpendingCap": over_cap(actor.read(actor.deployment.fund.functions.spendable())),
        }
        call = actor.deployment.fund.functions.execute(*self.proposal.contents)
        return Plan(
            str(self.heading),
            rehearsed(actor, str(self.heading), call, reasons, subject=self.proposal.pk),
            done=_("The Fund has paid!"),
            facts=[self.named, (_("The Fund pays"), tokens(units))],
            icon=self.icon,
            reasons=reasons
            | {"OverSpendingCap": _("The Fund’s 30-day limit no longer leaves room for this.")},
        )


class Cancel(OnProposal):
    heading = button = gettext_lazy("Cancel the proposal")
    icon = "close"
    states = UNFINISHED

    def check_available(self, wallet: Wallet, now: datetime) -> None:
        super().check_available(wallet, now)
        if wallet.address != self.proposal.proposer:
            raise Refusal(ONLY_PROPOSER)

    def plan(self, actor: Actor) -> Plan:
        reasons = {
            "GovernorUnableToCancel": str(ONLY_PROPOSER),
            WRONG_STATE: _("It is over already, so there is nothing to cancel."),
        }
        call = actor.deployment.fund.functions.cancel(*self.proposal.contents)
        return Plan(
            str(self.heading),
            rehearsed(actor, str(self.heading), call, reasons, subject=self.proposal.pk),
            done=_("It is cancelled."),
            note=_("“%s” will have no effect, whatever its votes. This cannot be undone.") % self.proposal,
            icon=self.icon,
            reasons=reasons,
        )
