"""What every change of a wizard or an item begins with, and putting items on wizards."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from core import locks
from core.refusals import Refusal
from players.models import Player
from race import economy
from race.models import Choice, Flight, Item, Wizard
from wallet.bridge.news import tell_owners
from wallet.extensions.blueprints import Installed
from wallet.models import Wallet

EXTENSION = "collection"


def lock() -> None:
    """One lock covers all wizards, items, draws and vouchers, since each change is short."""
    locks.take(locks.Level.OWNER, "collection")


def address_of(player_id: int | None) -> str:
    return Wallet.objects.filter(player=player_id or 0).values_list("address", flat=True).first() or ""


def wizards_of(address: str) -> QuerySet[Wizard]:
    return Wizard.objects.filter(owner=address, token_id__isnull=False).order_by("token_id")


def items_of(address: str) -> QuerySet[Item]:
    return Item.objects.filter(owner=address).exclude(place=Item.Place.BURNT)


def chosen_wizard(player: Player) -> Wizard | None:
    """The one that the player races for MW: their pick, or else their first."""
    if not (address := address_of(player.pk)):
        return None
    choice, own = Choice.objects.filter(player=player).first(), wizards_of(address)
    if choice and choice.prefers_loan:
        return None
    return (choice and own.filter(pk=choice.own_id or 0).first()) or own.first()


def own_item(address: str, item_id: int) -> Item:
    if item := items_of(address).filter(pk=item_id).select_related("wizard").first():
        return item
    raise Refusal(_("That item is not yours, or no longer exists. Nothing was changed."), code="not_own")


def is_racing(item: Item) -> bool:
    return item.flights.filter(status=Flight.Status.RACING).exists()


def check_changeable(item: Item) -> None:
    """It must be on the site, and neither listed nor racing."""
    if item.place == Item.Place.LEAVING:
        raise Refusal(_("%s has a voucher out. Use that, or wait until it comes back.") % item, code="minted")
    if item.place == Item.Place.CHAIN:
        raise Refusal(_("%s is minted. Hand it back first.") % item, code="minted")
    _check_unlisted(item)
    if is_racing(item):
        raise Refusal(_("%s is in a race. Wait until that ends.") % item, code="racing")


def check_spare(item: Item) -> None:
    """It must be changeable, and on no wizard."""
    check_changeable(item)
    if item.wizard:
        text = _("%(item)s is on %(wizard)s. Take it off first.")
        raise Refusal(text % {"item": item, "wizard": item.wizard}, code="equipped")


def check_not_promised(item: Item) -> None:
    """A buyer of a wizard gets the broom that they saw on it."""
    if item.wizard and item.wizard.price_units and goes_with_wizard(item):
        text = _("%(item)s is for sale with %(wizard)s. Take that offer back first.")
        raise Refusal(text % {"item": item, "wizard": item.wizard}, code="listed")


def check_unsold(installed: Installed, wizards: QuerySet[Wizard]) -> None:
    """Before a broom leaves them. The chain may have a sale that the site has not booked yet."""
    for wizard in wizards.exclude(token_id=None):
        holder = installed.deployment.chain.read(installed["wizards"].functions.ownerOf(wizard.token_id))
        if holder != wizard.owner:
            raise Refusal(_("%s has just changed hands, with its broom.") % wizard, code="not_own")


def goes_with_wizard(item: Item) -> bool:
    return not item.is_spell and item.place == Item.Place.SITE


@locks.atomic
def equip(*, address: str, token_id: int, slot: int, item_id: int | None) -> None:
    """Without an item, the slot is emptied. An item that is on another wizard moves."""
    lock()
    if (wizard := wizards_of(address).filter(token_id=token_id).first()) is None:
        raise Refusal(_("That wizard is not in your wallet."), code="not_own")
    item = None if item_id is None else own_item(address, item_id)
    if slot not in economy.SLOTS or (item and item.is_spell == (slot == economy.BROOM_SLOT)):
        raise Refusal(_("A wizard has one slot for a broom, and two for spells."))
    worn = wizard.slots[slot]
    for each in filter(None, (item, worn) if item != worn else ()):
        _check_unlisted(each)
        check_not_promised(each)
    if item and item != worn and is_racing(item):
        raise Refusal(_("%s is in a race. Wait until that ends.") % item, code="racing")
    wizard.items.filter(slot=slot).update(wizard=None, slot=None)
    Item.objects.filter(pk=item_id or 0).update(wizard=wizard, slot=slot)
    tell_owners(address)


def hand_over(item: Item, address: str, *, place: Item.Place) -> None:
    """With a new owner, it leaves its wizard. The caller holds the lock."""
    if item.owner != address:
        item.wizard, item.slot = None, None
    tell_owners(item.owner, address)
    item.owner, item.place, item.price_units = address, place, 0
    item.save()


def _check_unlisted(item: Item) -> None:
    if item.price_units:
        raise Refusal(_("%s is on the market. Take it off the market first.") % item, code="listed")
