"""The Hands contract beside a deployment, with Chainlink's own mock as its coordinator."""

import base64
import io
import json
from unittest import mock

from django.core.management import call_command

from game.potato import contract
from tests.contracts.economy import KEYS
from wallet.extensions import installing

KEY_HASH = "0x" + "ab" * 32
WORD = 2**255 + 12345


def fif_deploy_add(deployment, folder, *options):
    """Return the launcher that the command prints."""
    where = f"--url=http://{deployment.chain.host}", f"--deployment={deployment.launcher}"
    output = io.StringIO()
    with mock.patch.dict("os.environ", FIF_DEPLOYER_KEY=KEYS.deployer.key.hex()):
        call_command(
            "deploy", "--add=potato", *where, f"--record={folder}/hands.json", *options, stdout=output
        )
    return output.getvalue().partition("FIF_EXTENSIONS=potato=")[2].strip()


class Vrf:
    def __init__(self, economy, chainlink, folder, *, native=False):
        self.economy, self.chain = economy, economy.chain
        self.coordinator = chainlink(self.chain, "VRFCoordinatorV2_5Mock", 10**15, 10**9, 4 * 10**15)
        calls = self.coordinator.functions
        created = self.chain.send(calls.createSubscription(), KEYS.author)
        self.subscription = int.from_bytes(created["logs"][0]["topics"][1])
        self.chain.send(calls.fundSubscription(self.subscription, 10**22), KEYS.author)
        self.options = [
            f"--vrf-coordinator={self.coordinator.address}",
            f"--vrf-key-hash={KEY_HASH}",
            f"--vrf-subscription={self.subscription}",
            *["--vrf-native"] * native,
        ]
        self.launcher = fif_deploy_add(economy.deployment, folder, *self.options)
        self.contract = installing.at(economy.deployment, "potato", self.launcher)["hands"]
        self.hands = self.contract.functions
        self.chain.send(calls.addConsumer(self.subscription, self.contract.address), KEYS.author)

    def seen(self, table_id):
        return contract.read_table(self.chain, self.contract, table_id)

    def requests(self):
        return [log["args"] for log in self.coordinator.events.RandomWordsRequested().get_logs(from_block=0)]

    def answer(self, table_id, word=WORD):
        """Return True if the callback did not revert."""
        request = self.seen(table_id).request_id, self.contract.address, [word]
        call = self.coordinator.functions.fulfillRandomWordsWithOverride(*request)
        # An estimate would starve the callback, since the mock succeeds without it.
        with mock.patch("wallet.chain.client.gas_limit", return_value=500_000):
            self.receipt = self.chain.send(call, KEYS.stranger)
        fulfilled = self.coordinator.events.RandomWordsFulfilled().process_log(self.receipt["logs"][-1])
        return fulfilled["args"]["success"]

    def metadata(self, token_id):
        """With its picture decoded."""
        content = json.loads(_decoded(self.chain.read(self.hands.tokenURI(token_id)), "application/json"))
        return content | {"image": _decoded(content["image"], "image/svg+xml")}

    def fates(self, *token_ids):
        return [self.metadata(each)["attributes"][0]["value"] for each in token_ids]

    def stats(self, key):
        """Tables, passes, failed passes and wins."""
        return self.chain.read(self.hands.statsOf(key.address))


def _decoded(address, kind):
    return base64.b64decode(address.removeprefix(f"data:{kind};base64,"), validate=True).decode()
