"""Changes to the Python that a template becomes, which together more than halve its time."""

import re
from typing import Any

import markupsafe
from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context
from jinja2.utils import missing

_has_markup = re.compile("""[&<>"']""").search


def escape(value: object) -> str:
    """Most cells hold a number or plain words, which need no Markup made for them."""
    if type(value) is str:
        return markupsafe.escape(value) if _has_markup(value) else value
    if type(value) is int:
        return str(value)
    return value if type(value) is markupsafe.Markup else markupsafe.escape(value)


class LightContext(Context):
    def derived(self, locals: dict[str, Any] | None = None) -> Context:
        """Every row of a list makes a few. Jinja's would copy all the page's blocks each time."""
        known = {name: value for name, value in (locals or {}).items() if value is not missing}
        child = object.__new__(type(self))
        child.__dict__ = self.__dict__ | {"parent": self.get_all() | known, "vars": {}}
        return child


class Compiler(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escape")

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        """Most lookups are of a key in a row, and need no call."""
        if not isinstance(node.node, nodes.Name):
            super().visit_Getattr(node, frame)
            return
        row, key = frame.symbols.ref(node.node.name), repr(node.attr)
        self.write(f"({row}[{key}] if type({row}) is dict and {key} in {row} else ")
        super().visit_Getattr(node, frame)
        self.write(")")

    def visit_For(self, node: nodes.For, frame: Frame) -> None:
        """A loop is written in one piece, or each scrap would climb through every block."""
        if frame.buffer is not None:
            super().visit_For(node, frame)
            return
        whole = frame.soft()
        self.buffer(whole)
        super().visit_For(node, whole)
        self.writeline(f"yield concat({whole.buffer})")
