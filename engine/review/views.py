from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from core.refusals import Refusal
from engine.fairplay import flagging
from engine.review import deciding
from engine.review.forms import AnswerForm
from players.visitors import player_of


@login_required
@never_cache
def hold_page(request: HttpRequest, pk: int) -> HttpResponse:
    hold = get_object_or_404(player_of(request).holds, pk=pk)
    form = AnswerForm(request.POST if request.method == "POST" else None)
    if hold.backed:
        form.fields["text"].help_text = _("Only staff read it.")
    if form.is_valid():
        try:
            deciding.answer(hold_id=hold.pk, text=form.cleaned_data["text"], now=timezone.now())
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _("Staff will see your answer beside the replay."))
            return redirect(hold)
    context = {"hold": hold, "reasons": flagging.translated_reasons(hold), "form": form}
    return render(request, "fairplay/hold.html", context, status=400 if form.errors else 200)
