"""Queries whose SQL is built once.

Django takes longer to build a query than the database takes to answer it, and every screen asks
the same dozen after every action. No rows are kept, so nothing here can go stale.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import Any, Generic, TypeVar, TypeVarTuple

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]

Row = TypeVar("Row", bound=Model)
Arguments = TypeVarTuple("Arguments")
_UNLIKELY = 7_777_777_777_000


def compiled(build: Callable[[*Arguments], QuerySet[Row]]) -> Callable[[*Arguments], list[Row]]:
    """For a function of ids, text and rows that only puts them in filters, as they are.

    It is called once, with stand-ins, so it must not branch on them or read a row's fields.
    """
    query: _Query[Row] | None = None

    @wraps(build)
    def fetch(*arguments: *Arguments) -> list[Row]:
        nonlocal query
        query = query or _Query(build, arguments)
        return query.rows(arguments)

    return fetch


def first(rows: Sequence[Row]) -> Row | None:
    return rows[0] if rows else None


def update(model: type[Row], rows: Iterable[Row], columns: Iterable[str]) -> None:
    """What bulk_update does, without building an expression for each value."""
    connection = connections[DEFAULT_DB_ALIAS]
    fields: list[Any] = [*map(model._meta.get_field, columns), model._meta.pk]
    *changed, key = (f"{connection.ops.quote_name(field.column)} = %s" for field in fields)
    table = connection.ops.quote_name(model._meta.db_table)
    values = [
        [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
        for row in rows
    ]
    sql = f"UPDATE {table} SET {', '.join(changed)} WHERE {key}"
    with _cursor(connection, "UPDATE") as cursor:  # one for them all: columns come in any mixture
        if len(values) == 1:
            cursor.execute(sql, values[0])
        else:
            cursor.executemany(sql, values)


class _Query(Generic[Row]):
    def __init__(self, build: Callable[..., QuerySet[Row]], examples: Sequence[object]) -> None:
        stand_ins = [_stand_in(one, _UNLIKELY + at) for at, one in enumerate(examples)]
        queryset: Any = build(*stand_ins)
        self.db, self.model = queryset.db, queryset.model
        compiler = queryset.query.get_compiler(self.db)
        self.sql, self.params = compiler.as_sql()
        marks = [_value(one) for one in stand_ins]
        if unused := [mark for mark in marks if mark not in self.params]:
            raise TypeError(f"{build.__name__} alters or ignores its argument: {unused[0]!r}")
        self.places = [(at, marks.index(p)) for at, p in enumerate(self.params) if p in marks]
        own = compiler.klass_info["select_fields"]
        self.own = slice(own[0], own[-1] + 1)
        self.names = [column.target.attname for column, *_ in compiler.select[self.own]]
        self.converters = compiler.get_converters([column for column, *_ in compiler.select])
        self.joined = get_related_populators(compiler.klass_info, compiler.select, self.db)
        for join in self.joined:
            # A sheet that pointed back at its character would leave both to the garbage collector.
            join.remote_setter = lambda *_: None
        # As in campaign.characters.all(), where each row is given that very campaign.
        self.parents = [
            (field, marks.index(pk))
            for field, known in queryset._known_related_objects.items()
            for pk in known
        ]

    def rows(self, arguments: Sequence[Any]) -> list[Row]:
        params, connection = list(self.params), connections[self.db]
        for at, argument in self.places:
            params[at] = _value(arguments[argument])
        with _cursor(connection, self.sql) as cursor:
            cursor.execute(self.sql, params)
            found = list(map(list, cursor.fetchall()))
        for at, (converters, column) in self.converters.items():
            for convert in converters:
                for values in found:
                    values[at] = convert(values[at], column, connection)
        rows = [self.model.from_db(self.db, self.names, values[self.own]) for values in found]
        for join in self.joined:
            for values, row in zip(found, rows, strict=True):
                join.populate(values, row)
        for field, argument in self.parents:
            for row in rows:
                field.set_cached_value(row, arguments[argument])
        return rows


@contextmanager
def _cursor(connection: Any, statement: str) -> Iterator[Any]:
    """On PostgreSQL, one that is kept for this statement, since setting up is most of its cost.

    It prepares the statement too. Django's other queries cannot be: that allows 65,535 values.
    """
    if connection.vendor != "postgresql":
        with connection.cursor() as cursor:
            yield cursor
        return
    if connection.connection is None:
        connection.ensure_connection()
    kept = vars(connection.connection).setdefault("cursors", {})
    with connection.wrap_database_errors:
        if statement not in kept:
            kept[statement] = _psycopg_cursor(connection.connection)
        yield connection._prepare_cursor(kept[statement])


def _psycopg_cursor(connection: Any) -> Any:
    """It reads times in C. Django's reader gives the same UTC, in Python."""
    import psycopg

    cursor, times = psycopg.Cursor(connection), psycopg.adapters.types["timestamptz"].oid
    if reader := psycopg.adapters.get_loader(times, psycopg.pq.Format.TEXT):
        cursor.adapters.register_loader(times, reader)
    return cursor


def _stand_in(example: object, number: int) -> object:
    if isinstance(example, Model):
        return type(example)(pk=number)
    return str(number) if isinstance(example, str) else number


def _value(argument: object) -> object:
    return argument.pk if isinstance(argument, Model) else argument
