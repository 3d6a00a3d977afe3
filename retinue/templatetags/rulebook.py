from django.template import Context, Library
from django.utils.html import format_html
from django.utils.safestring import SafeString

from retinue.rulebook.books import book_of

register = Library()


@register.simple_tag(takes_context=True)
def rule(context: Context, anchor: str) -> SafeString:
    """A "?" that leads to one section of the campaign's rules.

    They all share one other tab, so that looking a rule up loses no selection or typing.
    """
    # A test holds every anchor to the books; a page in play must not fail for want of one.
    title = book_of(context["campaign"].game).titles.get(anchor, anchor)
    return format_html(
        '<a class="rule" href="{0}rules/#{1}" target="retinue-rules"'
        ' aria-label="Rules: {2}" title="Rules: {2} (in another tab)"></a>',
        context["here"],
        anchor,
        title,
    )
