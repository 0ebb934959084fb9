"""A loopback server that behaves as Unsplash's API description says."""

import json
import random
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from urllib.parse import parse_qs, urlsplit

KEY = "right-key"


class MockUnsplash(HTTPServer):
    def __init__(self, photos=600):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.photos = [self.photo(number) for number in range(photos)]
        self.remaining = 5000
        self.over_limit_status = 403
        self.downloads_count = True
        self.requests = []
        self.downloads = []
        self.faults = {}
        self.random = random.Random(1)

    def __enter__(self):
        Thread(target=self.serve_forever, args=[0.005], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def photo(self, number):
        return {
            "id": f"p{number}",
            "description": f"Holiday {number}",
            "alt_description": f"a boat on lake {number}",
            "urls": {"raw": f"https://images.unsplash.com/photo-{number}?ixid=ix{number}&ixlib=rb-4.0.3"},
            "links": {
                "html": f"https://unsplash.com/photos/p{number}",
                "download_location": f"{self.url}/photos/p{number}/download?ixid=ix{number}",
            },
            "user": {"name": "Zoë Ash", "username": "zoe", "links": {"html": "https://unsplash.com/@zoe"}},
        }

    def answer(self, address, headers):
        self.requests.append(address)
        url = urlsplit(address)
        if (headers["Authorization"], headers["Accept-Version"]) != (f"Client-ID {KEY}", "v1"):
            return 401, json.dumps({"errors": ["OAuth error: The access token is invalid"]})
        if url.path in self.faults:
            return self.faults[url.path]
        is_download = url.path.endswith("/download")
        if self.downloads_count or not is_download:
            if not self.remaining:
                return self.over_limit_status, "Rate Limit Exceeded"
            self.remaining -= 1
        if is_download:
            self.downloads.append(url.path.split("/")[2])
            return 200, json.dumps({"url": "https://images.unsplash.com/photo"})
        count = int(parse_qs(url.query)["count"][0])
        if url.path != "/photos/random" or count > 30:
            return 400, json.dumps({"errors": ["Bad request"]})
        return 200, json.dumps(self.random.choices(self.photos, k=count))


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        status, body = self.server.answer(self.path, self.headers)
        self.send_response(status)
        self.send_header("X-Ratelimit-Remaining", str(self.server.remaining))
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *arguments):
        pass
