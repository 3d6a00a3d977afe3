import gzip

from django.template import engines
from hypothesis import given
from hypothesis import strategies as st
from jinja2 import Environment
from markupsafe import Markup

LOOPS = (
    "{% for row in rows %}{% block row scoped %}<p title='{{ row.one }}'>{{ row.one }}"
    "{% endblock %}{% for part in row.many if part %}{{ loop.index }}{{ part }}"
    "{% else %}none{% endfor %}{% else %}empty{% endfor %}"
)
text = st.text("<>&'\" aé0", max_size=6)
value = text | text.map(Markup) | st.integers() | st.none() | st.booleans() | st.lists(text)


@given(st.lists(st.fixed_dictionaries({"one": value, "many": st.lists(value)}), max_size=3))
def test_our_compiler_writes_and_escapes_as_jinjas_own_does(rows):
    ours, jinjas = engines["jinja2"].env, Environment(autoescape=True)
    assert ours.from_string(LOOPS).render(rows=rows) == jinjas.from_string(LOOPS).render(rows=rows)


def test_a_key_comes_before_a_method_and_what_is_missing_is_empty():
    template = engines["jinja2"].from_string("{{ card.items }}|{{ card.no.such }}|{{ nothing.at }}")
    assert template.render({"card": {"items": 3}}) == "3||"


def test_a_long_page_is_compressed_once_and_only_when_asked_for(table):
    table.galadan()
    plain = table.referee.get("party/", headers={"HX-Request": "true"})
    packed = table.referee.get("party/", headers={"HX-Request": "true", "Accept-Encoding": "gzip"})
    assert "Content-Encoding" not in plain
    assert gzip.decompress(packed.content) == plain.content
    assert int(packed["Content-Length"]) == len(packed.content) < len(plain.content) / 3
