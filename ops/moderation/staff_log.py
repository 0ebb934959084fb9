"""Logs whatever staff do: each form that went through in the admin, and each that is marked outside it."""

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from ops.models import StaffAction
from players.confirming import STAFF_ACTION, WENT_THROUGH
from players.models import Player

# Other values are left out, as they may be passwords.
LOGGED_VALUES = (
    "action",
    "_selected_action",
    "select_across",
    "kind",
    "undo",
    "report",
    "feedback",
    "status",
)
PLUMBING = ("csrfmiddlewaretoken", "confirmed", "index")


class LogStaffActions(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # A form that went through leads on to another page. One with an error or a question does not.
        if request.method != "POST" or not request.META.get(WENT_THROUGH, response.status_code == 302):
            return response
        is_staffs = request.path.startswith("/admin/") or request.META.get(STAFF_ACTION)
        if is_staffs and isinstance(staff := request.user, Player) and staff.is_staff:
            values = [
                f"{name}={','.join(request.POST.getlist(name))}"
                for name in LOGGED_VALUES
                if name in request.POST
            ]
            others = [name for name in request.POST if name not in LOGGED_VALUES + PLUMBING]
            details = " ".join(values + others).replace("\0", "")
            page = request.path.replace("\0", "")
            StaffAction.objects.create(
                staff=staff, done_at=timezone.now(), page=page[:300], details=details[:500]
            )
        return response
