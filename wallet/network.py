"""The site's chain, as players and their wallets are told of it."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from wallet.binding import site_deployment
from wallet.chain.client import NodeDown
from wallet.chain.deployment import Deployment
from wallet.models import Binding
from wallet.practice.keys import practice_folder
from wallet.practice.process import running_url


@dataclass(frozen=True)
class Network:
    chain_id: int
    name: str
    is_practice: bool
    token: str

    @property
    def for_wallets(self) -> dict[str, Any]:
        """The argument of `wallet_addEthereumChain`. Never FIF_CHAIN_URL, which may hold an API key."""
        url = settings.PUBLIC_CHAIN_URL or (self.is_practice and running_url(practice_folder()))
        return {
            "chainId": hex(self.chain_id),
            "chainName": self.name,
            "nativeCurrency": {"name": settings.GAS_COIN, "symbol": settings.GAS_COIN, "decimals": 18},
            "rpcUrls": [url] if url else [],
        } | ({"blockExplorerUrls": [settings.EXPLORER_URL]} if settings.EXPLORER_URL else {})


def site_network() -> Network | None:
    """None until the site has first been served."""
    if (binding := Binding.objects.first()) is None:
        return None
    usual = _("Find it First practice chain") if binding.is_practice else _("Chain %d") % binding.chain_id
    return Network(
        binding.chain_id, settings.CHAIN_NAME or usual, binding.is_practice, binding.addresses["token"]
    )


def contracts() -> Deployment:
    """The site's deployment. Raises only ChainError."""
    try:
        return site_deployment()
    except Binding.DoesNotExist:
        raise NodeDown("The site has no chain yet.") from None


@lru_cache(1)
def reserve_name(deployment: Deployment) -> str:
    return str(deployment.chain.read(deployment.reserve.functions.symbol()))
