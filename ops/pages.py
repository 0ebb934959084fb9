"""Django's pages over ASGI, with the middleware and the view in one call on one thread.

Django's own handler changes thread for each middleware, and gives each request a new thread and connection.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import IO, Any

from asgiref.sync import SyncToAsync, async_to_sync
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.http import HttpResponse, HttpResponseBase
from django.urls import set_script_prefix
from django.utils.translation import gettext as _

from ops import alike
from ops.turns import Lanes, TooBusy

# Each keeps a thread and a database connection for as long as its reader takes.
MAX_DOWNLOADS = 4

_requests: set["asyncio.Task[None]"] = set()


class Pages(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.lanes = Lanes()
        self._downloads = asyncio.Semaphore(MAX_DOWNLOADS)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # A thread cannot be cancelled, so a request that has begun runs to its end.
        request = asyncio.create_task(self.handle(scope, receive, send))
        _requests.add(request)
        request.add_done_callback(_requests.discard)
        await asyncio.shield(request)

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        scope = scope | {alike.ARRIVED_AT: time.monotonic()}
        with suppress(RequestAborted), await self.read_body(receive) as body:
            hung_up = asyncio.ensure_future(receive())
            try:
                await self._answer(scope, body, send, hung_up.done)
            except TooBusy:
                await self.send_response(_too_busy(), send)
            finally:
                hung_up.cancel()

    async def _answer(self, scope: Any, body: IO[bytes], send: Any, has_hung_up: Callable[[], bool]) -> None:
        async with self.lanes.thread_for(scope) as thread:
            if has_hung_up():
                return
            # Through asgiref, which hands the view's broadcasts back to this loop.
            on_thread: Any = partial(SyncToAsync, thread_sensitive=False, executor=thread)
            response = await on_thread(self._respond)(scope, body)
            if response.streaming:
                try:
                    read = on_thread(partial(_read, _parts(response), self.chunk_size))
                    await self._stream(response, read, send, has_hung_up)
                finally:
                    await on_thread(response.close)()
                return
        await self.send_response(response, send)

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        set_script_prefix(get_script_prefix(scope))
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response = refusal if request is None else self.get_response(request)
        assert response is not None
        if not response.streaming:
            response.close()
        return response

    async def _stream(
        self, response: Any, read: Callable[[], Awaitable[bytes]], send: Any, has_hung_up: Callable[[], bool]
    ) -> None:
        async def chunks() -> AsyncIterator[bytes]:
            while not has_hung_up() and (chunk := await read()):
                yield chunk

        if self._downloads.locked():
            raise TooBusy
        async with self._downloads:
            response.streaming_content = chunks()
            await self.send_response(response, send)


async def finish_requests() -> None:
    """Were the loop to stop under a page's broadcast, its thread would keep the process alive."""
    await asyncio.gather(*_requests, return_exceptions=True)


def _parts(response: Any) -> Iterator[bytes]:
    content: Any = response.streaming_content

    async def next_part() -> Any:
        return await anext(content, None)

    return iter(async_to_sync(next_part), None) if response.is_async else iter(content)


def _read(parts: Iterator[bytes], size: int) -> bytes:
    chunk = bytearray()
    while len(chunk) < size and (part := next(parts, None)) is not None:
        chunk += part
    return bytes(chunk)


def _too_busy() -> HttpResponse:
    text = _("The site is very busy. Nothing was done or charged; try again in a moment.")
    return HttpResponse(text, "text/plain; charset=utf-8", status=503, headers={"Retry-After": "10"})
