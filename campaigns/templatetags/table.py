from functools import lru_cache

import segno
from django.template import Library
from django.utils.safestring import SafeString

register = Library()
MOST_PIPS = 12


@register.filter
@lru_cache(maxsize=256)
def qr_code(url: str) -> SafeString:
    svg = segno.make(url, micro=False).svg_inline(omitsize=True, light="#fff", title="QR code")
    return SafeString(svg)


@register.filter
def pips(left: int, most: int) -> SafeString:
    """A dot for each point, or a fraction where dots could not be counted at a glance."""
    left, most = int(left), int(most)
    dots = "<i></i>" * left + "<u></u>" * (most - left) if most <= MOST_PIPS else f"{left}/{most}"
    return SafeString(f'<span class="pips" role="img" aria-label="{left} of {most}">{dots}</span>')


@register.filter
def up_to(most: int) -> range:
    return range(most + 1)


@register.filter
def grouped(number: object) -> str:
    return f"{number:,}" if isinstance(number, int) else ""
