"""Letting another address vote with one's votes, and taking them back."""

from datetime import datetime

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.refusals import Refusal
from dao.actions.fields import RecipientField
from dao.models import Member
from wallet.actions.plans import Action, Actor, Plan, Step
from wallet.amounts import format_units
from wallet.models import Binding, Wallet

NOT_DELEGATED = gettext_lazy("You cast your own votes already.")


def check_version(version: int) -> None:
    if version == 1:
        raise Refusal(_("This site’s contracts do not allow delegation."))


def current_delegate(actor: Actor) -> str:
    check_version(actor.deployment.version)
    return str(actor.read(actor.deployment.votes.functions.delegates(actor.address)))


class Delegate(Action):
    heading = gettext_lazy("Delegate your votes")
    button = gettext_lazy("Delegate")
    intro = gettext_lazy(
        "They vote and propose with all your votes, also those that you win later, until you take them back."
    )
    icon = "crowd"
    to = RecipientField(label=gettext_lazy("To"), help_text=gettext_lazy("A user name or an address."))

    def check_available(self, wallet: Wallet, now: datetime) -> None:
        check_version(Binding.objects.get().version)

    def plan(self, actor: Actor) -> Plan:
        to, votes, current = self.cleaned_data["to"], actor.deployment.votes, current_delegate(actor)
        if to.address == actor.address:
            return TakeBack().plan(actor)
        if to.contract:
            raise Refusal(_("That is one of the game’s contracts, which cannot vote."))
        if to.address == current:
            raise Refusal(_("%s casts your votes already.") % to)
        title = _("Delegate your votes to %s") % to
        return Plan(
            title,
            [Step.of(title, votes.functions.delegate(to.address))],
            done=_("%s now casts your votes.") % to,
            facts=[(_("To"), to.address), (_("Your votes"), format_units(actor.holds(votes)))],
            note=_("This counts for proposals that are made from now on. You keep your badge."),
            icon=self.icon,
        )


class TakeBack(Action):
    heading = button = gettext_lazy("Take your votes back")
    icon = "crowd"

    def check_available(self, wallet: Wallet, now: datetime) -> None:
        check_version(Binding.objects.get().version)
        if not Member.objects.filter(pk=wallet.address).exclude(delegate="").exists():
            raise Refusal(NOT_DELEGATED)

    def plan(self, actor: Actor) -> Plan:
        if current_delegate(actor) == actor.address:
            raise Refusal(NOT_DELEGATED)
        title, votes = str(self.heading), actor.deployment.votes
        return Plan(
            title,
            [Step.of(title, votes.functions.delegate(actor.address))],
            done=_("You cast your own votes again."),
            facts=[(_("Your votes"), format_units(actor.holds(votes)))],
            note=_("On proposals that are open already, your delegate still votes with them."),
            icon=self.icon,
        )
