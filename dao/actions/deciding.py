"""What can be done to a proposal, which each action finds in its `initial`."""

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from dao import text
from dao.actions.fields import ProseField
from dao.actions.rehearsing import WRONG_STATE, over_cap, rehearsed
from dao.models import Proposal, Support
from dao.payments import effects_of
from wallet.actions.money import tokens
from wallet.actions.plans import Action, Actor, Plan
from wallet.amounts import format_units


class OnProposal(Action):
    icon = "flag"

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
    support = forms.TypedChoiceField(
        label=gettext_lazy("Your vote"), choices=Support.choices, coerce=int, widget=forms.RadioSelect
    )
    reason = ProseField(
        label=gettext_lazy("Your reason"),
        help_text=gettext_lazy("Optional. It is public, and stays on the chain for good."),
        required=False,
        max_length=text.LONGEST_REASON,
        widget=forms.Textarea({"rows": 3}),
    )

    def plan(self, actor: Actor) -> Plan:
        fund, proposal_id = actor.deployment.fund.functions, self.proposal.chain_id
        support, reason = Support(self.cleaned_data["support"]), self.cleaned_data["reason"]
        reasons = {
            "GovernorAlreadyCastVote": _("You have voted on this already, and a vote cannot be changed."),
            "NoVotingWeight": _("You had no votes when this was proposed. Votes come from claiming a win."),
            WRONG_STATE: _("Voting on this proposal has closed."),
        }
        title = {
            Support.FOR: _("Vote for"),
            Support.AGAINST: _("Vote against"),
            Support.ABSTAIN: _("Abstain"),
        }[support]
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

    def plan(self, actor: Actor) -> Plan:
        reasons = {WRONG_STATE: _("It no longer waits to be queued. Someone may have been quicker.")}
        call = actor.deployment.fund.functions.queue(*self.proposal.contents)
        return Plan(
            str(self.heading),
            rehearsed(actor, str(self.heading), call, reasons),
            done=_("It is queued!"),
            facts=[
                self.named,
                (_("The Fund will pay"), tokens(effects_of(self.proposal.calls)[0].total_units)),
            ],
            note=_("This starts the time lock, after which anyone can execute it."),
            icon=self.icon,
            reasons=reasons,
        )


class Execute(OnProposal):
    heading = button = gettext_lazy("Execute the proposal")
    icon = "bolt"

    def plan(self, actor: Actor) -> Plan:
        units = effects_of(self.proposal.calls)[0].total_units
        reasons = {
            WRONG_STATE: _("It no longer waits to be executed. Someone may have been quicker."),
            "TimeLocked": _("Its time lock has not ended yet."),
            "OverSpendingCap": over_cap(actor.read(actor.deployment.fund.functions.spendable())),
        }
        call = actor.deployment.fund.functions.execute(*self.proposal.contents)
        return Plan(
            str(self.heading),
            rehearsed(actor, str(self.heading), call, reasons),
            done=_("The Fund has paid!"),
            facts=[self.named, (_("The Fund pays"), tokens(units))],
            icon=self.icon,
            reasons=reasons
            | {"OverSpendingCap": _("The Fund’s 30-day limit no longer leaves room for this.")},
        )


class Cancel(OnProposal):
    heading = button = gettext_lazy("Cancel the proposal")
    icon = "close"

    def plan(self, actor: Actor) -> Plan:
        reasons = {
            "GovernorUnableToCancel": _(
                "Only its proposer can cancel it, or the guardian while it is queued."
            ),
            WRONG_STATE: _("It is over already, so there is nothing to cancel."),
        }
        call = actor.deployment.fund.functions.cancel(*self.proposal.contents)
        return Plan(
            str(self.heading),
            rehearsed(actor, str(self.heading), call, reasons),
            done=_("It is cancelled."),
            note=_("“%s” will pay nothing, whatever its votes. This cannot be undone.") % self.proposal,
            icon=self.icon,
            reasons=reasons,
        )
