"""Making a wizard what its logs say. The caller holds the collection's lock."""

from django.utils.crypto import salted_hmac

from engine.seeds import PLAYER_BYTES
from race import economy
from race.collection import owning, summoning
from race.models import Wizard
from wallet.bridge.news import tell_owners
from wallet.extensions.following import logs_of
from wallet.models import ExtensionLog


def follow(token_ids: list[int]) -> None:
    histories = {token_id: list(logs_of(f"wizard:{token_id}")) for token_id in token_ids}
    # A reorganisation may have given wizards other ids, or undone them.
    before = list(Wizard.objects.filter(token_id__in=token_ids).values_list("pk", flat=True))
    Wizard.objects.filter(pk__in=before).update(token_id=None)
    for token_id, logs in histories.items():
        if logs:
            _follow(_minted(logs[0]), token_id, logs)
    for undone in Wizard.objects.filter(pk__in=before, token_id=None):
        undone.price_units = 0
        _pass_on(undone, "")


def _minted(log: ExtensionLog) -> Wizard:
    minter, key = log.args["minter"], f"{log.args['minter']}:{log.args['serial']}"
    # Nobody can foresee it, and it is the same again after a restore.
    look = int.from_bytes(salted_hmac("race.look", key, algorithm="sha256").digest()[:4])
    wizard, is_new = Wizard.objects.get_or_create(
        key=key, defaults={"kind": 0, "look": look, "owner": minter}
    )
    wizard.kind = log.args["kind"]
    if is_new:
        # The minter's bytes are those of their transaction's hash.
        added = bytes.fromhex(log.transaction_hash[2:])[:PLAYER_BYTES]
        for slot, item in enumerate(summoning.use(summoning.next_draw(minter), economy.KIT, added)):
            item.wizard, item.slot = wizard, slot
            item.save()
    return wizard


def _follow(wizard: Wizard, token_id: int, logs: list[ExtensionLog]) -> None:
    owner, wizard.token_id = "", token_id
    for log in logs:
        if log.event == "Transfer":
            owner, wizard.price_units = log.args["to"], 0
        elif log.event == "Offered":
            wizard.price_units, wizard.offer_number = log.args["price"], log.args["number"]
    wizard.is_unannounced &= logs[-1].event != "MetadataUpdate"
    _pass_on(wizard, owner)


def _pass_on(wizard: Wizard, owner: str) -> None:
    """An unminted broom goes with the wizard. Everything else stays with its owner."""
    for item in wizard.items.exclude(owner=owner):
        if owner and owning.goes_with_wizard(item):
            item.owner = owner
        else:
            item.wizard, item.slot = None, None
        item.save()
    tell_owners(wizard.owner, owner)
    wizard.owner = owner
    wizard.save()
