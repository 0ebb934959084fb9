"""The least of an OpenID Connect provider, on loopback."""

import json
from contextlib import contextmanager
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlencode, urlsplit

PEOPLE = ("puffin", "walrus")


class Provider(BaseHTTPRequestHandler):
    """A person's name serves as their code, their token and their subject."""

    def do_GET(self):
        url = urlsplit(self.path)
        if url.path == "/authorize":
            self.ask_for_consent(dict(parse_qsl(url.query)))
        elif url.path.startswith("/down"):
            self.send_error(503)
        elif url.path == "/userinfo":
            person = self.headers["Authorization"].removeprefix("Bearer ")
            self.answer(json.dumps({"sub": person, "email": f"{person}@example.com", "email_verified": True}))
        else:
            origin = f"http://127.0.0.1:{self.server.server_port}"
            paths = {"authorization": "authorize", "token": "token", "userinfo": "userinfo"}
            self.answer(json.dumps({f"{name}_endpoint": f"{origin}/{path}" for name, path in paths.items()}))

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        self.answer(json.dumps({"access_token": form["code"], "token_type": "Bearer"}))

    def ask_for_consent(self, query):
        choices = {person: {"code": person} for person in PEOPLE} | {"Deny": {"error": "access_denied"}}
        links = {
            label: f"{query['redirect_uri']}?{urlencode(outcome | {'state': query['state']})}"
            for label, outcome in choices.items()
        }
        self.answer(
            " ".join(f'<a href="{escape(to)}">{label}</a>' for label, to in links.items()), "text/html"
        )

    def answer(self, text, content_type="application/json"):
        self.send_response(200)
        self.send_header("Content-Type", content_type)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *message):
        pass


@contextmanager
def identity_provider():
    """Yields the value of FIF_SOCIAL_LOGIN for Burrow, which works, and Cave, which is down."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Provider) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        apps = [
            {"provider_id": name.lower(), "name": name, "client_id": name, "secret": "shared"}
            | {"settings": {"server_url": f"http://127.0.0.1:{server.server_port}{path}"}}
            for name, path in [("Burrow", ""), ("Cave", "/down")]
        ]
        try:
            yield json.dumps({"openid_connect": apps})
        finally:
            server.shutdown()
