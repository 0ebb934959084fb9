"""Who is behind an address."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from eth_typing import ChecksumAddress
from eth_utils.address import to_checksum_address

from core.refusals import Refusal
from players import names
from players.models import Player
from wallet.addresses import parse_address
from wallet.models import Binding, Wallet
from wallet.templatetags.wallets import shortened

CONTRACT_NAMES = {"fund": gettext_lazy("the Fund"), "treasury": gettext_lazy("the Treasury")}


@dataclass(frozen=True)
class Party:
    address: ChecksumAddress
    player: Player | None = None
    contract: str = ""  # Its role, if it is one of the site's.

    def __str__(self) -> str:
        if self.player:
            return self.player.shown_name
        return str(CONTRACT_NAMES.get(self.contract) or shortened(self.address))


def parties(addresses: Iterable[str]) -> dict[str, Party]:
    wanted, binding = set(addresses), Binding.objects.get()
    roles = {address: role for role, address in binding.addresses.items()} | {binding.launcher: "launcher"}
    wallets = Wallet.objects.filter(address__in=wanted).select_related("player")
    players = {wallet.address: wallet.player for wallet in wallets}
    return {each: Party(to_checksum_address(each), players.get(each), roles.get(each, "")) for each in wanted}


def find(typed: str) -> Party:
    """By address or by user name."""
    address = _address_of(typed.strip())
    return parties([address])[address]


def _address_of(typed: str) -> str:
    looks_like_address = typed.lower().startswith("0x")
    name = typed.removeprefix("@")
    player = Player.objects.filter(username__iexact=name).first() if len(name) <= names.LONGEST else None
    if player is None:
        if looks_like_address or len(name) > names.LONGEST:
            return parse_address(typed)
        raise Refusal(_("No player is called “%s”. Check the name, or give an address.") % name)
    if wallet := Wallet.objects.filter(player=player).first():
        return wallet.address
    raise Refusal(_("%s has not connected a wallet yet.") % player.username)
