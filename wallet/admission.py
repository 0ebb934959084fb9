"""The operator's conditions for paid play: terms that the player has accepted, and an allowed country."""

from django.conf import settings
from django.utils.translation import gettext as _

from core.refusals import Refusal
from core.remembering import remembered
from players import countries, terms
from players.models import Player
from wallet.models import Binding


def refusal_of(player: Player) -> Refusal | None:
    """They bind new stakes and buying tickets, and never claiming or redeeming."""
    version = terms.version()
    if not version and settings.CHAIN_URL and _is_real_money():
        return Refusal(_("Play for tickets opens once this site has published its terms."), code="no_terms")
    if not (version or countries.are_limited()):
        return None
    # Read afresh, since the caller's player may be from before they accepted. Bots are not asked.
    people = Player.objects.filter(pk=player.pk, bot=None)
    for accepted, country in people.values_list("terms_version", "country"):
        if not (country or countries.allows(country)):
            text = _("We cannot tell your country, so you cannot play for tickets. Free games are open.")
            return Refusal(text, code="country")
        if not countries.allows(country):
            return Refusal(
                _("Play for tickets is not offered in your country. Free games are open."), code="country"
            )
        if accepted < version:
            return Refusal(_("To play for tickets, accept the site’s terms first."), code="terms")
    return None


def check(player: Player) -> None:
    if refusal := refusal_of(player):
        raise refusal


@remembered(Binding)
def _is_real_money() -> bool:
    return Binding.objects.filter(play_money=False).exists()
