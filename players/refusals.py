from django_stubs_ext import StrOrPromise


class Refusal(Exception):
    """A service declined and changed nothing. The message is fit to show to whoever asked."""

    def __init__(self, message: StrOrPromise, *, code: str = "refused") -> None:
        super().__init__(message)
        self.code = code
