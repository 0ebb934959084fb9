"""The titles of the demo's events, such as "Otter Cup". They are stored in English."""

from django.utils.translation import pgettext_lazy

NAMES = {
    "Otter": pgettext_lazy("demo event", "Otter"),
    "Comet": pgettext_lazy("demo event", "Comet"),
    "Mango": pgettext_lazy("demo event", "Mango"),
    "Puffin": pgettext_lazy("demo event", "Puffin"),
    "Cactus": pgettext_lazy("demo event", "Cactus"),
    "Rocket": pgettext_lazy("demo event", "Rocket"),
    "Walrus": pgettext_lazy("demo event", "Walrus"),
    "Acorn": pgettext_lazy("demo event", "Acorn"),
}
KINDS = {"Cup": pgettext_lazy("demo event", "%s Cup"), "Tour": pgettext_lazy("demo event", "%s Tour")}


def translated(title: str) -> str:
    name, _space, kind = title.partition(" ")
    return KINDS[kind] % NAMES[name] if name in NAMES and kind in KINDS else title
