"""The operator's conditions for paid play: terms that the player has accepted, and an allowed country."""

from datetime import datetime

from django.conf import settings
from django.utils.translation import gettext as _

from core.refusals import Refusal
from core.remembering import remembered
from players import countries, terms
from players.models import LegalText, Player
from wallet.models import Binding


def refusal_of(player: Player) -> Refusal | None:
    """They bind new stakes and buying tickets, and never claiming or redeeming."""
    version = terms.version()
    if lacks_terms():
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


def lacks_terms() -> bool:
    """Then nobody is admitted."""
    return not terms.version() and bool(settings.CHAIN_URL) and _is_real_money()


def has_changed(*, since: datetime) -> bool:
    """Return True if players who were admitted at that time may have been shut out."""
    current = terms.latest(LegalText.Kind.TERMS)
    times = [current and current.published_at, countries.rules().changed_at]
    return lacks_terms() or any(time and time > since for time in times)


@remembered(Binding)
def _is_real_money() -> bool:
    return Binding.objects.filter(play_money=False).exists()
