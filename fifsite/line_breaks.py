from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin


class LineBreakMiddleware(MiddlewareMixin):
    """A browser counts a line break as one character, and sends it as two. Every form gets it as one."""

    def process_request(self, request: HttpRequest) -> None:
        if request.method == "POST":
            posted = request.POST.copy()
            for name, values in request.POST.lists():
                posted.setlist(name, [value.replace("\r\n", "\n") for value in values])
            request.POST = posted  # type: ignore[assignment]
