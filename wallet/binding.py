"""Keeping a database with the chain and the deployment that it began with."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from django.conf import settings
from eth_typing import ChecksumAddress

from core.refusals import Refusal
from wallet.addresses import parse_address
from wallet.chain import spans
from wallet.chain.client import Chain, ChainError, NodeBehind, NodeDown
from wallet.chain.deploying import record_path, recorded_launcher
from wallet.chain.deployment import Deployment
from wallet.models import Binding, Bridge
from wallet.practice.keys import practice_folder
from wallet.practice.opening import deploy_once, practice_chain
from wallet.practice.process import running_url

logger = logging.getLogger(__name__)

FRESH_START = "or start afresh with another database and FIF_DATA_DIR"


@contextmanager
def site_chain() -> Iterator[Chain]:
    """The site's chain, for as long as it runs. Raises ChainError if the database belongs to another."""
    binding = Binding.objects.first()
    if binding and binding.is_practice and settings.CHAIN_URL:
        raise ChainError(f"This database belongs to the practice chain. Unset FIF_CHAIN_URL, {FRESH_START}.")
    if binding and not binding.is_practice and not settings.CHAIN_URL:
        raise ChainError(
            f"This database belongs to chain {binding.chain_id}, not the practice chain. "
            f"Set FIF_CHAIN_URL, {FRESH_START}."
        )
    if settings.CHAIN_URL:
        yield _outside_chain(binding)
        return
    with practice_chain() as chain:
        if binding:
            check(binding, chain)
        else:
            _bind(deploy_once(chain))
        yield chain


def site_deployment() -> Deployment:
    """The contracts that this database belongs to. Asks the node nothing."""
    binding = Binding.objects.get()
    if binding.is_practice == bool(settings.CHAIN_URL):
        raise ChainError("This process's FIF_CHAIN_URL does not fit the database's chain.")
    url = settings.CHAIN_URL or running_url(practice_folder())
    if url is None:
        raise NodeDown("The practice chain has not been started.")
    facts = binding.launcher, binding.first_block, binding.play_money, binding.version, binding.reserve_scale
    return _connect(url, binding.anchor_hash, facts, tuple(binding.addresses.items()))


@lru_cache(1)
def _connect(
    url: str,
    anchor_hash: str,
    facts: tuple[Any, int, bool, int, int],
    addresses: tuple[tuple[str, str], ...],
) -> Deployment:
    # Cached, since web3 takes a tenth of a second to read the ABIs.
    return Deployment.known(Chain(url), *facts, dict(addresses))


def check(binding: Binding, chain: Chain) -> None:
    """With the anchor pruned, the indexer's check of its last block tells the chain from others."""
    mend = f"Restore {practice_folder()}" if binding.is_practice else "Correct FIF_CHAIN_URL"
    if chain.identity.chain_id != binding.chain_id:
        raise ChainError(
            f"This database belongs to chain {binding.chain_id}, but the node is on {chain.identity}. "
            f"{mend}, {FRESH_START}."
        )
    if _move_anchor(binding, chain):
        return
    if (found := spans.kept_hash(chain, binding.anchor_block)) not in (None, binding.anchor_hash):
        raise ChainError(
            f"This database belongs to chain {binding.chain_id} with {binding.anchor_hash[:10]} as block "
            f"{binding.anchor_block}, but the node is on one with {found:.10}. {mend}, {FRESH_START}."
        )
    if not chain.has_code(binding.addresses["fund"]):
        raise ChainError(
            f"This database belongs to the deployment at {binding.launcher}, which the node does not have. "
            "Is the node still syncing, or on another chain with the same id?"
        )


@lru_cache(1)
def check_once(chain: Chain) -> None:
    """For a process that started without its node, or that never checked it."""
    check(Binding.objects.get(), chain)


def _move_anchor(binding: Binding, chain: Chain) -> bool:
    """Return True if an anchor on block 0, which nodes may prune, has given way to the deployment's first."""
    if binding.is_practice or binding.anchor_block == binding.first_block:
        return False
    bridge = Bridge.get_solo()
    # The last indexed block vouches for those before it.
    if bridge.indexed_block is None or spans.kept_hash(chain, bridge.indexed_block) != bridge.indexed_hash:
        return False
    if first_hash := spans.kept_hash(chain, binding.first_block):
        Binding.objects.update(anchor_block=binding.first_block, anchor_hash=first_hash)
    return True


def configured_launcher(chain: Chain) -> ChecksumAddress:
    if launcher := _named_launcher() or recorded_launcher(record_path(settings.DATA_DIR, chain)):
        return launcher
    raise ChainError(f"No deployment is known on {chain.identity}. Run `fif deploy`, or set FIF_DEPLOYMENT.")


def _named_launcher() -> ChecksumAddress | None:
    try:
        return parse_address(settings.DEPLOYMENT) if settings.DEPLOYMENT else None
    except Refusal as refusal:
        raise ChainError(f"FIF_DEPLOYMENT: {refusal}") from refusal


def _outside_chain(binding: Binding | None) -> Chain:
    chain = Chain(settings.CHAIN_URL)
    if binding is None:
        with chain.in_sequence():
            _bind(Deployment.at(chain, configured_launcher(chain)))
        return chain
    _check_launcher(binding, _named_launcher() or binding.launcher)
    try:
        with chain.in_sequence():
            check(binding, chain)
    except (NodeDown, NodeBehind) as error:
        # Games do not need the node, so its absence must not keep the site down.
        logger.warning("%s The site starts without it.", error)
    return chain


def _check_launcher(binding: Binding, launcher: str) -> None:
    if launcher != binding.launcher:
        raise ChainError(
            f"This database belongs to the deployment at {binding.launcher}, not {launcher}. "
            f"Correct FIF_DEPLOYMENT, {FRESH_START}."
        )


def _bind(deployment: Deployment) -> None:
    # The practice chain prunes nothing, and its genesis is random.
    anchor_block = deployment.first_block if settings.CHAIN_URL else 0
    binding, _ = Binding.objects.get_or_create(
        id=1,
        defaults={
            "is_practice": not settings.CHAIN_URL,
            "chain_id": deployment.chain.identity.chain_id,
            "anchor_block": anchor_block,
            "anchor_hash": spans.hash_of(deployment.chain, anchor_block),
            "launcher": deployment.launcher,
            "first_block": deployment.first_block,
            "play_money": deployment.play_money,
            "version": deployment.version,
            "reserve_scale": deployment.reserve_scale,
            "addresses": deployment.addresses,
        },
    )
    # Another process may have bound it first.
    check(binding, deployment.chain)
    _check_launcher(binding, deployment.launcher)
