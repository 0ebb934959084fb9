"""The pages of the terms and of privacy."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

import players.terms
from players.actions import showing_refusal
from players.models import LegalText, Player
from wallet.pages.requests import next_url


@never_cache
def terms(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" and isinstance(request.user, Player):
        seen = request.POST.get("version", "")[:9]
        with showing_refusal(request):
            players.terms.accept(request.user, int(seen) if seen.isdecimal() else 0, now=timezone.now())
        if request.user.terms_version == players.terms.version():
            messages.success(request, _("Thank you. You have accepted the terms."))
            return redirect(next_url(request) or "home")
    written = players.terms.latest(LegalText.Kind.TERMS)
    context = {"heading": _("Terms"), "written": written, "text": written and written.text, "asks": True}
    return render(request, "fifsite/legal.html", context)


@never_cache
def privacy(request: HttpRequest) -> HttpResponse:
    written = players.terms.latest(LegalText.Kind.PRIVACY)
    text = (
        written.text
        if written
        else render_to_string([f"fifsite/privacy.{get_language()}.md", "fifsite/privacy.md"])
    )
    return render(request, "fifsite/legal.html", {"heading": _("Privacy"), "written": written, "text": text})
