from django import forms
from django.utils.translation import gettext_lazy as _

from engine.fairplay.models import MAX_TEXT, Hold


class AnswerForm(forms.Form):
    text = forms.CharField(
        label=_("Your answer"),
        max_length=MAX_TEXT,
        widget=forms.Textarea({"rows": 4}),
        help_text=_("Only staff read it. Say how you play, or link to a recording."),
    )


class DecisionForm(forms.Form):
    status = forms.ChoiceField(
        choices=[each for each in Hold.Status.choices if each[0] != Hold.Status.HELD],
        error_messages={"required": _("Choose release, void or ban.")},
    )
    why = forms.CharField(
        max_length=MAX_TEXT,
        widget=forms.Textarea({"rows": 3}),
        error_messages={"required": _("Say why.")},
    )
