"""What signer.js and a browser's wallet do, for tests without a browser."""

from django.test import Client
from django.urls import reverse
from eth_account.messages import encode_defunct

from wallet.models import Operation


class Visitor:
    def __init__(self, bank, key, player=None):
        self.bank, self.key, self.player = bank, key, player
        self.chain = bank.deployment.chain
        self.client = Client()
        if player:
            self.client.force_login(player)

    def challenge(self, address=None, **extra):
        answer = self.client.post(
            reverse("wallet_challenge"), {"address": address or self.key.address}, **extra
        )
        return bytes.fromhex(answer.json()["message"][2:]).decode()

    def sign(self, message):
        return bytes(self.key.sign_message(encode_defunct(text=message)).signature)

    def verify(self, signature, **fields):
        return self.client.post(
            reverse("wallet_verify"), {"signature": "0x" + signature.hex(), **fields}
        ).json()

    def sign_in(self, **fields):
        return self.verify(self.sign(self.challenge()), **fields)

    def propose(self, action, **fields):
        """The operation that posting the action's form leads to. `action` is the name of its URL."""
        answer = self.client.post(reverse(action), fields)
        assert answer.status_code == 302, answer.context["form"].errors
        return Operation.objects.get(pk=answer.url.split("/")[-2])

    def ask(self, operation, **fields):
        return self.client.post(
            reverse("operation_next", args=[operation.pk, operation.position]), fields
        ).json()

    def transaction(self, operation):
        asked = self.ask(operation)
        if "permit" in asked:
            signature = self.key.sign_typed_data(full_message=asked["permit"]).signature
            asked = self.ask(operation, signature=signature.to_0x_hex())
        return asked["transaction"]

    def broadcast(self, transaction, **changes):
        usual = {"nonce": self.chain.eth.get_transaction_count(self.key.address), **self.chain.fees()}
        signed = self.key.sign_transaction(transaction | usual | changes)
        return self.chain.eth.send_raw_transaction(signed.raw_transaction).to_0x_hex()

    def report(self, operation, transaction_hash):
        url = reverse("operation_sent", args=[operation.pk, operation.position])
        return self.client.post(url, {"hash": transaction_hash}).json()

    def look(self, operation):
        """Its page, once the indexer has caught up. The operation is read afresh."""
        self.bank.index()
        page = self.client.get(operation.get_absolute_url())
        operation.refresh_from_db()
        return page

    def step(self, operation):
        self.report(operation, self.broadcast(self.transaction(operation)))
        return self.look(operation)

    def do(self, action, **fields):
        operation = self.propose(action, **fields)
        for _ in operation.plan["steps"]:
            self.step(operation)
        assert operation.status == "confirmed", operation.reason
        return operation
