"""Judging pending batches away from the server, by asking the site which ones it sent."""

import asyncio
from typing import Any

import httpx
from eth_abi.abi import encode
from eth_utils.crypto import keccak

from wallet.chain import guarding
from wallet.chain.deployment import Deployment

BATCH = "(uint64,(address,uint64)[],(address,uint64,uint32,uint64)[],uint64,bytes32)"
SITE_TIMEOUT_S = 10


def digest_of(batch: tuple[Any, ...]) -> str:
    return keccak(encode([BATCH], [batch])).hex()


class Watch:
    def __init__(self, deployment: Deployment, site: str, max_units: int | None) -> None:
        self.deployment, self.site, self.max_units = deployment, site.rstrip("/"), max_units
        self._judged: set[str] = set()
        self._clean_until = 0  # no pending batch has a lower number, and is yet to be judged

    def objections(self) -> dict[str, str]:
        """The reasons to pause now, by their batches' digests."""
        chain, game = self.deployment.chain, self.deployment.game.functions
        if (next_number := chain.read(game.nextBatch())) == self._clean_until:
            return {}
        with chain.explained():
            now_s = chain.eth.get_block("latest")["timestamp"]
        pending, delay_s = guarding.pending_batches(self.deployment), chain.read(game.batchDelay())
        batches = {digest_of(_argument(each["batch"])): each for each in pending}
        new = {digest: each for digest, each in batches.items() if digest not in self._judged}
        # First, since a thief who has the server answers for the site, as slowly as they like.
        if new and self._takes_too_much(pending, delay_s):
            return dict.fromkeys(new, "The batches of one delay take more than --max.")
        is_undecided = False
        for digest, settled in new.items():
            number = settled["number"]
            if (digests := self._ask_site(number)) is None:
                if settled["releaseAt"] - now_s <= delay_s / 2:
                    return {
                        digest: f"Batch {number} is half way to its release, and the site does not answer."
                    }
                is_undecided = True
                break
            if digest not in digests:
                return {digest: f"Batch {number} is not the site's."}
            self._judged.add(digest)
        # A node that lags may not have listed the newest.
        if not is_undecided and pending and pending[-1]["number"] == next_number - 1:
            self._clean_until = next_number
        return {}

    def settle(self, objections: dict[str, str]) -> None:
        """The Game was paused for these. If the guardian ends the pause, they are not objected to again."""
        self._judged.update(objections)

    def _takes_too_much(self, pending: list[dict[str, Any]], delay_s: int) -> bool:
        if self.max_units is None:
            return False
        read, game = self.deployment.chain.read, self.deployment.game.functions
        taken = [(read(game.settledAt(each["number"])), _taken(each["batch"])) for each in pending]
        return any(
            sum(units for at_s, units in taken if last_s - delay_s < at_s <= last_s) > self.max_units
            for last_s, _ in taken
        )

    def _ask_site(self, number: int) -> list[str] | None:
        """The digests of the site's own batches of that number. None if it gives none in time."""

        async def ask() -> list[str]:
            async with asyncio.timeout(SITE_TIMEOUT_S), httpx.AsyncClient() as client:
                answer = await client.get(f"{self.site}/wallet/batches/{number}.json")
            return list(answer.raise_for_status().json()["digests"])

        try:
            return asyncio.run(ask())
        except (httpx.HTTPError, TimeoutError, ValueError, LookupError, TypeError, RecursionError):
            return None


def _taken(batch: Any) -> int:
    burnt, rewarded = (sum(entry["amount"] for entry in batch[side]) for side in ("burns", "rewards"))
    return int(max(burnt, rewarded + batch["fees"]))


def _argument(logged: Any) -> tuple[Any, ...]:
    burns, rewards = ([tuple(entry.values()) for entry in logged[side]] for side in ("burns", "rewards"))
    return logged["number"], burns, rewards, logged["fees"], logged["recordsHash"]
