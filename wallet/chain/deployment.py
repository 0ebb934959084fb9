"""The contracts of one deployment, found from its launcher's address.

Each version only adds to the interface of the one before, so the newest build describes them all.
"""

from dataclasses import dataclass
from typing import Any, Self

from eth_typing import ChecksumAddress
from web3.contract import Contract

from wallet.chain.client import Chain, ChainError, NodeDown, Reverted

VERSION = 2

# In the order of their creation. A play-money reserve, if there is one, comes before them.
CONTRACTS = {
    "token": "FIFToken",
    "ticket": "FIFTicket",
    "votes": "WinnerCoin",
    "badge": "WinnerBadge",
    "treasury": "Treasury",
    "game": "Game",
    "fund": "Fund",
}


@dataclass(frozen=True)
class Deployment:
    chain: Chain
    launcher: ChecksumAddress
    first_block: int
    play_money: bool
    version: int
    reserve_scale: int  # how many of the reserve coin's smallest units make one of ours
    reserve: Contract
    token: Contract
    ticket: Contract
    votes: Contract
    badge: Contract
    treasury: Contract
    game: Contract
    fund: Contract

    @classmethod
    def at(cls, chain: Chain, address: ChecksumAddress) -> Self:
        launcher = chain.contract("Launcher", address).functions
        try:
            created, size = chain.read(launcher.created()), chain.read(launcher.size())
        except NodeDown:
            raise
        except ChainError as error:
            raise ChainError(f"There is no deployment at {address} on {chain.identity}.") from error
        if len(created) < max(size, len(CONTRACTS)):
            raise ChainError(f"The deployment at {address} is unfinished. Run the same `fif deploy` again.")
        addresses = dict(zip(CONTRACTS, created[-len(CONTRACTS) :], strict=True))
        token, version = chain.contract("FIFToken", addresses["token"]).functions, version_of(chain, address)
        addresses["reserve"] = chain.read(token.reserve())
        first_block, scale = (
            chain.read(launcher.firstBlock()),
            chain.read(token.reserveScale()) if version > 1 else 1,
        )
        return cls.known(chain, address, first_block, size > len(CONTRACTS), version, scale, addresses)

    @classmethod
    def known(
        cls,
        chain: Chain,
        launcher: ChecksumAddress,
        first_block: int,
        play_money: bool,
        version: int,
        reserve_scale: int,
        addresses: dict[str, Any],
    ) -> Self:
        """Asks the node nothing. Any reserve coin is read through the play coin's ERC-20 interface."""
        names = CONTRACTS | {"reserve": "PlayCoin"}
        contracts = {role: chain.contract(name, addresses[role]) for role, name in names.items()}
        return cls(chain, launcher, first_block, play_money, version, reserve_scale, **contracts)

    @property
    def addresses(self) -> dict[str, ChecksumAddress]:
        return {role: getattr(self, role).address for role in ("reserve", *CONTRACTS)}

    @property
    def own_addresses(self) -> list[ChecksumAddress]:
        """Without the reserve coin, most of whose logs are other people's."""
        return [getattr(self, role).address for role in CONTRACTS]


def version_of(chain: Chain, launcher: ChecksumAddress) -> int:
    try:
        return int(chain.read(chain.contract("Launcher", launcher).functions.VERSION()))
    except Reverted:
        return 1
