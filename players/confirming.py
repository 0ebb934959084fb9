"""Every staff action that cannot be undone asks first."""

from collections.abc import Iterable

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

# Set in `request.META`, so that an action outside the admin is logged too.
STAFF_ACTION = "fif.staff_action"
# Likewise, True or False, by a page whose answer does not tell whether its form went through.
WENT_THROUGH = "fif.went_through"


def ask_first(
    request: HttpRequest, question: StrOrPromise, subjects: Iterable[object], *, back: str = ""
) -> HttpResponse | None:
    """A page that sends the same form again, confirmed. None if this request is that confirmation."""
    request.META[STAFF_ACTION] = True
    if request.POST.get("confirmed"):
        return None
    sent = [(name, value) for name, values in request.POST.lists() for value in values]
    context = admin.site.each_context(request) | {
        "title": _("Are you sure?"),
        "question": question,
        "subjects": subjects,
        "sent": [(name, value) for name, value in sent if name != "csrfmiddlewaretoken"],
        "back": back or request.get_full_path(),
    }
    return TemplateResponse(request, "admin/confirm.html", context)
