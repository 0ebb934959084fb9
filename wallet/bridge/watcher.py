"""Pausing the Game, with the watcher's key, when the indexer has met a batch that the site did not send."""

import logging

from django.conf import settings
from django.db.models import Max
from eth_account import Account

from wallet.binding import site_deployment
from wallet.chain.client import ChainError
from wallet.chain.deployment import Deployment
from wallet.models import Batch, Bridge

logger = logging.getLogger(__name__)


def watch() -> None:
    """It asks the node nothing until there is such a batch. A pause that the guardian ends stays ended."""
    pending = Batch.objects.filter(foreign=True, status=Batch.Status.SETTLED)
    newest, bridge = pending.aggregate(number=Max("number", default=0))["number"], Bridge.get_solo()
    is_confirmed = newest > bridge.watched_batch
    if not (is_confirmed or bridge.unconfirmed_batch) or not settings.WATCHER_KEY or bridge.wound_down:
        return
    try:
        deployment = site_deployment()
        # Only a confirmed pause counts, since a reorganisation may take back any other.
        if is_confirmed and deployment.chain.read(deployment.game.functions.paused(), bridge.indexed_block):
            Bridge.note(watched_batch=newest)
        else:
            _pause(deployment)
    except ChainError as error:
        logger.error("The watcher could not pause the Game: %s", error)


def address() -> str | None:
    """Of `FIF_WATCHER_KEY`, if that is a key."""
    try:
        return str(Account.from_key(settings.WATCHER_KEY).address)
    except ValueError:
        return None


def _pause(deployment: Deployment) -> None:
    chain, game = deployment.chain, deployment.game.functions
    if chain.read(game.paused()) or not chain.read(game.pendingBatches()):
        return
    if address() is None:
        raise ChainError("FIF_WATCHER_KEY is not a private key.")
    key = Account.from_key(settings.WATCHER_KEY)
    with chain.explained():
        # With the same nonce until one is mined, so a later try at a higher price replaces an earlier one.
        fields = chain.prepare(game.pause(), key.address, nonce=chain.eth.get_transaction_count(key.address))
        chain.eth.send_raw_transaction(key.sign_transaction(fields).raw_transaction)
