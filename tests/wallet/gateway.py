"""A gateway in front of anvil that misbehaves as hosted nodes do. Its errors have their words."""

import json
from collections import Counter
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Lock, Thread

import urllib3

# Their second argument names the block whose state they read.
STATE_METHODS = ("eth_call", "eth_estimateGas", "eth_getBalance", "eth_getCode", "eth_getTransactionCount")
RANGE_ERRORS = {
    400: (-32600, "Under the Free tier plan, you can make eth_getLogs requests with up to a {} block range."),
    413: (-32614, "eth_getLogs is limited to a {} range"),
}


@dataclass(frozen=True)
class Quirks:
    log_blocks: int | None = None  # in one request
    log_status: int = 400  # Alchemy's refusal; QuickNode's is 413
    lag_blocks: int = 0  # of one node behind the balancer
    lag_every: int = 3  # that node gets one in so many of the requests for each method
    splits_batches: bool = False  # the balancer gives each call of a batch to a node of its own
    refuses_batches: bool = False
    oldest_block: int = 0  # those before it are pruned
    states: int | None = None  # how many are kept
    early_receipts: int = 0  # for so many requests after a receipt, the state lacks its block
    has_pending: bool = True
    safe_depth: int = 0
    finalized_depth: int = 0
    chain_id: int | None = None
    extra_gas: int = 0  # in each estimate, as Arbitrum's fee for its parent chain is


class Gateway(ThreadingHTTPServer):
    """`answer(method, params)` gives an HTTP status, a JSON-RPC answer, or None for what `quirks` make it."""

    def __init__(self, chain):
        super().__init__(("127.0.0.1", 0), Handler)
        self.node_url, self.url = f"http://{chain.host}", f"http://127.0.0.1:{self.server_port}"
        self._node, self._lock = urllib3.PoolManager(maxsize=8), Lock()
        self.reset()
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def reset(self, **quirks):
        self.answer, self.quirks = behave, Quirks(**quirks)
        self.calls, self.refusals = Counter(), Counter()  # by method; by cause
        self._turns, self._unseen_for = Counter(), 0

    def ask_node(self, method, params):
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        return self._node.request("POST", self.node_url, json=request, timeout=60).json()

    def serve(self, message):
        """The HTTP status, and the body or None."""
        is_batch = isinstance(message, list)
        if is_batch and self.quirks.refuses_batches:
            return 200, error(-32600, "batch requests are not supported") | {"jsonrpc": "2.0", "id": None}
        calls, status, answers = message if is_batch else [message], 200, []
        behind = None if self.quirks.splits_batches else self._blocks_behind(calls[-1]["method"])
        for call in calls:
            method, params = call["method"], call.get("params") or []
            with self._lock:
                self.calls[method] += 1
            answer = self.answer(method, params) or self._answer(
                method, params, self._blocks_behind(method) if behind is None else behind
            )
            if isinstance(answer, int):
                return answer, None
            status = answer.pop("status", status)
            answers.append(answer | {"jsonrpc": "2.0", "id": call["id"]})
        return status, answers if is_batch else answers[0]

    def _blocks_behind(self, method):
        """Of the node that gets this request."""
        with self._lock:
            self._turns[method] += 1
            is_unseen, self._unseen_for = self._unseen_for > 0, max(0, self._unseen_for - 1)
            lags = self._turns[method] % self.quirks.lag_every == 0
            return max(self.quirks.lag_blocks * lags, is_unseen)

    def _answer(self, method, params, behind):
        if "pending" in params and not self.quirks.has_pending:
            missing = self._refuse("pending", -32000, "pending state is not available")
            return {"result": None} if method == "eth_getBlockByNumber" else missing
        if method == "eth_chainId" and self.quirks.chain_id:
            return {"result": hex(self.quirks.chain_id)}
        if method == "eth_blockNumber":
            return {"result": hex(self._head(behind))}
        if method == "eth_getLogs":
            return self._logs(params[0], behind)
        if method == "eth_getBlockByNumber":
            return self._block(*params, behind)
        if method in STATE_METHODS:
            return self._state(method, params, behind)
        answer = self.ask_node(method, params)
        if method == "eth_getTransactionReceipt" and answer.get("result"):
            self._unseen_for = self.quirks.early_receipts
        return answer

    def _head(self, behind):
        return max(self.quirks.oldest_block, int(self.ask_node("eth_blockNumber", [])["result"], 16) - behind)

    def _number(self, tag, head):
        depths = {
            "latest": 0,
            "pending": 0,
            "safe": self.quirks.safe_depth,
            "finalized": self.quirks.finalized_depth,
        }
        return max(self.quirks.oldest_block, head - depths[tag]) if tag in depths else int(tag, 16)

    def _logs(self, wanted, behind):
        first, last = int(wanted["fromBlock"], 16), int(wanted["toBlock"], 16)
        if (allowed := self.quirks.log_blocks) and last - first >= allowed:
            code, message = RANGE_ERRORS[self.quirks.log_status]
            return self._refuse("range", code, message.format(allowed)) | {"status": self.quirks.log_status}
        if first < self.quirks.oldest_block:
            return self._refuse("history", 4444, "pruned history unavailable")
        # A node that lags gives what it has, and no error.
        if first > (last := min(last, self._head(behind))):
            return {"result": []}
        return self.ask_node("eth_getLogs", [wanted | {"toBlock": hex(last)}])

    def _block(self, tag, is_full, behind):
        if tag == "pending" and not behind:
            return self.ask_node("eth_getBlockByNumber", [tag, is_full])
        number = self._number(tag, head := self._head(behind))
        if number < self.quirks.oldest_block:
            return self._refuse("history", 4444, "pruned history unavailable")
        return (
            {"result": None}
            if number > head
            else self.ask_node("eth_getBlockByNumber", [hex(number), is_full])
        )

    def _state(self, method, params, behind):
        tag = params[1] if len(params) > 1 else "latest"
        if behind or tag not in ("latest", "pending"):
            number = self._number(tag, head := self._head(behind))
            if number > head:
                return self._refuse("lag", -32000, "header not found")
            if self.quirks.states and head - number >= self.quirks.states:
                return self._refuse("state", -32000, "missing trie node")
            params = [params[0], hex(number)]
        answer = self.ask_node(method, params)
        if method == "eth_estimateGas" and "result" in answer:
            return {"result": hex(int(answer["result"], 16) + self.quirks.extra_gas)}
        return answer

    def _refuse(self, cause, code, message):
        self.refusals[cause] += 1
        return error(code, message)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        status, answer = self.server.serve(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        body = b"" if answer is None else json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


def behave(method, params):
    return None


def error(code, message):
    return {"error": {"code": code, "message": message}}
