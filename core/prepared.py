"""Queries whose SQL is written once, since the ORM takes far longer to write one than the database to run it.

Only the SQL is kept: each call reads the database. The decorated function runs once, with placeholders for
its arguments. So it may only pass them to lookups, and must not test them, add to them or read the clock.
"""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime
from functools import lru_cache, wraps
from typing import Any, ParamSpec, Self, TypeVar, get_args, get_origin, get_type_hints
from uuid import UUID

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models import Model, QuerySet
from solo.models import SingletonModel

P = ParamSpec("P")
M = TypeVar("M", bound=Model)
Row = Sequence[Any]

# By an argument's annotation. A `Sequence` of one of these is for `In(F(name), values)`.
FIELDS: dict[type, "models.Field[Any, Any]"] = {
    bool: models.BooleanField(),
    int: models.BigIntegerField(),
    str: models.TextField(),
    UUID: models.UUIDField(),
    date: models.DateField(),
    datetime: models.DateTimeField(),
}
MAX_LENGTHS = 128  # each length of a sequence has its own SQL


class Placeholder(models.Expression):
    def __init__(self, index: int, kind: type) -> None:
        super().__init__(FIELDS[kind])
        self.index = index

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


def rows(build: Callable[P, QuerySet[Any, Any]]) -> Callable[P, list[Row]]:
    """For a function that returns a `values_list`. Call it with positional arguments."""
    statement = _Statement(build, lambda found: (found, lambda row: row))
    return wraps(build)(lambda *arguments: statement.run(arguments))  # type: ignore[return-value]


def objects(
    *related: str, defer: Sequence[str] = ()
) -> Callable[[Callable[P, QuerySet[M]]], Callable[P, list[M]]]:
    """For a function that returns model instances. The arguments replace `select_related` and `defer`."""

    def decorate(build: Callable[P, QuerySet[M]]) -> Callable[P, list[M]]:
        statement = _Statement(build, lambda found: _as_objects(found, _Reader(found.model, related, defer)))
        return wraps(build)(lambda *arguments: statement.run(arguments))  # type: ignore[return-value]

    return decorate


def first(found: list[M]) -> M | None:
    return found[0] if found else None


class Singleton(SingletonModel):
    class Meta:
        abstract = True

    @classmethod
    def get_solo(cls) -> Self:
        return first(_reader_of(cls)()) or super().get_solo()


@lru_cache
def _reader_of(model: Any) -> Callable[[], list[Any]]:
    def only_row() -> QuerySet[Any]:
        found: QuerySet[Any] = model.objects.filter(pk=model.singleton_instance_id)
        return found

    return objects()(only_row)


Shape = Callable[[Any], tuple[Any, Callable[[Row], Any]]]


class _Statement:
    """`shape` turns the function's queryset into a `values_list`, and gives what to make of each row."""

    def __init__(self, build: Callable[..., Any], shape: Shape) -> None:
        self._build, self._shape = build, shape
        self._kinds = [kind for name, kind in get_type_hints(build).items() if name != "return"]
        self._is_sequence = [get_origin(kind) is Sequence for kind in self._kinds]
        self._compiled = lru_cache(MAX_LENGTHS)(self._compile)

    def run(self, arguments: Sequence[Any]) -> list[Any]:
        connection, values, lengths = connections[DEFAULT_DB_ALIAS], list[Any](), list[int]()
        for argument, is_sequence in zip(arguments, self._is_sequence, strict=True):
            values += argument if is_sequence else [argument]
            lengths.append(len(argument) if is_sequence else 1)
        try:
            sql, parameters, converters, make = self._compiled(connection.vendor, *lengths)
        except EmptyResultSet:
            return []
        filled = [
            each.output_field.get_db_prep_value(values[each.index], connection)
            if isinstance(each, Placeholder)
            else each
            for each in parameters
        ]
        with connection.cursor() as cursor:
            cursor.execute(sql, filled)
            found = [list(row) for row in cursor.fetchall()]
        for column, (functions, expression) in converters.items():
            for convert in functions:
                for row in found:
                    row[column] = convert(row[column], expression, connection)
        return [make(row) for row in found]

    def _compile(self, vendor: str, *lengths: int) -> tuple[str, Row, dict[int, Any], Callable[[Row], Any]]:
        indexes, arguments = iter(range(sum(lengths))), list[Any]()
        for kind, is_sequence, length in zip(self._kinds, self._is_sequence, lengths, strict=True):
            own = [Placeholder(next(indexes), (get_args(kind) or [kind])[0]) for _ in range(length)]
            arguments.append(own if is_sequence else own[0])
        queryset, make = self._shape(self._build(*arguments))
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        return sql, parameters, compiler.get_converters([each[0] for each in compiler.select]), make


class _Reader:
    """Makes an instance, and those that are related to it, from their columns of a row."""

    def __init__(self, model: Any, related: Sequence[str], deferred: Sequence[str] = ()) -> None:
        self.model = model
        self.names = [field.attname for field in model._meta.concrete_fields if field.name not in deferred]
        self.key_column = self.names.index(model._meta.pk.attname)
        paths = [path.partition("__") for path in related]
        self.relations = {
            (field := model._meta.get_field(name)): _Reader(
                field.related_model, [rest for head, _, rest in paths if head == name and rest]
            )
            for name in dict.fromkeys(head for head, _, _ in paths)
        }

    def columns(self) -> list[str]:
        return self.names + [
            f"{field.name}__{column}"
            for field, reader in self.relations.items()
            for column in reader.columns()
        ]

    def read(self, values: Iterator[Any]) -> Any:
        own = [next(values) for _ in self.names]
        others = [(field, reader.read(values)) for field, reader in self.relations.items()]
        if own[self.key_column] is None:  # An outer join found nothing.
            return None
        instance = self.model.from_db(DEFAULT_DB_ALIAS, self.names, own)
        for field, other in others:
            field.set_cached_value(instance, other)
            if other is not None and field.one_to_one:
                field.remote_field.set_cached_value(other, instance)
        return instance


def _as_objects(queryset: Any, reader: _Reader) -> tuple[Any, Callable[[Row], Any]]:
    annotations = list(queryset.query.annotation_select)

    def make(row: Row) -> Any:
        instance = reader.read(values := iter(row))
        vars(instance).update(zip(annotations, values, strict=False))
        return instance

    return queryset.values_list(*reader.columns(), *annotations), make
