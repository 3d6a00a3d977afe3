"""Two changes to the Python that a template becomes, which together halve a roster's time."""

import re

import markupsafe
from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame

_has_markup = re.compile("""[&<>"']""").search


def escape(value: object) -> str:
    """Most cells hold a number or plain words, which need no Markup made for them."""
    if type(value) is str:
        return markupsafe.escape(value) if _has_markup(value) else value
    if type(value) is int:
        return str(value)
    return value if type(value) is markupsafe.Markup else markupsafe.escape(value)


class Compiler(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escape")

    def visit_For(self, node: nodes.For, frame: Frame) -> None:
        """A loop is written in one piece, or each scrap would climb through every block."""
        if frame.buffer is not None:
            super().visit_For(node, frame)
            return
        whole = frame.soft()
        self.buffer(whole)
        super().visit_For(node, whole)
        self.writeline(f"yield concat({whole.buffer})")
