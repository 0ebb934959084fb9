"""A guest without a browser, for tests that talk to a real server."""

import json

import httpx
from websockets.sync.client import connect

from tests.game.playing import unpack


class Guest:
    def __init__(self, site):
        self.http = httpx.Client(base_url=site.url, trust_env=False, timeout=30)
        self.http.get("/").raise_for_status()
        answer = self.http.post("/solo/", data={"csrfmiddlewaretoken": self.http.cookies["csrftoken"]})
        self.page = answer.headers["Location"]

    def connect(self, site, **options):
        address = f"ws://127.0.0.1:{site.port}/ws/solo/{self.page.split('/')[2]}/"
        cookie = {"Cookie": f"sessionid={self.http.cookies['sessionid']}"}
        return connect(address, additional_headers=cookie, proxy=None, **options)


def hear(socket):
    """The next message that is not about waiting; says Ready if the run needs it."""
    while (message := unpack(socket.recv(30))).get("status") == "waiting":
        if message["starts_in_ms"] is None:
            socket.send(json.dumps({"type": "ready", "bytes": "00" * 16}))
    return message


def say(socket, **message):
    socket.send(json.dumps(message))
    return hear(socket)
