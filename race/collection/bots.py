"""Bots as collectors, on the practice chain. They wait for the node, so never inside a transaction."""

from datetime import datetime

from web3.contract.contract import ContractFunction

from players.models import Player
from race.collection import owning
from race.models import Wizard
from wallet.binding import site_deployment
from wallet.bridge import indexer
from wallet.extensions import following, installing
from wallet.extensions.blueprints import Installed
from wallet.practice import wallets


def contracts() -> Installed:
    return installing.require(site_deployment(), owning.EXTENSION)


def send(bot: Player, call: ContractFunction, *, now: datetime) -> None:
    deployment = site_deployment()
    wallets.send(deployment, bot, call)
    indexer.catch_up(deployment, now=now)
    following.catch_up(deployment, now=now)


def mint_wizard(bot: Player, kind: int, *, now: datetime) -> Wizard:
    deployment, wizards = site_deployment(), contracts()["wizards"]
    price = deployment.chain.read(wizards.functions.price())
    address = wallets.open_wallet(deployment, bot, now=now, play_coin=False).address
    wallets.give_tokens(deployment, wallets.key_of(bot).address, price)
    wallets.send(deployment, bot, deployment.token.functions.approve(wizards.address, price))
    send(bot, wizards.functions.mint(kind), now=now)
    return owning.wizards_of(address).latest("token_id")
