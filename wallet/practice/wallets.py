"""Wallets whose keys the server holds. They exist on the practice chain alone.

Call these outside any database transaction, since they wait for the node. The ledger learns of what they
do from the indexer. All raise ChainError if the node or a contract refuses.
"""

from datetime import datetime
from typing import Any

from eth_account.signers.local import LocalAccount
from eth_typing import ChecksumAddress
from web3.types import TxReceipt

from players.models import Player
from wallet import linking, permits
from wallet.chain.client import Call
from wallet.chain.deployment import Deployment
from wallet.models import Wallet
from wallet.practice.keys import alone, practice_key

GAS_WEI = 10**18
PLAIN_TRANSFER_GAS = 21_000
UNLIMITED = 2**256 - 1


def key_of(player: Player) -> LocalAccount:
    return practice_key(f"wallet:{player.pk}")


def open_wallet(deployment: Deployment, player: Player, *, now: datetime, play_coin: bool = True) -> Wallet:
    """Fund the player's practice wallet and link it. Opening it again gives no more play coin.

    Two transactions; one without `play_coin`, which `buy_tickets` does not need.
    """
    chain, address = deployment.chain, key_of(player).address
    with alone(address), chain.explained():
        give_gas(deployment, address)
        is_unused = play_coin and not chain.eth.get_transaction_count(address)
        if is_unused and not chain.read(deployment.reserve.functions.balanceOf(address)):
            give_play_coin(deployment, address)
    return linking.link(player=player, address=address, is_practice=True, now=now)


def buy_tickets(deployment: Deployment, player: Player, units: int) -> None:
    """With the wallet's tokens, and with new ones from the faucet for the rest. Usually two transactions."""
    chain, key = deployment.chain, key_of(player)
    with alone(key.address):
        give_gas(deployment, key.address)
        if (short := units - chain.read(deployment.token.functions.balanceOf(key.address))) > 0:
            give_tokens(deployment, key.address, short)
        permit = permits.permit(
            deployment, owner=key.address, spender=deployment.game.address, units=units, deadline=UNLIMITED
        )
        signature = permits.split(key.sign_typed_data(full_message=permit).signature)
        chain.send(deployment.game.functions.buyWithPermit(units, UNLIMITED, *signature), key)


def claim(deployment: Deployment, player: Player, *, buy: bool = False) -> int:
    """Claim whatever is claimable, as tokens or as tickets. Returns its amount before the fee, or 0."""
    chain, game, key = deployment.chain, deployment.game.functions, key_of(player)
    with alone(key.address):
        units: int = chain.read(game.winnings(key.address))[0]
        if units:
            give_gas(deployment, key.address)
            chain.send(game.claimAndBuy() if buy else game.claim(key.address), key)
    return units


def send(deployment: Deployment, player: Player, call: Call) -> TxReceipt:
    """Any contract call, from the player's practice wallet."""
    key = key_of(player)
    with alone(key.address):
        give_gas(deployment, key.address)
        return deployment.chain.send(call, key)


def give_gas(deployment: Deployment, address: ChecksumAddress) -> None:
    """Unless the address has plenty."""
    chain = deployment.chain
    with chain.explained():
        if chain.eth.get_balance(address) >= GAS_WEI // 10:
            return
        house = practice_key("house")
        with alone():
            transfer: Any = {
                "to": address,
                "value": GAS_WEI,
                "gas": PLAIN_TRANSFER_GAS,
                "nonce": chain.eth.get_transaction_count(house.address),
                "chainId": chain.identity.chain_id,
                **chain.fees(),
            }
            chain.eth.send_raw_transaction(house.sign_transaction(transfer).raw_transaction)


def give_play_coin(deployment: Deployment, address: ChecksumAddress) -> TxReceipt:
    house = practice_key("house")
    with alone():
        return deployment.chain.send(deployment.reserve.functions.faucet(address), house)


def mine_a_block(deployment: Deployment) -> None:
    """The practice chain's time stands still between transactions."""
    house = practice_key("house")
    with alone():
        deployment.chain.send(deployment.reserve.functions.approve(house.address, 0), house)


def give_tokens(deployment: Deployment, address: ChecksumAddress, units: int) -> None:
    """The house mints them, which spares each wallet a faucet call and an approval of its own."""
    chain, house = deployment.chain, practice_key("house")
    reserve, token = deployment.reserve.functions, deployment.token
    with alone():
        while chain.read(reserve.balanceOf(house.address)) < units:
            chain.send(reserve.faucet(house.address), house)
        if chain.read(reserve.allowance(house.address, token.address)) < units:
            chain.send(reserve.approve(token.address, UNLIMITED), house)
        chain.send(token.functions.mint(address, units), house)
