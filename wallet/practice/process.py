"""Runs the practice chain's node as a child process, and keeps it running."""

import fcntl
import http.client
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

CHAIN_ID = 0x464946
HOST = "127.0.0.1"
START_TIMEOUT_S = 60
WATCH_INTERVAL_S = 0.2
IMPORT_ROOT = Path(__file__).resolve().parents[2]


class NodeFailed(Exception):
    """The node could not start. The message is one line for the person who runs the site."""


def running_url(folder: Path) -> str | None:
    """The address that this folder's node last announced. It may have stopped since."""
    try:
        return (folder / "url").read_text().strip() or None
    except FileNotFoundError:
        return None


class PracticeNode:
    """Serves the chain in `folder`, or stands by while another process does.

    The lock and the listening socket are opened here and shared with the child. So requests
    queue while a dead child is replaced, and the folder is free only once both have let go.
    """

    def __init__(
        self, folder: Path, *, funded: Sequence[str], port: int | None = None, controllable: bool = False
    ) -> None:
        self.folder = folder.resolve()
        self._port = port
        self._arguments = [*(["--controllable"] if controllable else []), "--funded", *funded]
        self._held = ExitStack()
        self._descriptors: tuple[int, int] | None = None
        self._child: subprocess.Popen[bytes] | None = None
        self._watcher: threading.Thread | None = None
        self._stopping = threading.Event()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    @property
    def url(self) -> str:
        if url := running_url(self.folder):
            return url
        raise NodeFailed("The practice chain has not been started.")

    @property
    def pid(self) -> int | None:
        """The child's id; None when stopped, or while another process serves the folder."""
        child = self._child
        return child.pid if child else None

    def start(self) -> str:
        """Return the node's URL once it answers."""
        if self._watcher:
            return self.url
        try:
            self._wait_until_served()
        except BaseException as error:
            self.stop()
            if isinstance(error, OSError):
                raise NodeFailed(f"The practice chain could not start: {error}") from error
            raise
        self._stopping.clear()
        self._watcher = threading.Thread(target=self._watch, name="practice-chain", daemon=True)
        self._watcher.start()
        return self.url

    def stop(self) -> None:
        self._stopping.set()
        if self._watcher:
            self._watcher.join()
        self._end_child()
        self._held.close()
        self._watcher = self._descriptors = None

    def _wait_until_served(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        give_up = time.monotonic() + START_TIMEOUT_S
        while time.monotonic() < give_up:
            if not self._child:
                self._serve_if_free(self._port)
            elif self._child.poll() is not None:
                lines = (self.folder / "node.log").read_text(errors="replace").strip().splitlines()
                status = self._child.returncode
                reason = lines[-1] if lines and status > 0 else f"exit status {status}"
                raise NodeFailed(f"The practice chain in {self.folder} could not start: {reason}")
            if (url := running_url(self.folder)) and _answers(url):
                return
            time.sleep(0.02)
        raise NodeFailed(f"The practice chain in {self.folder} did not answer within {START_TIMEOUT_S} s.")

    def _watch(self) -> None:
        while not self._stopping.wait(WATCH_INTERVAL_S):
            if not self._child or self._child.poll() is not None:
                # A full disk or a lack of memory may pass, so the next round tries again.
                with suppress(OSError, NodeFailed):
                    self._serve_if_free(port=None)

    def _serve_if_free(self, port: int | None) -> None:
        self._end_child()
        self._descriptors = self._descriptors or self._claim_folder(port)
        if not self._descriptors:
            return
        _lock, listener = self._descriptors
        with (self.folder / "node.log").open("ab") as log:
            self._child = subprocess.Popen(
                [sys.executable, "-m", "wallet.practice.node", self.folder, str(listener), *self._arguments],
                cwd=IMPORT_ROOT,
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                pass_fds=self._descriptors,
                # Ctrl+C must reach only the parent, which may still need the chain while it shuts down.
                start_new_session=True,
            )

    def _claim_folder(self, port: int | None) -> tuple[int, int] | None:
        with ExitStack() as opened:
            lock = opened.enter_context((self.folder / "lock").open("a"))
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return None
            listener = opened.enter_context(self._listen_as_before() if port is None else _listen(port))
            announcement = self.folder / "url.new"
            announcement.write_text(f"http://{HOST}:{listener.getsockname()[1]}\n")
            announcement.replace(self.folder / "url")
            self._held = opened.pop_all()
            return lock.fileno(), listener.fileno()

    def _listen_as_before(self) -> socket.socket:
        if url := running_url(self.folder):
            # A dying node may release its lock a moment before its port.
            for _ in range(10):
                with suppress(NodeFailed, ValueError):
                    return _listen(urlsplit(url).port or 0)
                time.sleep(0.03)
        return _listen(0)

    def _end_child(self) -> None:
        child, self._child = self._child, None
        if child:
            # The node survives a crash at any instant, so it needs no gentler way to stop.
            with child:
                child.kill()


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port), backlog=1024)
    except (OSError, OverflowError) as error:
        raise NodeFailed(f"The practice chain cannot listen on port {port}: {error}") from error


def _answers(url: str) -> bool:
    try:
        with closing(http.client.HTTPConnection(urlsplit(url).netloc, timeout=0.5)) as connection:
            connection.request("POST", "/", b'{"jsonrpc": "2.0", "id": 1, "method": "eth_chainId"}')
            return hex(CHAIN_ID).encode() in connection.getresponse().read()
    except (OSError, http.client.HTTPException):
        return False
