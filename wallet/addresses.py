import re

from django.utils.translation import gettext as _
from eth_typing import ChecksumAddress
from eth_utils.address import to_checksum_address

from core.refusals import Refusal


def parse_address(typed: str) -> ChecksumAddress:
    """An address in one case is taken as it is. Mixed case is a checksum, and must be right."""
    found = re.fullmatch(r"0[xX]([0-9a-fA-F]{40})", typed.strip())
    if found is None:
        raise Refusal(_("An address is 0x and 40 hexadecimal digits."))
    digits = found[1]
    address = to_checksum_address(digits.lower())
    if digits not in (digits.lower(), digits.upper(), address[2:]):
        raise Refusal(_("That address has a wrong checksum, so it is probably mistyped."))
    if int(digits, 16) == 0:
        raise Refusal(_("That is the zero address, which is nobody’s."))
    return address
