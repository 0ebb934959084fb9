"""A gateway in front of anvil that misbehaves as hosted nodes do."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import requests


class Gateway(ThreadingHTTPServer):
    """`answer(method, params)` gives an HTTP status, a JSON-RPC answer, or None for the node's own."""

    def __init__(self, chain):
        super().__init__(("127.0.0.1", 0), Handler)
        self.node_url, self.url = f"http://{chain.host}", f"http://127.0.0.1:{self.server_port}"
        self.answer = behave
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def ask_node(self, method, params):
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        return requests.post(self.node_url, json=request, timeout=30).json()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        call = request["method"], request["params"]
        answer = self.server.answer(*call) or self.server.ask_node(*call)
        if isinstance(answer, int):
            self.send_error(answer)
            return
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(answer | {"jsonrpc": "2.0", "id": request["id"]}).encode())

    def log_message(self, *arguments):
        pass


def behave(method, params):
    return None


def error(code, message):
    return {"error": {"code": code, "message": message}}
