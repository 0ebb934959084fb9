"""Judging pending batches away from the server, by asking the site which ones it sent."""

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
        found, is_undecided = {}, False
        pending = guarding.pending_batches(self.deployment)
        for settled in pending:
            batch = _argument(settled["batch"])
            if (digest := digest_of(batch)) in self._judged:
                continue
            is_urgent = settled["releaseAt"] - now_s <= chain.read(game.batchDelay()) / 2
            if (reason := self._objection(batch, is_urgent=is_urgent)) is None:
                is_undecided = True
            elif reason:
                found[digest] = f"Batch {batch[0]} {reason}."
            else:
                self._judged.add(digest)
        # A node that lags may not have listed the newest.
        if not (found or is_undecided) and pending and pending[-1]["number"] == next_number - 1:
            self._clean_until = next_number
        return found

    def settle(self, objections: dict[str, str]) -> None:
        """The Game was paused for these. If the guardian ends the pause, they are not objected to again."""
        self._judged.update(objections)

    def _objection(self, batch: tuple[Any, ...], *, is_urgent: bool) -> str | None:
        """Empty for a batch that is in order, and None while the site may still vouch for it."""
        number, burns, rewards, fees, _ = batch
        taken = max(sum(each[1] for each in burns), fees + sum(each[1] for each in rewards))
        if self.max_units is not None and taken > self.max_units:
            return "takes more than --max"
        try:
            answer = httpx.get(f"{self.site}/wallet/batches/{number}.json", timeout=SITE_TIMEOUT_S)
            return (
                "" if digest_of(batch) in answer.raise_for_status().json()["digests"] else "is not the site's"
            )
        except (httpx.HTTPError, ValueError, LookupError, TypeError):
            return "is half way to its release, and the site does not answer" if is_urgent else None


def _argument(logged: Any) -> tuple[Any, ...]:
    burns, rewards = ([tuple(entry.values()) for entry in logged[side]] for side in ("burns", "rewards"))
    return logged["number"], burns, rewards, logged["fees"], logged["recordsHash"]
