"""All that is stored about a player, found by walking the relations, so that no app can be forgotten."""

import json
import re
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from functools import reduce
from operator import or_
from typing import Any

from django.apps import apps
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import BinaryField, Field, ForeignObjectRel, Model, Q

from players.models import Player, PlayLimit
from wallet import linking
from wallet.models import Account, Transfer, Wallet

OWNER_FIELDS = ("player", "user")
ADDRESS_LENGTH = 42
ROWS_AT_ONCE = 500
# What would open the account, what is about other players, and timers, which can betray a hidden deadline.
WITHHELD = re.compile(
    r"players\.player\.password|mfa\.authenticator\.data|account\.emailconfirmation\.key"
    r"|socialaccount\.socialtoken\.token.*|players\.pushtarget\.endpoint|(?!wallet\.).*\.due_at|.*\..*fuse.*"
)


class _Encoder(DjangoJSONEncoder):
    def default(self, value: Any) -> Any:
        return b64encode(value).decode() if isinstance(value, bytes | memoryview) else super().default(value)


def relations_to(model: type[Model]) -> list[ForeignObjectRel]:
    fields = model._meta.get_fields(include_hidden=True)
    return [each for each in fields if isinstance(each, ForeignObjectRel) and not each.many_to_many]


def as_json(player: Player, *, now: datetime) -> Iterator[str]:
    """An object with a list of rows for each table that has any. Bytes are in Base64."""
    yield f'{{"exported_at": "{now.isoformat()}"'
    for model, conditions in _tables(player).items():
        names = [each.attname for each in model._meta.concrete_fields if not _is_withheld(each)]
        is_open = False
        for rows in _batches(model, reduce(or_, conditions), names):
            lines = ",\n".join(json.dumps(row, cls=_Encoder, ensure_ascii=False) for row in rows)
            yield (",\n" if is_open else f',\n"{model._meta.label_lower}": [\n') + lines
            is_open = True
        if is_open:
            yield "\n]"
    yield "}\n"


def _batches(model: type[Model], condition: Q, names: list[str]) -> Iterator[list[dict[str, Any]]]:
    """No cursor stays open for a slow reader. The keys come first, as paging would repeat the search."""
    table = model._base_manager.order_by("pk")
    keys = list(table.filter(condition).values_list("pk", flat=True).iterator())
    for first in range(0, len(keys), ROWS_AT_ONCE):
        if rows := list(table.filter(pk__in=keys[first : first + ROWS_AT_ONCE]).values(*names)):
            yield rows


def _tables(player: Player) -> dict[type[Model], list[Q]]:
    found = defaultdict[type[Model], list[Q]](list, {Player: [Q(pk=player.pk)]})
    relations = relations_to(Player)
    about_players = {each.field.model for each in relations}
    owned = {each.field.model for each in relations if each.field.name in OWNER_FIELDS}
    for relation in relations:
        model, name = relation.field.model, relation.field.name
        if name in OWNER_FIELDS:
            own = model._base_manager.filter(**{name: player})
            # Such as the moves of a run. A part that names a player is theirs, and is found by that.
            for part in relations_to(model):
                if part.field.model not in about_players:
                    found[part.field.model].append(Q(**{f"{part.field.name}__in": own}))
        elif model in owned:
            continue  # Someone else's row, such as their block of this player.
        found[model].append(Q(**{name: player}))
    found[PlayLimit].append(Q(subject__in=linking.limit_subjects(player)))
    for address in Wallet.objects.filter(player=player).values_list("address", flat=True):
        for model in set(apps.get_models()) - about_players:
            for field in model._meta.concrete_fields:
                if field.max_length == ADDRESS_LENGTH:
                    found[model].append(Q(**{field.name: address}))
        accounts = Account.objects.filter(address=address)
        found[Transfer].append(Q(source__in=accounts) | Q(target__in=accounts))
    return found


def _is_withheld(field: Field[Any, Any]) -> bool:
    is_a_games_secret = isinstance(field, BinaryField) and field.name in ("secret", "seed")
    return is_a_games_secret or bool(WITHHELD.fullmatch(f"{field.model._meta.label_lower}.{field.name}"))
