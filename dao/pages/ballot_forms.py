"""A ballot as a script sends it. The reason is kept exactly, since the signature covers it."""

from datetime import datetime
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.refusals import Refusal
from dao import relaying, text
from dao.ballots import Ballot
from dao.models import Proposal, Support
from wallet.addresses import parse_address
from wallet.network import contracts


class VoterForm(forms.Form):
    voter = forms.CharField()

    def clean_voter(self) -> str:
        try:
            return parse_address(self.cleaned_data["voter"])
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal

    def checked(self) -> dict[str, Any]:
        """The cleaned fields. Raises a Refusal that names the first wrong one."""
        for name, errors in self.errors.items():
            raise Refusal(f"{name}: {errors[0]}", code="malformed")
        return self.cleaned_data


class BallotForm(VoterForm):
    support = forms.TypedChoiceField(
        choices=Support.choices,
        coerce=int,
        error_messages={
            "invalid_choice": gettext_lazy("Give 0 for against, 1 for in favour or 2 to abstain.")
        },
    )
    reason = forms.CharField(required=False, strip=False, max_length=text.LONGEST_REASON)

    def clean_reason(self) -> str:
        reason: str = self.cleaned_data["reason"]
        if reason.encode(errors="replace").decode() != reason:
            raise forms.ValidationError(_("This is not valid Unicode."))
        return reason

    def prepare(self, proposal: Proposal, now: datetime) -> Ballot:
        sent = self.checked()
        return relaying.prepare(contracts(), proposal, sent["voter"], sent["support"], sent["reason"], now)


class SignedBallotForm(BallotForm):
    nonce = forms.RegexField(
        r"^[0-9]{1,18}\Z", error_messages={"invalid": gettext_lazy("Give a whole number.")}
    )
    signature = forms.RegexField(
        r"^0x[0-9a-fA-F]{130}\Z",
        error_messages={"invalid": gettext_lazy("Give 0x and 130 hexadecimal digits.")},
    )

    def accept(self, proposal: Proposal, now: datetime) -> None:
        sent = self.checked()
        ballot = Ballot(proposal.chain_id, sent["voter"], sent["support"], sent["reason"], int(sent["nonce"]))
        relaying.accept(contracts(), proposal, ballot, bytes.fromhex(sent["signature"][2:]), now)
