"""Running the practice chain, and deploying to it once."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings

from wallet.amounts import UNIT
from wallet.chain.client import Chain, ChainError
from wallet.chain.deploying import Plan, deploy, read_record
from wallet.chain.deployment import Deployment
from wallet.chain.parameters import PRACTICE, PUBLIC_PRACTICE
from wallet.practice.keys import ROLES, alone, practice_folder, practice_key
from wallet.practice.process import NodeFailed, PracticeNode

FUND_OPENS_WITH = 1000 * UNIT


@contextmanager
def practice_chain() -> Iterator[Chain]:
    """The data folder's chain, started for as long as it is needed unless another process runs it."""
    funded = [practice_key(role).address for role in ROLES]
    node = PracticeNode(practice_folder(), funded=funded, port=settings.PRACTICE_PORT)
    try:
        yield Chain(node.start())
    except NodeFailed as error:
        raise ChainError(str(error)) from error
    finally:
        node.stop()


def deploy_once(chain: Chain) -> Deployment:
    deployer, author, operator, guardian = map(practice_key, ("deployer", "author", "operator", "guardian"))
    record = practice_folder() / "deployment.json"
    parameters = PUBLIC_PRACTICE if _is_public(record) else PRACTICE
    plan = Plan(None, author.address, operator.address, guardian.address, parameters)
    with alone():
        deployment = deploy(chain, deployer, plan, record)
        reserve, token = deployment.reserve.functions, deployment.token
        # Only the last of these steps makes tokens, so an interruption just repeats the harmless ones.
        if parameters is PRACTICE and chain.read(token.functions.totalSupply()) == 0:
            chain.send(reserve.faucet(deployer.address), deployer)
            chain.send(reserve.approve(token.address, FUND_OPENS_WITH), deployer)
            chain.send(token.functions.mint(deployment.fund.address, FUND_OPENS_WITH), deployer)
    return deployment


def _is_public(record: Path) -> bool:
    """Deployed contracts keep their rules, whatever mode a later command runs in."""
    if recorded := read_record(record):
        return bool(recorded.get("voting_period_s") == PUBLIC_PRACTICE.voting_period_s)
    return settings.PRODUCTION


def buy_house_tickets(deployment: Deployment, units: int) -> None:
    """Unless the house has them already, as it may after an interruption."""
    chain, house = deployment.chain, practice_key("house")
    reserve, token = deployment.reserve.functions, deployment.token.functions
    with alone():
        if chain.read(deployment.ticket.functions.balanceOf(house.address)) >= units:
            return
        chain.send(reserve.faucet(house.address), house)
        chain.send(reserve.approve(deployment.token.address, units), house)
        chain.send(token.mint(house.address, units), house)
        chain.send(token.approve(deployment.game.address, units), house)
        chain.send(deployment.game.functions.buy(units), house)
