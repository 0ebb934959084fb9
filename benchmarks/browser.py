"""A browser without a screen. It asks the server for all that live.js would, and as often."""

import asyncio
import json
import re
import time
from collections import Counter
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from functools import lru_cache
from html import unescape
from random import Random
from typing import Any
from urllib.parse import urlencode, urljoin

from aiohttp import ClientError, ClientSession, DummyCookieJar, TCPConnector
from websockets import ConnectionClosed, InvalidHandshake
from websockets.asyncio.client import ClientConnection

from benchmarks.crowd import open_socket

# As in live.js.
GATHER_S, GAP_S, MAX_BACKOFF_S, PING_S = 0.06, 0.7, 20, 20
TOKEN = "a" * 32
FILES_OF_A_PAGE = re.compile(r'(?:src|href|data-module)="(/static/[^"#]+|/pictures/[^"]+\.webp)')
FILES_OF_A_FILE = re.compile(r'(?:from |^import |url\()"(\.[^"]+)"', re.MULTILINE)
TOASTS = re.compile(r'class="toast" data-page="([^"]+)"')

Part = dict[str, str]  # its id and its data-* attributes


class Busy(Exception):
    """The site refused a request."""


@dataclass
class Network:
    """What all browsers of a benchmark share."""

    port: int
    counts: Counter[str] = field(default_factory=Counter)
    chance: Random = field(default_factory=lambda: Random(1))
    tasks: asyncio.TaskGroup = field(default_factory=asyncio.TaskGroup)
    waits_s: list[float] = field(default_factory=list)  # for pages and their parts
    # Each file's own files, so that a first visit need not read them again.
    imports: dict[str, list[str]] = field(default_factory=dict)
    # The latest shared parts by their numbers, so that a crowd reads each once.
    renderings: dict[int, tuple[list[str], str]] = field(default_factory=dict)


@lru_cache(64)
def parts_in(html: str) -> dict[str, Part]:
    tags = re.findall(r'<[^<>]* (?:data-live|id="live")[^<>]*>', html)
    found = [
        {name: unescape(value) for name, value in re.findall(r' (?:data-)?([\w-]+)(?:="([^"]*)")?', tag)}
        for tag in tags
    ]
    return {part["id"]: part for part in found if "id" in part and ("live" in part or part["id"] == "live")}


class Browser:
    def __init__(self, network: Network, session: str = "", *, is_new: bool = True) -> None:
        self.network, self.session = network, session
        self.http = ClientSession(
            f"http://127.0.0.1:{network.port}",
            cookie_jar=DummyCookieJar(),
            connector=TCPConnector(limit=6, keepalive_timeout=60),
            headers={"Cookie": f"sessionid={session}; csrftoken={TOKEN}"} if session else {},
        )
        self.cached: set[str] | None = set() if is_new else None  # None if it has every file
        self.path = self.html = self.shared = ""
        self.heard: list[dict[str, Any]] = []  # since this stage of the page began
        self.calls: list[str] = []  # the pages that its toasts have led to
        self.changed = asyncio.Event()
        self._parts: dict[str, Part] = {}
        self._marker: Part = {}
        self._socket: ClientConnection | None = None
        self._listened: set[str] = set()
        self._running: dict[str, asyncio.Task[None]] = {}
        self._stale: set[str] = set()
        self.is_resting = False

    async def open(self, path: str, form: dict[str, Any] | None = None) -> None:
        """Load a page, or send a form."""
        self._stop(*self._running)
        self._listened = set()
        await self._enter(*await self.request(path, form))

    def move_on(self, spread_s: float = 0) -> None:
        async def swap() -> None:
            await self.send({"type": "follow", "topics": []})
            await asyncio.sleep(spread_s * self.network.chance.random())
            while True:
                try:
                    return await self._enter(*await self.request(self.path))
                except Busy:
                    await asyncio.sleep(GAP_S * (1 + self.network.chance.random()))

        if "swap" not in self._running:
            self._stop("refresh")
            self._start("swap", swap())

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self.changed.clear()
            await self.changed.wait()

    async def send(self, message: dict[str, Any]) -> None:
        if self._socket:
            await self._socket.send(json.dumps(message))

    def field(self, name: str) -> str:
        return str(re.findall(rf'name="{name}" value="([^"]*)"', self.html)[0])

    async def close(self) -> None:
        self._stop(*self._running)
        await self.http.close()

    async def request(self, path: str, form: dict[str, Any] | None = None, live: str = "") -> tuple[str, str]:
        """The address and the text of the answer."""
        counts, data = self.network.counts, form and form | {"csrfmiddlewaretoken": TOKEN}
        is_file, began = path.startswith(("/static/", "/pictures/")), time.monotonic()
        try:
            async with self.http.request(
                "POST" if form else "GET", path, data=data, headers={"X-Live": live} if live else {}
            ) as answer:
                text = await answer.text(errors="replace")
        except ClientError as error:
            counts["failed"] += 1
            raise Busy from error
        counts["files" if is_file else "requests"] += 1 + len(answer.history)
        self.network.waits_s += [] if is_file else [time.monotonic() - began]
        if answer.status == 503:
            counts["503"] += 1
            raise Busy
        assert answer.status < 404 or answer.status == 429, f"{path}: {answer.status}"
        self.calls += TOASTS.findall(text)
        self.changed.set()
        return answer.url.raw_path_qs, text

    def _start(self, name: str, work: Coroutine[Any, Any, None]) -> None:
        self._running[name] = task = self.network.tasks.create_task(work)
        task.add_done_callback(lambda _: self._running.get(name) is task and self._running.pop(name))

    def _stop(self, *names: str) -> None:
        for name in names:
            if task := self._running.pop(name, None):
                task.cancel()

    async def _fetch_files(self, paths: list[str]) -> None:
        async def fetch(path: str) -> None:
            text = (await self.request(path))[1]
            if path not in (imports := self.network.imports):
                imports[path] = [urljoin(path, each) for each in FILES_OF_A_FILE.findall(text)]
            await self._fetch_files(imports[path])

        if self.cached is not None:
            missing = set(paths) - self.cached
            self.cached |= missing
            await asyncio.gather(*map(fetch, missing), return_exceptions=True)

    async def _enter(self, path: str, html: str) -> None:
        await self._fetch_files(FILES_OF_A_PAGE.findall(html) if self.cached is not None else [])
        self._running.pop("swap", None)
        self.path, self.html, self.shared, self.heard, self.is_resting = path, html, html, [], False
        self._parts = dict(parts_in(html))
        self._marker = dict(self._parts.pop("live"))
        self._stale.clear()
        topics = self._topics(shared=False) | set(re.findall(r'data-listen="([^"]*)"', html))
        if self._listened and topics <= self._listened:
            await self._follow()
        elif self._parts:
            self._stop("socket")
            self._listened = topics | ({"stakes"} if 'name="swappable"' in html else set())
            self._start("socket", self._listen())
        self.changed.set()

    def _topics(self, *, shared: bool) -> set[str]:
        return {
            each
            for part in self._parts.values()
            if ("shared" in part) == shared
            for each in part["live"].split()
        }

    async def _follow(self) -> None:
        if topics := self._topics(shared=True):
            seen = {"number": int(self._marker["number"]), "since": int(self._marker["shared-since"])}
            await self.send({"type": "follow", "topics": list(topics), **seen})

    async def _listen(self) -> None:
        named = [("topic", each) for each in self._listened - {"me"}]
        query = urlencode([*named, ("since", self._marker["since"]), ("page", self._marker["page"])])
        while True:
            try:
                socket = await open_socket(self.network.port, f"/ws/live/?{query}", self.session)
            except (InvalidHandshake, OSError):
                self.network.counts["failed"] += 1
                await asyncio.sleep(1)
                continue
            self.network.counts["sockets"] += 1
            try:
                self._socket = socket
                while True:
                    try:
                        async with asyncio.timeout(PING_S):
                            text = await socket.recv()
                    except TimeoutError:
                        await self.send({"type": "ping"})
                    else:
                        await self._hear(json.loads(text))
            except ConnectionClosed:
                self.network.counts["failed"] += 1
            finally:
                self._socket = None if self._socket is socket else self._socket
                socket.transport.close()
            await asyncio.sleep(1)

    async def _hear(self, message: dict[str, Any]) -> None:
        if "standings" in message or message["type"] == "pong":
            return
        self.heard.append(message | {"pieces": None})
        if message["type"] == "listening":
            await self._follow()
        elif message["type"] == "parts" and "swap" not in self._running:
            self._hear_parts(message)
        topics, call = message.get("missed", [message.get("topic")]), message.get("call") or {}
        self.calls += [call["page"]] if call else []
        if call.get("page") == self.path and call["starts_at"]:
            if 'id="board"' not in self.html:
                self.move_on()
        else:
            self._refresh(lambda part: set(topics) & set(part["live"].split()))
        self.changed.set()

    def _hear_parts(self, message: dict[str, Any]) -> None:
        renderings, number = self.network.renderings, message["number"]
        if number not in renderings:
            old = [] if message["after"] is None else renderings[message["after"]][0]
            edits = message["pieces"]
            pieces = [
                each for edit in edits for each in ([edit] if isinstance(edit, str) else old[slice(*edit)])
            ]
            renderings[number] = pieces, "".join(pieces)
        self.shared, self._marker["number"], self._marker["shared-since"] = renderings[number][1], number, "0"
        shared = [name for name, part in self._parts.items() if "shared" in part]
        self._apply(self.shared, shared, message["spread_ms"] / 1000)

    def _apply(self, html: str, names: list[str], spread_s: float = 0) -> None:
        fresh = parts_in(html)
        for name in names:
            old, new = self._parts[name], fresh.get(name, {})
            if "stage" in old and old["stage"] != new.get("stage"):
                return self.move_on(spread_s)
            if new and old.get("phase") != new.get("phase"):
                self._parts[name] = new
                delay_s = spread_s * self.network.chance.random()
                asyncio.get_running_loop().call_later(
                    delay_s, self._refresh, lambda part: "source" not in part
                )
        return None

    def _refresh(self, is_stale: Callable[[Part], object]) -> None:
        self._stale |= {name for name, part in self._parts.items() if "shared" not in part and is_stale(part)}
        if self._stale and not (
            self.is_resting or self.http.closed or self._running.keys() & {"refresh", "swap"}
        ):
            self._start("refresh", self._catch_up())

    async def _catch_up(self) -> None:
        failures = 0
        while self._stale and not self.is_resting:
            await asyncio.sleep(GATHER_S)
            wanted, self._stale = [self._parts[name] for name in self._stale], set()
            marker = self._marker
            is_whole, by_source = any("source" not in part for part in wanted), dict[str, list[str]]()
            for part in wanted:
                source = "" if is_whole and "me" in part["live"].split() else part.get("source", "")
                by_source.setdefault(source, []).append(part["id"])
            try:
                for source, names in by_source.items():
                    query = urlencode([("page", self.path), *(("part", name) for name in names)])
                    html = (await self.request(f"{source}?{query}" if source else self.path, live="own"))[1]
                    if marker is self._marker:  # The page may have moved on meanwhile.
                        self._apply(html, names)
                failures = 0
                await asyncio.sleep(GAP_S)
            except Busy:
                failures += 1
                self._stale |= {part["id"] for part in wanted}
                await asyncio.sleep(
                    min(MAX_BACKOFF_S, GAP_S * 2**failures) * (1 + self.network.chance.random()) / 2
                )
