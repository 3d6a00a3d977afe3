from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any

import jinja2
from django.template import defaultfilters
from django.templatetags.static import static
from django.urls import reverse
from django_htmx.jinja import htmx_script

from retinue.templating import paper, screen
from retinue.templating.compiler import Compiler, LightContext
from rules.words import signed

_DJANGOS = ("capfirst", "date", "default_if_none", "linebreaksbr", "pluralize", "truncatechars")


class Environment(jinja2.Environment):
    """A name that is missing is empty, and so is anything looked up in it."""

    code_generator_class = Compiler
    context_class = LightContext

    def __init__(self, **options: Any) -> None:
        options |= {"undefined": jinja2.ChainableUndefined, "keep_trailing_newline": True}
        super().__init__(**options)
        self.filters |= {name: getattr(defaultfilters, name) for name in _DJANGOS}
        self.filters |= {
            "grouped": screen.grouped,
            "on_lines": paper.on_lines,
            "pips": screen.pips,
            "qr_code": screen.qr_code,
            "runs": _runs,
            "signed": signed,
            "within": paper.within,
        }
        self.globals |= {
            "boxes": paper.boxes,
            "htmx_script": cache(htmx_script),
            "querystring": screen.querystring,
            "rule": screen.rule,
            "static": cache(static),
            "url": _url,
        }

    def getattr(self, obj: Any, attribute: str) -> Any:
        """Keys come first. Jinja tries a dict's attributes, and so raises for every cell."""
        if isinstance(obj, dict) and attribute in obj:
            return obj[attribute]
        try:
            return getattr(obj, attribute)
        except AttributeError:
            return super().getattr(obj, attribute)


def _url(route: str, *arguments: object) -> str:
    return reverse(route, args=arguments)


def _runs(rows: list[dict[str, Any]], key: str) -> list[tuple[Any, list[dict[str, Any]]]]:
    """Neighbours that agree. Jinja's own groupby would sort them."""
    return [(shared, list(run)) for shared, run in groupby(rows, itemgetter(key))]
