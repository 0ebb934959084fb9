import json
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest
import rlp
from eth_account import Account
from web3 import Web3
from web3.exceptions import ContractCustomError, ContractLogicError, Web3RPCError

from tests.servers import accepts, running
from tests.site import wait_for
from wallet.practice.process import CHAIN_ID, NodeFailed, PracticeNode, running_url

ROOT = Path(__file__).parents[2]
COIN = json.loads((ROOT / "contracts/build/PlayCoin.json").read_text())
ALICE, BOB, CAROL = (Account.from_key(bytes([number]) * 32) for number in (1, 2, 3))
GWEI = 10**9
FAUCET_UNITS = 1000 * 10**6

RETURN_TOP = "5f5260205ff3"
RETURNS_TIME = "42" + RETURN_TOP
RETURNS_GAS = "5a" + RETURN_TOP
RETURNS_PARENT_HASH = "6001430340" + RETURN_TOP
# for (i = 100; i; i--) storage[i] = calldatasize
FILLS_STORAGE = "60645b368155600190038060025700"
# storage[timestamp] = 1, as a balance history does
STORES_BY_TIME = "6001425500"
# require(gasleft() > 1_000_000)
DEMANDS_GAS = "620f42405a11600c575f5ffd5b00"
CALLS_ITSELF = "5f5f5f5f5f305af100"
# revert("no")
REVERTS_WITH_REASON = "6308c379a060e01b5f5260206004526002602452616e6f60f01b60445260645ffd"

HOST_SCRIPT = """
import pathlib, sys, time
from wallet.practice.process import PracticeNode
try:
    with PracticeNode(pathlib.Path(sys.argv[1]), funded=sys.argv[2:]) as node:
        print(node.url, flush=True)
        time.sleep(120)
except KeyboardInterrupt:
    pass
"""


def catching(address):
    """Code that calls the address with one byte, and succeeds whatever comes of it."""
    return f"5f5f60015f5f73{address[2:]}5af100"


def creation(code):
    return f"0x61{len(code) // 2:04x}80600a5f395ff3{code}"


def connect(url):
    w3 = Web3(Web3.HTTPProvider(url, exception_retry_configuration=None))
    w3.middleware_onion.remove("validation")
    return w3


def sign(w3, signer=ALICE, **fields):
    fees = {} if "maxFeePerGas" in fields else {"gasPrice": 2 * GWEI}
    if "nonce" not in fields:
        fields["nonce"] = w3.eth.get_transaction_count(signer.address)
    return signer.sign_transaction({"chainId": CHAIN_ID, "gas": 8_000_000, **fees, **fields}).raw_transaction


def send(w3, **fields):
    return w3.eth.get_transaction_receipt(w3.eth.send_raw_transaction(sign(w3, **fields)))


def deploy(w3, code):
    receipt = send(w3, data=creation(code))
    assert receipt.status == 1
    return receipt.contractAddress


def deploy_coin(w3):
    return w3.eth.contract(send(w3, data=COIN["bytecode"]).contractAddress, abi=COIN["abi"])


def faucet(coin, player):
    return send(coin.w3, to=coin.address, data=coin.encode_abi("faucet", [player.address]))


def send_with_estimate(w3, **fields):
    gas = w3.eth.estimate_gas({"from": ALICE.address, **fields})
    return gas, send(w3, gas=gas, **fields)


def rpc(w3, method, *params):
    return w3.manager.request_blocking(method, params)


def number(data):
    return int.from_bytes(data)


def request(method, *params, request_id=1):
    return {"jsonrpc": "2.0", "id": request_id, "method": method, "params": params}


@pytest.fixture(scope="module")
def node(tmp_path_factory):
    with PracticeNode(tmp_path_factory.mktemp("chain"), funded=[ALICE.address], controllable=True) as node:
        yield node


@pytest.fixture(scope="module")
def plain_node(tmp_path_factory):
    with PracticeNode(tmp_path_factory.mktemp("plain"), funded=[ALICE.address]) as node:
        yield node


@pytest.fixture(scope="module")
def http(node):
    with httpx.Client(base_url=node.url, trust_env=False, timeout=30) as client:
        yield client


@pytest.fixture
def w3(node):
    w3 = connect(node.url)
    snapshot = rpc(w3, "evm_snapshot")
    yield w3
    assert rpc(w3, "evm_revert", snapshot)


@pytest.fixture
def coin(w3):
    return deploy_coin(w3)


@contextmanager
def host_process(folder):
    command = [sys.executable, "-c", HOST_SCRIPT, folder, ALICE.address]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with running(command, cwd=ROOT, start_new_session=True, **pipes) as host:
        yield host, host.stdout.readline().strip()


class TestTransactions:
    @pytest.mark.parametrize(
        ("kind", "fields", "price"),
        [
            (0, {"gasPrice": 2 * GWEI}, 2 * GWEI),
            (1, {"accessList": [{"address": BOB.address, "storageKeys": ["0x" + "01" * 32]}]}, 2 * GWEI),
            (2, {"maxFeePerGas": 9 * GWEI, "maxPriorityFeePerGas": 7}, GWEI + 7),
        ],
    )
    def test_each_type_is_mined_at_once_in_its_own_block(self, w3, kind, fields, price):
        parent, before = w3.eth.get_block("latest"), w3.eth.get_balance(ALICE.address)
        receipt = send(w3, to=BOB.address, value=5, **fields)
        block = w3.eth.get_block(receipt.blockHash, full_transactions=True)
        transaction = w3.eth.get_transaction(receipt.transactionHash)
        assert (receipt.status, receipt.type, receipt.effectiveGasPrice) == (1, kind, price)
        assert (block.number, block.parentHash) == (parent.number + 1, parent.hash)
        assert block.transactions == [transaction]
        assert w3.eth.get_balance(BOB.address) == 5
        assert w3.eth.get_balance(ALICE.address) == before - 5 - receipt.gasUsed * price
        assert w3.eth.fee_history(1, "latest", [50]).reward == [[price - GWEI]]
        signed_again = Account.sign_transaction(
            {key: transaction[key] for key in ("chainId", "nonce", "to", "value", "gas")}
            | ({} if kind == 2 else {"gasPrice": transaction.gasPrice})
            | fields,
            ALICE.key,
        )
        assert (transaction.v, transaction.hash) == (signed_again.v, signed_again.hash)

    def test_a_revert_is_mined_with_status_zero(self, w3):
        receipt = send(w3, to=deploy(w3, REVERTS_WITH_REASON), value=5)
        assert receipt.status == 0
        assert w3.eth.get_balance(receipt.to) == 0
        assert w3.eth.get_transaction_count(ALICE.address) == 2

    @pytest.mark.parametrize(
        ("fields", "message"),
        [
            ({"nonce": 0}, "already known"),
            ({"nonce": 0, "value": 1}, "nonce too low"),
            ({"nonce": 2}, "nonce too high"),
            ({"signer": BOB}, r"insufficient funds for gas \* price \+ value"),
            ({"chainId": 1}, "invalid chain id"),
            ({"chainId": None}, "only replay-protected"),
            ({"gas": 20_999}, "intrinsic gas too low"),
            ({"gas": 30_000_001}, "exceeds block gas limit"),
            ({"gasPrice": 1}, "less than block base fee"),
            ({"maxFeePerGas": GWEI, "maxPriorityFeePerGas": 2 * GWEI}, "higher than max fee"),
            ({"data": bytes(140_000)}, "oversized data"),
            ({"to": b"", "data": bytes(49_153)}, "max initcode size exceeded"),
        ],
    )
    def test_a_bad_one_is_refused_in_geths_words(self, w3, fields, message):
        send(w3, to=BOB.address)
        with pytest.raises(Web3RPCError, match=message):
            send(w3, **{"to": BOB.address} | fields)
        assert w3.eth.block_number == 1

    def test_code_is_limited_to_24_kb(self, w3):
        assert len(w3.eth.get_code(deploy(w3, "00" * 24_576))) == 24_576
        assert send(w3, data=creation("00" * 24_577)).status == 0
        with pytest.raises(Web3RPCError, match="max code size exceeded"):
            w3.eth.estimate_gas({"data": creation("00" * 24_577)})

    def test_the_deepest_recursion_that_gas_allows_is_mined(self, w3):
        assert send(w3, to=deploy(w3, CALLS_ITSELF), gas=30_000_000).status == 1

    def test_block_time_does_not_run_ahead_of_the_clock(self, w3):
        started = int(time.time())
        for _ in range(30):
            send(w3, to=BOB.address)
        assert started <= w3.eth.get_block("latest").timestamp <= time.time()


class TestCalls:
    def test_latest_sees_the_present_and_a_number_sees_its_blocks_time(self, w3):
        call = {"to": deploy(w3, RETURNS_TIME)}
        block = w3.eth.get_block("latest")
        rpc(w3, "evm_increaseTime", 3600)
        assert number(w3.eth.call(call, "latest")) >= block.timestamp + 3600
        assert number(w3.eth.call(call, "pending")) >= block.timestamp + 3600
        assert w3.eth.get_block("pending").timestamp >= block.timestamp + 3600
        assert number(w3.eth.call(call, block.number)) == block.timestamp

    def test_an_estimate_sees_the_present(self, w3):
        opens = int(time.time()) + 3000
        call = {"to": deploy(w3, f"64{opens:010x}4211600e575f5ffd5b00")}
        with pytest.raises(ContractLogicError):
            w3.eth.estimate_gas(call)
        rpc(w3, "evm_increaseTime", 3600)
        assert send_with_estimate(w3, **call)[1].status == 1

    def test_past_blocks_keep_their_state(self, w3, coin):
        first, second = faucet(coin, BOB), faucet(coin, BOB)
        call = {"to": coin.address, "data": coin.encode_abi("balanceOf", [BOB.address])}
        assert number(w3.eth.call(call, first.blockNumber)) == FAUCET_UNITS
        assert number(w3.eth.call(call, first.blockHash)) == FAUCET_UNITS
        assert number(w3.eth.call(call, second.blockNumber)) == 2 * FAUCET_UNITS
        assert w3.eth.get_code(coin.address, "earliest") == b""
        with pytest.raises(Web3RPCError, match="header not found"):
            w3.eth.call(call, second.blockNumber + 1)

    def test_a_call_changes_nothing(self, coin):
        coin.functions.faucet(BOB.address).call()
        assert coin.functions.balanceOf(BOB.address).call() == 0

    def test_contracts_can_read_block_hashes(self, w3):
        call = {"to": deploy(w3, RETURNS_PARENT_HASH)}
        assert w3.eth.call(call, "pending") == w3.eth.get_block("latest").hash

    def test_reverts_carry_their_data(self, w3, coin):
        selector = Web3.keccak(text="ERC20InsufficientBalance(address,uint256,uint256)")[:4].hex()
        transfer = coin.functions.transfer(BOB.address, 1)
        for attempt in (transfer.call, transfer.estimate_gas):
            with pytest.raises(ContractCustomError, match=selector):
                attempt({"from": ALICE.address})
        error = w3.provider.make_request("eth_call", [{"to": deploy(w3, REVERTS_WITH_REASON)}])["error"]
        assert (error["code"], error["message"]) == (3, "execution reverted: no")

    def test_gas_is_capped(self, w3):
        assert 29_000_000 < number(w3.eth.call({"to": deploy(w3, RETURNS_GAS), "gas": 2**60})) < 30_000_000


class TestEstimates:
    def test_a_plain_transfer_needs_21000(self, w3):
        assert send_with_estimate(w3, to=BOB.address, value=1)[0] == 21_000

    def test_inner_calls_get_enough_although_their_failure_would_be_caught(self, w3):
        inner = deploy(w3, FILLS_STORAGE)
        gas, receipt = send_with_estimate(w3, to=deploy(w3, catching(deploy(w3, catching(inner)))))
        assert number(w3.eth.get_storage_at(inner, 1)) == 1
        assert gas < receipt.gasUsed * 1.05

    def test_gas_that_is_refunded_later_is_included(self, w3):
        address = deploy(w3, FILLS_STORAGE)
        send(w3, to=address, data="0x01")
        gas, receipt = send_with_estimate(w3, to=address)
        assert receipt.status == 1
        assert receipt.gasUsed < gas * 0.81

    def test_code_that_demands_spare_gas_gets_it(self, w3):
        gas, receipt = send_with_estimate(w3, to=deploy(w3, DEMANDS_GAS))
        assert receipt.status == 1
        assert gas < 2_100_000

    def test_an_estimate_still_holds_in_the_next_second(self, w3):
        address = deploy(w3, STORES_BY_TIME)
        block = send(w3, to=address).blockNumber
        gas = w3.eth.estimate_gas({"to": address}, block)
        rpc(w3, "evm_increaseTime", 1)
        assert send(w3, to=address, gas=gas).status == 1


class TestLogs:
    def test_filters_select_by_block_address_and_topic(self, w3, coin):
        other = deploy_coin(w3)
        a, b, c = (faucet(*each).logs[0] for each in [(coin, ALICE), (other, BOB), (coin, CAROL)])
        event, _, alice = a.topics
        carol = c.topics[2]

        def found(**wanted):
            return w3.eth.get_logs({"fromBlock": 0} | wanted)

        assert found() == [a, b, c]
        assert found(fromBlock=b.blockNumber, toBlock=b.blockNumber) == [b]
        assert found(fromBlock=c.blockNumber + 1) == []
        assert found(address=coin.address) == [a, c]
        assert found(address=[other.address, BOB.address]) == [b]
        assert found(topics=[event, None, [alice, carol]]) == [a, c]
        assert found(topics=[None, alice]) == []
        assert found(topics=[event, None, None, None]) == []
        assert w3.eth.get_logs({"blockHash": b.blockHash}) == [b]

    def test_too_many_results_ask_for_a_narrower_range(self, w3):
        emits_5001_logs = deploy(w3, "6113895b5f5fa0600190038060035700")
        for _ in range(2):
            last = rpc(w3, "eth_sendRawTransaction", sign(w3, to=emits_5001_logs).to_0x_hex())
        assert w3.provider.make_request("eth_getLogs", [{"fromBlock": "0x0"}])["error"]["code"] == -32005
        assert [log["transactionHash"] for log in rpc(w3, "eth_getLogs", {})] == [last] * 5001


class TestControls:
    def test_revert_undoes_blocks_logs_balances_and_time(self, w3, coin):
        head = w3.eth.get_block("latest")
        snapshot = rpc(w3, "evm_snapshot")
        rpc(w3, "anvil_setBalance", BOB.address, hex(7))
        assert (w3.eth.get_balance(BOB.address), w3.eth.block_number) == (7, head.number)
        rpc(w3, "evm_increaseTime", 3600)
        undone = faucet(coin, BOB).transactionHash.to_0x_hex()
        later = rpc(w3, "evm_snapshot")

        assert rpc(w3, "evm_revert", snapshot) is True
        assert w3.eth.get_block("latest") == head
        assert w3.eth.get_balance(BOB.address) == coin.functions.balanceOf(BOB.address).call() == 0
        assert w3.provider.make_request("eth_getTransactionReceipt", [undone])["result"] is None
        assert faucet(coin, CAROL).logs == w3.eth.get_logs({"fromBlock": 0})
        assert w3.eth.get_block("latest").timestamp <= time.time()
        assert rpc(w3, "evm_revert", snapshot) is rpc(w3, "evm_revert", later) is False

    def test_mining_at_a_timestamp_moves_the_clock_but_never_back(self, w3):
        tomorrow = int(time.time()) + 86_400
        rpc(w3, "evm_mine", tomorrow)
        rpc(w3, "evm_increaseTime", 100)
        rpc(w3, "evm_mine")
        assert w3.eth.get_block(1).timestamp == tomorrow
        assert w3.eth.get_block(2).timestamp >= tomorrow + 100
        with pytest.raises(Web3RPCError, match="lower than previous"):
            rpc(w3, "evm_mine", tomorrow)

    @pytest.mark.parametrize(
        "method", ["evm_increaseTime", "evm_mine", "evm_snapshot", "evm_revert", "anvil_setBalance"]
    )
    def test_an_ordinary_node_does_not_know_them(self, plain_node, method):
        assert connect(plain_node.url).provider.make_request(method, [])["error"]["code"] == -32601


def nested_rlp(depth):
    payload = b""
    for _ in range(depth):
        payload = rlp.codec.length_prefix(len(payload), 0xC0) + payload
    return "0x" + payload.hex()


BAD_REQUESTS = {
    "not json": ("{", -32700),
    "not utf-8": (b'"\xff"', -32700),
    "deep json": ("[" * 400_000 + "]" * 400_000, -32700),
    "oversized": (request("eth_call", {"data": "0x" + "00" * 600_000}), -32600),
    "empty batch": ([], -32600),
    "long batch": ([request("eth_chainId")] * 1001, -32600),
    "no method": ({"id": 1}, -32600),
    "unknown method": (request("eth_sendTransaction"), -32601),
    "missing argument": (request("eth_getBalance"), -32602),
    "short address": (request("eth_getBalance", "0x12"), -32602),
    "huge block number": (request("eth_getBlockByNumber", hex(2**64), False), -32602),
    "negative value": (request("eth_call", {"value": "0x-1"}), -32602),
    "five topics": (request("eth_getLogs", {"topics": [None] * 5}), -32602),
    "empty transaction": (request("eth_sendRawTransaction", "0x"), -32000),
    "deep transaction": (request("eth_sendRawTransaction", nested_rlp(30_000)), -32000),
}


class TestProtocol:
    def test_it_answers_what_a_wallet_asks_first(self, http):
        expected = {
            "eth_chainId": "0x464946",
            "net_version": "4606278",
            "eth_syncing": False,
            "eth_accounts": [],
            "eth_blockNumber": "0x0",
        }
        answers = http.post("/", json=[request(method, request_id=method) for method in expected]).json()
        assert {answer["id"]: answer["result"] for answer in answers} == expected

    def test_one_failure_does_not_spoil_a_batch(self, http):
        notification = {"jsonrpc": "2.0", "method": "eth_chainId"}
        bad, good = http.post("/", json=[7, notification, request("eth_chainId")]).json()
        assert (bad["error"]["code"], good["result"]) == (-32600, "0x464946")

    def test_a_page_on_any_origin_may_call_it(self, http):
        for response in (http.options("/"), http.post("/", json=request("eth_chainId"))):
            assert response.is_success
            assert response.headers["Access-Control-Allow-Origin"] == "*"

    @pytest.mark.parametrize("case", BAD_REQUESTS)
    def test_a_bad_request_gets_an_error_and_the_node_lives(self, node, http, case):
        body, code = BAD_REQUESTS[case]
        pid = node.pid
        content = body if isinstance(body, str | bytes) else json.dumps(body)
        assert http.post("/", content=content).json()["error"]["code"] == code
        assert http.post("/", json=request("eth_chainId")).is_success
        assert node.pid == pid

    @pytest.mark.parametrize("library", ["ethers", "viem"])
    def test_a_javascript_library_deploys_sends_and_reads(self, plain_node, program, library):
        if not (ROOT / "contracts/node_modules" / library).exists():
            pytest.skip(f"needs {library}")
        script = Path(__file__).with_name("practice_clients.mjs")
        command = [program("node"), script, library, plain_node.url, ALICE.key.to_0x_hex()]
        result = subprocess.run(command, capture_output=True, text=True, timeout=90)
        assert result.returncode == 0, result.stderr
        assert json.loads(result.stdout) == {
            "succeeded": True,
            "minted": [FAUCET_UNITS],
            "error": "ERC20InsufficientBalance",
        }


@pytest.mark.lengthy
class TestProcess:
    def test_every_folder_has_its_own_genesis(self, node, plain_node):
        first, second = (connect(each.url).eth.get_block(0) for each in (node, plain_node))
        assert first.extraData != second.extraData
        assert first.hash != second.hash

    def test_killing_the_node_loses_no_confirmed_transaction_and_leaves_no_half(self, plain_node):
        w3 = connect(plain_node.url)
        coin = deploy_coin(w3)
        start = w3.eth.block_number
        data = coin.encode_abi("faucet", [BOB.address])
        confirmed = []

        def stream():
            first = w3.eth.get_transaction_count(ALICE.address)
            with suppress(OSError):
                for nonce in range(first, first + 500):
                    raw = sign(w3, to=coin.address, data=data, nonce=nonce)
                    confirmed.append(w3.eth.send_raw_transaction(raw))

        with ThreadPoolExecutor(1) as pool:
            for kill in range(3):
                enough = len(confirmed) + 5
                streaming = pool.submit(stream)
                wait_for(lambda enough=enough: len(confirmed) >= enough, "transactions")
                time.sleep(kill * 0.004)
                # Frozen first, so that the kill meets a request and not the gap between two.
                os.kill(plain_node.pid, signal.SIGSTOP)
                time.sleep(0.1)
                os.kill(plain_node.pid, signal.SIGKILL)
                streaming.result()

        assert all(w3.eth.get_transaction_receipt(each).status == 1 for each in confirmed)
        mined = w3.eth.block_number - start
        assert len(confirmed) <= mined <= len(confirmed) + 3
        assert len(coin.events.Transfer.get_logs(from_block=0)) == mined
        assert coin.functions.balanceOf(BOB.address).call() == mined * FAUCET_UNITS

    def test_a_killed_parent_leaves_no_orphan_and_the_chain_resumes_at_its_address(self, tmp_path):
        assert running_url(tmp_path) is None
        with host_process(tmp_path) as (host, url):
            receipt = send(connect(url), to=CAROL.address)
            host.kill()
            wait_for(lambda: not accepts(urlsplit(url).port), "the node to exit", timeout_s=10)
        with PracticeNode(tmp_path, funded=[BOB.address]) as node:
            w3 = connect(node.url)
            assert node.pid
            assert node.url == running_url(tmp_path) == url
            assert w3.eth.get_transaction_receipt(receipt.transactionHash) == receipt
            assert w3.eth.get_balance(BOB.address) == 0
        assert not accepts(urlsplit(url).port)

    def test_a_second_process_shares_the_node_and_takes_over_after_a_quiet_ctrl_c(self, tmp_path):
        with host_process(tmp_path) as (host, url), PracticeNode(tmp_path, funded=[]) as second:
            assert (second.url, second.pid) == (url, None)
            os.killpg(host.pid, signal.SIGINT)
            assert host.communicate(timeout=30)[1] == (tmp_path / "node.log").read_text() == ""
            wait_for(lambda: second.pid, "the takeover")
            assert send(connect(url), to=BOB.address).status == 1

    def test_a_taken_port_is_refused_if_asked_for_and_replaced_if_only_remembered(self, tmp_path):
        with socket.create_server(("127.0.0.1", 0)) as taken:
            port = taken.getsockname()[1]
            with pytest.raises(NodeFailed, match=f"cannot listen on port {port}"):
                PracticeNode(tmp_path, funded=[], port=port).start()
            (tmp_path / "url").write_text(f"http://127.0.0.1:{port}")
            with PracticeNode(tmp_path, funded=[]) as node:
                assert urlsplit(node.url).port != port

    def test_a_damaged_file_is_reported_in_one_line(self, tmp_path):
        (tmp_path / "chain.sqlite3").write_text("damaged" * 100)
        with pytest.raises(NodeFailed, match=r"\A.*could not start: file is not a database\Z"):
            PracticeNode(tmp_path, funded=[]).start()
