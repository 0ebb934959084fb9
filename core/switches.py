"""What the operator has turned off: a game as "game:KEY", a paid format by its mode, "store" or "shares"."""

from core.models import Switches
from core.remembering import remembered

STORE, SHARES = "store", "shares"


def is_on(key: str) -> bool:
    return key not in _off()


@remembered(Switches)
def _off() -> list[str]:
    return Switches.objects.values_list("off", flat=True).first() or []
