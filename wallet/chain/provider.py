"""Makes a hosted node answer as a plain one does."""

import re
import time
from collections.abc import Iterator
from typing import Any

from requests import HTTPError
from web3 import HTTPProvider
from web3.types import RPCEndpoint, RPCResponse

# Behind a balancer, each try may reach another node.
PAUSES_S = (0, 0, 0.2, 1)
TRIES = len(PAUSES_S)
# Providers send some JSON-RPC errors with these, and not with 200.
REFUSING_STATUSES = (400, 413)
# How the clients say that they have not got as far as the block that was named.
LAG = re.compile(
    r"header not found|no header found|unknown block|block not found|beyond.* head|BlockOutOfRange",
    re.IGNORECASE,
)


class Provider(HTTPProvider):
    def __init__(self, url: str, timeout_s: float) -> None:
        super().__init__(url, {"timeout": timeout_s}, exception_retry_configuration=None)
        # Otherwise a stranger's contract could make this process fetch any address.
        self.global_ccip_read_enabled = False
        self._takes_batches: bool | None = None

    def make_request(self, method: RPCEndpoint, params: Any) -> RPCResponse:
        """Asks again if the node lags, and for the latest state if it has no pending one."""
        for _ in _tries():
            answer = self._ask(method, params)
            if "pending" in params and answer.get("result") is None and "revert" not in str(answer):
                params = ["latest" if each == "pending" else each for each in params]
            elif not _lacks_block(method, answer):
                break
        return answer

    def request_logs(self, wanted: dict[str, Any], first: int, last: int) -> RPCResponse:
        """The logs of these blocks, from a node that has them all.

        A node that lags gives the logs that it has, and no error. So its newest block is asked for in the
        same HTTP request, which most balancers pass to one node.
        """
        logs = RPCEndpoint("eth_getLogs"), [wanted | {"fromBlock": hex(first), "toBlock": hex(last)}]
        if self._takes_batches is False:
            return self.make_request(*logs)
        for _ in _tries():
            match self._ask_together((RPCEndpoint("eth_blockNumber"), []), logs):
                case [{"result": str(head)}, answer]:
                    self._takes_batches = True
                    if int(head, 16) >= last:
                        return answer
                case [*_, {"error": _} as answer] if self._takes_batches:
                    return answer
                case _ if self._takes_batches:
                    return _refusal("The node refuses these logs.")
                case _:
                    return self._request_logs_alone(*logs)
        return _refusal(f"block not found: {last}")

    def _request_logs_alone(self, method: RPCEndpoint, params: Any) -> RPCResponse:
        """The node refused either the range or the batch. An answer to this shows that it was the batch."""
        answer = self.make_request(method, params)
        if "error" not in answer:
            probe = self._ask_together(*[(RPCEndpoint("eth_blockNumber"), [])] * 2)
            self._takes_batches = len(probe) == 2 and all("result" in each for each in probe)
        return answer

    def _ask(self, method: RPCEndpoint, params: Any) -> RPCResponse:
        try:
            return super().make_request(method, params)
        except HTTPError as error:
            return _refusal_in(error)

    def _ask_together(self, *requests: tuple[RPCEndpoint, Any]) -> list[RPCResponse]:
        try:
            answers = self.make_batch_request(list(requests))
        except HTTPError as error:
            is_forbidden = error.response is not None and error.response.status_code in (403, 405)
            if is_forbidden and not self._takes_batches:
                return []
            return [_refusal_in(error)]
        return answers if isinstance(answers, list) else [answers]


def _tries() -> Iterator[None]:
    for pause_s in PAUSES_S:
        if pause_s:  # Even a sleep of no time gives the core away.
            time.sleep(pause_s)
        yield


def _lacks_block(method: str, answer: RPCResponse) -> bool:
    if "error" in answer:
        return bool(LAG.search(str(answer["error"])))
    return method == "eth_getBlockByNumber" and answer.get("result") is None


def _refusal_in(error: HTTPError) -> RPCResponse:
    """Raises the error again if its status is no refusal of the request itself."""
    if error.response is None or error.response.status_code not in REFUSING_STATUSES:
        raise error
    try:
        body = error.response.json()
        details = (body[-1] if isinstance(body, list) else body)["error"]
        return _refusal(str(details["message"]), code=int(details["code"]), data=details.get("data"))
    except (ValueError, LookupError, TypeError):
        return _refusal(f"HTTP {error.response.status_code}")


def _refusal(message: str, *, code: int = -32000, data: Any = None) -> RPCResponse:
    details: Any = {"code": code, "message": message} | ({} if data is None else {"data": data})
    return {"jsonrpc": "2.0", "id": 0, "error": details}
