from uuid import uuid4

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from core import rates
from progress.models import Feedback
from progress.pages import profiles

RATE = "5/hour;20/day"


class FeedbackForm(forms.Form):
    key = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)
    topic = forms.ChoiceField(label=_("What is it about?"), choices=Feedback.Topic)
    text = forms.CharField(
        label=_("Your message"), max_length=Feedback.LONGEST, widget=forms.Textarea({"rows": 6})
    )
    email = forms.EmailField(
        label=_("Email"), max_length=254, required=False, help_text=_("Only if you would like an answer.")
    )


@never_cache
def feedback(request: HttpRequest) -> HttpResponse:
    """With `?about=NAME` it reports a player."""
    form = FeedbackForm(request.POST if request.method == "POST" else None)
    if about := profiles.named(request.GET["about"]) if "about" in request.GET else None:
        del form.fields["topic"]
        form.fields["text"].label = _("What happened?")
    # The browser would cut a pasted text short without a word.
    del form.fields["text"].widget.attrs["maxlength"]
    if player_id := request.user.pk:
        del form.fields["email"]
    if form.is_valid() and not rates.allow(RATE, "feedback", str(player_id or rates.network_of(request))):
        form.add_error(None, _("That is a lot of messages. Send this one in a while."))
    if not form.is_valid():
        return render(
            request,
            "progress/feedback.html",
            {"form": form, "about": about},
            status=400 if form.errors else 200,
        )
    details = form.cleaned_data | {"player_id": player_id, "sent_at": timezone.now()}
    details |= {"about": about, "topic": Feedback.Topic.PLAYER} if about else {}
    Feedback.objects.get_or_create(key=form.cleaned_data["key"], defaults=details)
    messages.success(request, _("Thank you! Your message is with the staff."))
    return redirect(about or "help")
