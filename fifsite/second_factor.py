"""On a public site, a staff account is good for nothing until its session has given a second factor."""

from typing import Any

from allauth.account.authentication import get_authentication_records
from allauth.mfa.models import Authenticator
from allauth.mfa.signals import authenticator_added
from allauth.mfa.utils import is_mfa_enabled
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

# The account's own pages, and what their frame loads. Any other may show or do more for staff.
OPEN_PATHS = ("/accounts/", "/notifications/", "/own-parts/", "/favicon.ico", "/brand/")
# Under it, a password alone would be enough to replace the factor, or to read its recovery codes.
FACTOR_PATH = "/accounts/2fa/"
SET_UP_HERE = "set_up_second_factor"


@receiver(authenticator_added)
def _note_set_up(request: HttpRequest, authenticator: Authenticator, **signal: Any) -> None:
    """Turning it on takes a code, so this session has given one."""
    if authenticator.type == Authenticator.Type.TOTP:
        request.session[SET_UP_HERE] = True


class StaffSecondFactor(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        is_open = request.path.startswith(OPEN_PATHS)
        changes_factor = request.path.startswith(FACTOR_PATH) and not request.path.endswith("authenticate/")
        if not settings.STAFF_NEED_SECOND_FACTOR or (is_open and not changes_factor):
            return None
        if not (request.user.is_staff or request.user.is_superuser):
            return None
        if not is_mfa_enabled(request.user):
            if is_open:
                return None
            if not messages.get_messages(request):
                messages.warning(request, _("Staff need two-factor login on this site. Set it up to go on."))
            return redirect("mfa_activate_totp")
        # Another session that began before the factor was added has proved only the password.
        proofs = get_authentication_records(request, request.user)
        if not (request.session.get(SET_UP_HERE) or any(proof["method"] == "mfa" for proof in proofs)):
            return redirect_to_login(request.get_full_path(), "mfa_reauthenticate")
        return None
