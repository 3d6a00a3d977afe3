"""What a value from a file must look like.

A shape refuses a value that does not fit, and returns one that does with its ids made this
server's.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from typing import Any

from django.db.models import Model

from campaigns.errors import Refusal
from retinue.exports import limits

# By table, the id that each of the file's rows takes.
Ids = Mapping[str, Mapping[int, int]]
Shape = Callable[[Any, Ids], Any]
MOST = 10**15
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class Misfit(Exception):
    """Whoever catches this knows which row it was in."""


def damaged(why: str) -> Refusal:
    return Refusal(f"This file is damaged: {why}.")


def shown(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    words = "null" if value is None else _UNSTORABLE.sub("?", str(value))
    return f"“{words[:40]}{'…' * (len(words) > 40)}”"


def expected(what: str, value: object) -> Misfit:
    return Misfit(f"expected {what}, found {shown(value)}")


def switch(value: Any, ids: Ids) -> bool:
    if not isinstance(value, bool):
        raise expected("true or false", value)
    return value


def whole(least: int = 0, most: int = MOST) -> Shape:
    def shape(value: Any, ids: Ids) -> int:
        if type(value) is not int or not least <= value <= most:
            raise expected(f"a whole number from {least:,} to {most:,}", value)
        return value

    return shape


def text(most: int = limits.ROW) -> Shape:
    def shape(value: Any, ids: Ids) -> str:
        if not isinstance(value, str) or len(value) > most:
            raise expected(f"text of at most {most:,} characters", value)
        if _UNSTORABLE.search(value):
            raise Misfit(f"{shown(value)} holds a character that is not text")
        return value

    return shape


def not_blank(most: int) -> Shape:
    words = text(most)

    def shape(value: Any, ids: Ids) -> Any:
        if not words(value, ids).strip():
            raise expected("text that is not blank", value)
        return value

    return shape


def matching(pattern: str, what: str) -> Shape:
    def shape(value: Any, ids: Ids) -> str:
        if not isinstance(value, str) or not re.fullmatch(pattern, value):
            raise expected(what, value)
        return value

    return shape


def one_of(choices: Iterable[Any]) -> Shape:
    allowed = list(choices)

    def shape(value: Any, ids: Ids) -> Any:
        if type(value) not in (str, int) or value not in allowed:
            raise expected(f"one of {', '.join(map(shown, allowed))}", value)
        return value

    return shape


def time(value: Any, ids: Ids) -> Any:
    try:
        moment = datetime.fromisoformat(value)
    except (TypeError, ValueError):
        moment = None
    if moment is None or moment.tzinfo is None or not 1970 <= moment.year < 9000:
        raise expected("a time like 2030-01-31T19:30:00+00:00", value)
    return value


def optional(inner: Shape) -> Shape:
    return lambda value, ids: None if value is None else inner(value, ids)


def each(inner: Shape, most: int = limits.ROW, least: int = 0) -> Shape:
    def shape(value: Any, ids: Ids) -> list[Any]:
        if not isinstance(value, list) or not least <= len(value) <= most:
            raise expected(f"a list of {least} to {most:,}", value)
        return [inner(part, ids) for part in value]

    return shape


def in_order(*parts: Shape) -> Shape:
    def shape(value: Any, ids: Ids) -> list[Any]:
        if not isinstance(value, list) or len(value) != len(parts):
            raise expected(f"a list of {len(parts)}", value)
        return [inner(part, ids) for inner, part in zip(parts, value, strict=True)]

    return shape


def pairs(keys: Shape, values: Shape) -> Shape:
    def shape(value: Any, ids: Ids) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise expected("an object", value)
        return {keys(key, ids): values(part, ids) for key, part in value.items()}

    return shape


def record(needed: Mapping[str, Shape], spare: Mapping[str, Shape] | None = None) -> Shape:
    known = {**needed, **(spare or {})}

    def shape(value: Any, ids: Ids) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise expected("an object", value)
        if missing := needed.keys() - value.keys():
            raise Misfit(f"{shown(min(missing))} is missing")
        fitted = {}
        for name, part in value.items():
            if name not in known:
                raise Misfit(f"{shown(name)} does not belong here, or is from a newer Retinue")
            try:
                fitted[name] = known[name](part, ids)
            except Misfit as misfit:
                raise Misfit(f"{name}: {misfit}") from None
        return fitted

    return shape


def anything(value: Any, ids: Ids, depth: int = 0) -> Any:
    """Any JSON that both databases can store."""
    if depth > limits.DEPTH:
        raise Misfit("it is nested too deeply")
    if isinstance(value, list | dict):
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            anything(part, ids, depth + 1)
    elif isinstance(value, str):
        text()(value, ids)
    elif value is not None and not abs(value) <= MOST:
        raise expected("a smaller number", value)
    return value


def id_of(model: type[Model]) -> Shape:
    label = model._meta.label_lower

    def shape(value: Any, ids: Ids) -> int:
        if type(value) is not int or value not in ids[label]:
            raise Misfit(f"the file has no {label} with the id {shown(value)}")
        return ids[label][value]

    return shape


def spelled(inner: Shape) -> Shape:
    """An id that is written as text."""
    digits = matching("[0-9]{1,18}", "an id")
    return lambda value, ids: str(inner(int(digits(value, ids)), ids))
