from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise


class Refusal(Exception):
    """A service declined and changed nothing. The message is fit to show to whoever asked."""

    def __init__(self, message: StrOrPromise, *, code: str = "refused") -> None:
        super().__init__(message)
        self.code = code


class UsedForm(Refusal):
    """The id that a form chose, so that sending it twice acts once, belongs to something else."""

    def __init__(self) -> None:
        super().__init__(_("That form has been used. Reload the page and try again."))
