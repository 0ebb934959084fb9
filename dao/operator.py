"""Whether the operator can send a call for the DAO."""

import logging

from web3.contract.contract import ContractFunction

from wallet.chain.client import ChainError, NodeDown
from wallet.chain.deployment import Deployment
from wallet.models import Bridge

logger = logging.getLogger(__name__)


def can_send() -> bool:
    """From the bridge's status, since a process that serves pages need not have the operator's key."""
    bridge = Bridge.get_solo()
    is_out_of_gas = bridge.operator_gas_gwei == 0
    return not (bridge.stops_settling or bridge.failures or bridge.settlement_problem or is_out_of_gas)


def refusal_of(deployment: Deployment, call: ContractFunction) -> ChainError | None:
    """Try the call out. A source does so itself, to go on to its next call in the same round."""
    try:
        with deployment.chain.explained():
            call.estimate_gas()
    except NodeDown:
        raise
    except ChainError as error:
        logger.info("The operator's call of %s waits: %s", call.fn_name, error)
        return error
    return None
