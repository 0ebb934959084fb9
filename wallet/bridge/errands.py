"""The operator's calls that pay no prize, such as a sign of life. They share the outbox with the batches."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta

from django.core.cache import cache
from eth_account.signers.local import LocalAccount
from web3.contract.contract import ContractFunction

from wallet.bridge import outbox
from wallet.chain.client import ChainError, NodeDown
from wallet.chain.deployment import Deployment
from wallet.models import Bridge

logger = logging.getLogger(__name__)

# A third of the silence after which anyone may wind the Game down.
SIGN_EVERY = timedelta(days=30)
LOOK_EVERY_S = 3600

# Gives the next call that it wants sent. Nobody tells it the outcome, so it has to put that call off
# by itself, and see from the chain whether it is still needed.
Source = Callable[[Deployment, datetime], ContractFunction | None]


def keep_alive(deployment: Deployment, now: datetime) -> ContractFunction | None:
    if (
        deployment.version == 1
        or Bridge.get_solo().wound_down
        or not cache.add("looked-for-a-sign-of-life", True, LOOK_EVERY_S)
    ):
        return None
    game, chain = deployment.game.functions, deployment.chain
    silent_s = chain.eth.get_block("latest")["timestamp"] - chain.read(game.lastSign())
    return game.keepAlive() if silent_s >= SIGN_EVERY.total_seconds() else None


sources: list[Source] = [keep_alive]


def send_next(deployment: Deployment, operator: LocalAccount, *, block: int, now: datetime) -> bool:
    """Return True if the outbox is taken."""
    for call in filter(None, (source(deployment, now) for source in sources)):
        try:
            with deployment.chain.explained():
                outbox.enqueue(deployment.chain, operator, call, None, seen_block=block, now=now)
                return not outbox.push(deployment, operator, indexed_block=block, now=now)
        except NodeDown:
            raise
        except ChainError as error:
            logger.warning("The operator's call of %s waits: %s", call.fn_name, error)
    return False
