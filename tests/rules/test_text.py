import pytest

from rules.errors import Unreadable
from rules.text import decode, decoded

WESTERN = "Name,Class\nÅse,Clerc\nRenée d’Été,Voleur\nJürgen,Kämpfer\n"


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"],
)
@pytest.mark.parametrize("text", [WESTERN, "Name,Class\nДобрыня Никитич,Воин\n勇者,戦士 🗡\n"])
def test_unicode_is_read_with_or_without_a_mark(encoding, text):
    assert decoded(text.encode(encoding)) == (text, "")


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", WESTERN),
        ("cp1252", "HD ½, Att 2 × claw (1d4), MV 120’ (40’) – “Orc” † see § 3"),
        ("cp1252", "Søren, Þórð, João, Miloš"),
        ("mac_roman", WESTERN),
        ("cp850", "Name\nRenée\nJürgen,Kämpfer\n"),
        ("cp1250", "Name\nMichał,Łucznik\nWiesław\n"),
        ("cp1251", "Name\nДобрыня Никитич,Воин\n"),
        ("cp932", "Name\nゆうしゃ,戦士\n"),
        ("cp949", "Name\n홍길동,전사\n"),
        ("gbk", "Name\n孙悟空,战士\n诸葛亮,法师\n"),
    ],
)
def test_an_old_encoding_is_told_by_what_reads_as_words(encoding, text):
    read = decoded(text.encode(encoding))
    assert read.text == text
    assert read.guess


def test_a_stray_byte_does_not_spoil_the_rest():
    assert decode(WESTERN.encode() + b"Zo\xeb") == WESTERN + "Zoë"
    assert decode(WESTERN.encode() * 2 + b"\0\x1a") == WESTERN * 2


@pytest.mark.parametrize(
    "data",
    [bytes(range(256)), b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"\0" * 64, b"\xff\xfeA", b"%PDF-1.7\n"],
)
def test_what_is_not_text_is_refused(data):
    with pytest.raises(Unreadable, match="not a text file"):
        decode(data)
