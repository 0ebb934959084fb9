"""Gas for each action, and the size of each contract, on the practice chain with the default parameters.

Unless named "later", an action is its sender's first of that kind, and a batch's players are new.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from web3.types import Nonce, TxReceipt
from web3.utils.address import get_create_address

from race.collection import signing
from tests.chains import practice
from tests.contracts.economy import KEYS, Economy
from tests.contracts.proposals import Proposal, crowd, payment
from wallet.amounts import UNIT
from wallet.chain.parameters import Parameters

Receipts = Iterator[tuple[str, TxReceipt]]


def measure() -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder, practice(Path(folder) / "chain") as chain:
        economy = Economy.deploy(chain, Path(folder))
        blocks = map(chain.eth.get_block, range(chain.eth.block_number + 1))
        figures: dict[str, float] = {"deploy_gas": sum(block["gasUsed"] for block in blocks)}
        for actions in (_playing, _batches, _governing, _collecting, _ending):
            figures |= {f"{name}_gas": receipt["gasUsed"] for name, receipt in actions(economy)}
        addresses = economy.deployment.addresses | {"launcher": economy.deployment.launcher}
        return figures | {f"{role}_bytes": len(chain.eth.get_code(at)) for role, at in addresses.items()}


def _playing(economy: Economy) -> Receipts:
    first, second, send = KEYS.first, KEYS.second, economy.send
    send(economy.reserve.faucet(first.address), first)
    send(economy.reserve.approve(economy.at.token, 100 * UNIT), first)
    yield "mint", send(economy.token.mint(first.address, 100 * UNIT), first)
    deadline = economy.now() + 600
    signature = economy.permit(first, 20 * UNIT, deadline)
    yield "buy_with_permit", send(economy.game.buyWithPermit(20 * UNIT, deadline, *signature), first)
    economy.give_tokens(second, 100 * UNIT)
    yield "approve", send(economy.token.approve(economy.at.game, 20 * UNIT), second)
    yield "buy", send(economy.game.buy(20 * UNIT), second)
    yield "buy_shares", economy.give_shares(second, 10)
    economy.win(first)
    yield "first_claim", send(economy.game.claim(first.address), first)
    economy.win(first, wins=2)
    yield "later_claim", send(economy.game.claim(first.address), first)
    economy.win(first, wins=3)
    yield "later_claim_and_buy", send(economy.game.claimAndBuy(), first)
    yield "redeem", send(economy.token.redeem(10 * UNIT), first)
    yield "transfer_shares", send(economy.treasury.transfer(first.address, 1), second)
    yield "withdraw_dividends", send(economy.treasury.withdraw(), second)


def _batches(economy: Economy) -> Receipts:
    players = crowd(economy, 100, 2 * UNIT)
    for size in (2, 100):
        burns = [(player, UNIT) for player in players[:size]]
        rewards = [(player, UNIT // 2, 1, 1_234_567) for player in players[:size]]
        batch = economy.batch(burns, rewards, UNIT)
        with economy.restored():
            yield f"settle_{size}_players", economy.send(economy.game.settle(batch), KEYS.operator)
            with economy.restored():
                yield f"strike_{size}_players", economy.send(economy.game.strike(batch), KEYS.guardian)
            economy.wait(Parameters().batch_delay_s)
            yield f"release_{size}_players", economy.send(economy.game.release(batch), KEYS.stranger)


def _governing(economy: Economy) -> Receipts:
    economy.give_votes(KEYS.second, 2000 * UNIT)
    proposal = Proposal(economy, KEYS.second, payment(economy, "payTokens", KEYS.deployer.address, UNIT))
    yield "propose", proposal.receipt
    proposal.open()
    with economy.restored():
        domain = {"name": "Find it First Fund", "version": "1", "verifyingContract": economy.at.fund}
        kinds = {"proposalId": "uint256", "support": "uint8", "voter": "address", "nonce": "uint256"}
        signed = KEYS.second.sign_typed_data(
            domain | {"chainId": economy.chain.eth.chain_id},
            {"Ballot": [{"name": name, "type": kind} for name, kind in kinds.items()]},
            dict(zip(kinds, (proposal.id, 1, KEYS.second.address, 0), strict=True)),
        )
        call = economy.fund.castVoteBySig(proposal.id, 1, KEYS.second.address, signed.signature)
        yield "vote_by_signature", economy.send(call, KEYS.operator)
    yield "vote", proposal.vote(KEYS.second)
    proposal.close()
    yield "queue", proposal.queue()
    proposal.unlock()
    yield "execute", proposal.execute()
    yield "delegate", economy.send(economy.votes.delegate(KEYS.first.address), KEYS.second)


def _collecting(economy: Economy) -> Receipts:
    first, second, send = KEYS.first, KEYS.second, economy.send
    chain, nonce = economy.chain, economy.chain.eth.get_transaction_count(KEYS.deployer.address)
    *coins, last = at = [get_create_address(KEYS.deployer.address, Nonce(nonce + n)) for n in range(4)]
    arguments = {
        "Wizards": (last, economy.at.token, 5 * UNIT),
        "Items": (last, KEYS.author.address),
        "MW": (last,),
        "Issuer": (economy.at.game, *coins, KEYS.stranger.address, "https://example.com", 100 * UNIT, 10),
    }
    for name, each in arguments.items():
        yield f"deploy_{name.lower()}", send(chain.constructor(name, *each), KEYS.deployer)
    wizards, items, mw, issuer = map(chain.contract, arguments, at)
    for key in (first, second):
        economy.give_tokens(key, 10 * UNIT)
        send(economy.token.approve(wizards.address, 10 * UNIT), key)
    yield "mint_wizard", send(wizards.functions.mint(1), first)
    yield "offer_wizard", send(wizards.functions.offer(1, UNIT), first)
    yield "buy_wizard", send(wizards.functions.buy(1, 1, UNIT), second)
    for number, (name, units) in enumerate([("withdraw_mw", 2 * UNIT), ("mint_item", 0)]):
        fields = (number, economy.now() + 600, units, 1, (True, 1, 2, 50, 3, 2**31))
        signature = signing.sign(
            KEYS.stranger, economy.chain.eth.chain_id, issuer.address, first.address, fields
        )
        yield name, send(issuer.functions.redeem(fields, signature), first)
    yield "hand_back_item", send(items.functions.handBack(1), first)
    yield "deposit_mw", send(mw.functions.deposit(UNIT), first)


def _ending(economy: Economy) -> Receipts:
    game, send = economy.game, economy.send
    batch = economy.settle([(KEYS.first.address, UNIT)])
    economy.wait(Parameters().batch_delay_s)
    send(game.release(batch), KEYS.stranger)
    yield "keep_alive", send(game.keepAlive(), KEYS.operator)
    yield "pause", send(game.pause(), KEYS.watcher)
    yield "wind_down", send(game.windDown(), KEYS.guardian)
    yield "refund", send(game.refund(KEYS.first.address), KEYS.first)
    yield "sweep", send(game.sweep(), KEYS.stranger)
