"""JSON-RPC 2.0 over HTTP. Requests run one at a time on the event loop, so nothing needs a lock."""

import asyncio
import json
import logging
import socket
from collections.abc import Callable
from functools import cache

from aiohttp import web
from pydantic import ValidationError, validate_call
from pydantic_core import from_json

from wallet.practice.node import wire
from wallet.practice.node.methods import Methods
from wallet.practice.node.store import Store
from wallet.practice.node.wire import RpcError

MAX_REQUEST_BYTES = 1024 * 1024
MAX_BATCH_REQUESTS = 1000
MAX_BATCH_RESPONSE_BYTES = 25_000_000
CORS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Methods": "POST, OPTIONS",
    "Access-Control-Allow-Headers": "*",
    "Access-Control-Max-Age": "600",
}

logger = logging.getLogger(__name__)


class Dispatcher:
    def __init__(self, store: Store, methods: Methods) -> None:
        self.store = store
        self.methods = methods

    async def answer(self, body: bytes) -> str:
        try:
            # Unlike the standard parser, this one refuses deep nesting without recursing into it.
            message = from_json(body, allow_inf_nan=False)
        except ValueError:
            return _failure(None, RpcError("parse error", wire.PARSE_ERROR))
        if not isinstance(message, list):
            return self._answer_one(message)
        if not 0 < len(message) <= MAX_BATCH_REQUESTS:
            refusal = RpcError(f"a batch holds 1 to {MAX_BATCH_REQUESTS} requests", wire.INVALID_REQUEST)
            return _failure(None, refusal)
        answers, size = [], 0
        for request in message:
            if answer := self._answer_one(request, has_room=size <= MAX_BATCH_RESPONSE_BYTES):
                answers.append(answer)
                size += len(answer)
            # A long batch must not hold up other clients.
            await asyncio.sleep(0)
        return f"[{','.join(answers)}]" if answers else ""

    def _answer_one(self, request: object, *, has_room: bool = True) -> str:
        if not isinstance(request, dict) or not isinstance(request.get("id"), str | int | float | None):
            return _failure(None, RpcError("invalid request", wire.INVALID_REQUEST))
        request_id, method = request.get("id"), request.get("method")
        if not isinstance(method, str):
            return _failure(request_id, RpcError("invalid request", wire.INVALID_REQUEST))
        try:
            if not has_room:
                raise RpcError("response too large", wire.LIMIT_EXCEEDED)
            result = self._call(method, request.get("params"))
            answer = json.dumps({"jsonrpc": "2.0", "id": request_id, "result": result})
        except RpcError as error:
            answer = _failure(request_id, error)
        except Exception:
            logger.exception("%s failed", method)
            answer = _failure(request_id, RpcError("internal error", wire.INTERNAL_ERROR))
        return answer if "id" in request else ""

    def _call(self, method: str, params: object) -> object:
        if method not in self.methods:
            raise RpcError(f"the method {method[:64]} does not exist/is not available", wire.UNKNOWN_METHOD)
        if not isinstance(params, list | None):
            raise RpcError("non-array args", wire.INVALID_PARAMS)
        try:
            # The commit comes before the answer, so whatever a client is told is on disk.
            with self.store.transaction():
                return _validating(self.methods[method])(*params or [])
        except ValidationError as error:
            first = error.errors()[0]
            raise RpcError(
                f"invalid argument {first['loc'][0]}: {first['msg']}", wire.INVALID_PARAMS
            ) from error


@cache
def _validating(method: Callable[..., object]) -> Callable[..., object]:
    return validate_call(method)


def _failure(request_id: object, error: RpcError) -> str:
    return json.dumps({"jsonrpc": "2.0", "id": request_id, "error": error.body})


def serve(listener: socket.socket, dispatcher: Dispatcher) -> None:
    async def post(request: web.Request) -> web.Response:
        try:
            text = await dispatcher.answer(await request.read())
        except web.HTTPRequestEntityTooLarge:
            text = _failure(None, RpcError("request too large", wire.INVALID_REQUEST))
        return web.Response(text=text, content_type="application/json", headers=CORS)

    async def preflight(request: web.Request) -> web.Response:
        return web.Response(status=204, headers=CORS)

    app = web.Application(client_max_size=MAX_REQUEST_BYTES)
    app.add_routes([web.post("/", post), web.options("/", preflight)])
    web.run_app(app, sock=listener, backlog=1024, access_log=None, print=None, handle_signals=False)
