"""Daphne on a socket that is already bound, with a job that lives as long as the server."""

import asyncio
import socket
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected
from daphne.http_protocol import WebRequest
from daphne.server import Server, reactor, twisted_loop
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet.defer import Deferred
from twisted.internet.task import LoopingCall
from twisted.logger import (
    FilteringLogObserver,
    LogLevel,
    LogLevelFilterPredicate,
    STDLibLogObserver,
    globalLogPublisher,
)

from core import garbage
from ops import load, pages

MOST_BODY_BYTES = 33 * 2**20  # the largest avatar, and its form
MAX_UNSENT_BYTES = 2**20
MAX_STALL_S = 60
# When a round starts, sockets queue for the database. One that is dropped would join that queue again.
MAX_HANDSHAKE_S = 30


class Flow:
    """A Twisted producer, which a connection pauses when its buffer is full and resumes when it is empty."""

    def __init__(self) -> None:
        self.is_open = asyncio.Event()
        self.is_open.set()

    def pauseProducing(self) -> None:  # noqa: N802
        self.is_open.clear()

    def resumeProducing(self) -> None:  # noqa: N802
        self.is_open.set()

    stopProducing = resumeProducing  # noqa: N815


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Daphne would keep any amount for a client that does not read.

    It also leaves each message for the loop's next turn, which costs more than the write itself.
    """

    def connectionMade(self) -> None:  # noqa: N802
        self._flow, self._unsent_bytes, self._is_buffering = Flow(), 0, True
        self.transport.unregisterProducer()  # the HTTP connection that this one was
        self.transport.registerProducer(self._flow, True)
        super().connectionMade()

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:  # noqa: N802
        self._unsent_bytes = 0 if self._flow.is_open.is_set() else self._unsent_bytes + len(data)
        if self._unsent_bytes > MAX_UNSENT_BYTES:
            self.transport.abortConnection()
        elif rest := self._write_at_once(data):
            self._is_buffering = True
            super().sendData(rest, *args, **kwargs)

    def _write_at_once(self, data: bytes) -> bytes:
        """Return what the kernel did not take. Twisted meets any error again when it writes that."""
        self._is_buffering = self._is_buffering and self.transport in reactor.getWriters()
        is_idle = self.state == self.STATE_OPEN and not (self._is_buffering or self.send_queue)
        if not is_idle or not self.transport.connected or self.transport.disconnecting:
            return data
        written = self.transport.writeSomeData(data)
        return data[written:] if isinstance(written, int) else data


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Daphne would take in a body of any size before Django could refuse it, and buffer any answer whole."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Django reads the form, on a thread. Twisted would read it too, on the event loop.
        super().__init__(*args, **kwargs, parsePOSTFormSubmission=False)

    async def wait_for_the_reader(self) -> None:
        if self.finished or self.channel is None:
            return
        if self.producer is None:
            self.registerProducer(Flow(), True)
        flow = self.producer
        try:
            async with asyncio.timeout(MAX_STALL_S):
                await flow.is_open.wait()
        except TimeoutError:
            self.transport.abortConnection()
            await flow.is_open.wait()

    def finish(self) -> None:
        if self.producer is not None:
            self.unregisterProducer()
        super().finish()

    def handle_exception(self, exception: BaseException) -> None:
        """Django answers a view's error itself, so this is a download's. It must not look complete."""
        self.transport.abortConnection()

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        super().gotLength(length)
        self._refuse_above_the_limit(length or 0)

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        super().handleContentChunk(data)
        self._refuse_above_the_limit(self.content.tell())

    def _refuse_above_the_limit(self, size: int) -> None:
        if size > MOST_BODY_BYTES and not self.transport.disconnecting:
            head = b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Type: text/plain\r\n\r\n"
            self.transport.write(
                head + b"That is too large: at most %d MB can be sent.\n" % (MOST_BODY_BYTES >> 20)
            )
            self.transport.loseConnection()


class ListeningServer(Server):  # type: ignore[misc]
    def __init__(
        self, application: Any, listener: socket.socket, job: Callable[[], Coroutine[Any, Any, None]]
    ) -> None:
        super().__init__(
            application,
            endpoints=["bound"],
            ready_callable=self._adopt,
            verbosity=0,
            websocket_connect_timeout=MAX_HANDSHAKE_S,
            websocket_handshake_timeout=MAX_HANDSHAKE_S,
        )
        # Daphne insists on an endpoint, but Twisted has no way to spell a bound socket as one.
        self.endpoints: list[str] = []
        self._listener = listener
        self._job = job

    def run(self) -> None:
        # Daphne gives the choice of all that Twisted logs, or nothing.
        only_errors: Any = LogLevelFilterPredicate(LogLevel.error)
        to_logging: Any = STDLibLogObserver()
        observer: Any = FilteringLogObserver(to_logging, [only_errors])
        globalLogPublisher.addObserver(observer)
        super().run()
        twisted_loop.run_until_complete(pages.finish_requests())

    def _adopt(self) -> None:
        build = self.http_factory.buildProtocol

        def build_bounded(address: Any) -> Any:
            protocol = build(address)
            protocol.requestFactory = BoundedRequest
            return protocol

        self.http_factory.buildProtocol = build_bounded
        self.http_factory.log = lambda request: None  # Twisted would format a line that nothing reads.
        self.ws_factory.protocol = BoundedSocket
        LoopingCall(lambda: load.note_sockets(len(reactor.getReaders()))).start(0.25)
        self._listener.setblocking(False)
        # Accepted sockets inherit this. Without it an answer can wait 40 ms for an acknowledgement.
        self._listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        reactor.adoptStreamPort(self._listener.fileno(), self._listener.family, self.http_factory)
        self._listener.close()
        garbage.collect_in_short_steps()
        # So that a timer's thread holds up the sockets for a millisecond at a time, not five.
        sys.setswitchinterval(0.001)
        # Daphne has no lifespan events.
        task: asyncio.Task[None] = twisted_loop.create_task(self._job())

        def end_the_job() -> "Deferred[Any]":
            task.cancel()
            return Deferred.fromFuture(asyncio.gather(task, return_exceptions=True))

        reactor.addSystemEventTrigger("before", "shutdown", end_the_job)

    def kill_all_applications(self) -> Any:
        """Daphne's own fails on an idle connection, which has none, and then leaves the others running."""
        (ended := twisted_loop.create_future()).set_result(None)
        for connection in self.connections.values():
            connection.setdefault("application_instance", ended)
        return super().kill_all_applications()

    async def handle_reply(self, protocol: Any, message: Any) -> None:
        if message.get("more_body"):
            await protocol.wait_for_the_reader()
        # A browser may close its socket just as news is on its way. The consumer hears of that next.
        with suppress(Disconnected):
            await super().handle_reply(protocol, message)
