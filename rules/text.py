"""Text out of a file's bytes, however it was saved."""

import codecs
import re
import unicodedata
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from rules.errors import Unreadable

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WIDE = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
# Where two read equally well, the earlier is taken.
_OLD = {
    "cp1252": "Western European (Windows)",
    "cp1250": "Central European (Windows)",
    "mac_roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp1251": "Cyrillic (Windows)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean",
    "gbk": "Chinese (GBK)",
}
_PUNCTUATION = "‘’‚“”„«»–—…•·×½¼¾°´£€©®™\xa0\xad、。，"
_SCRIPTS = {"HIRAGANA": "CJK", "KATAKANA": "CJK", "KATAKANA-HIRAGANA": "CJK"}
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_STRAY_BYTE = re.compile(r"[\udc80-\udcff]")
_SAMPLE = 4000
_NOT_TEXT = "This is not a text file. Save it as plain text, in UTF-8."


class Decoded(NamedTuple):
    """`guess` names the encoding when the bytes do not settle it."""

    text: str
    guess: str = ""


def decode(data: bytes) -> str:
    return decoded(data).text


def decoded(data: bytes) -> Decoded:
    text, guess = _marked(data) or _wide(data) or _utf8(data) or _old(data)
    # Some exports leave a NUL or two. More than that is a picture or a program.
    if data.startswith((b"%PDF-", b"\x89PNG")) or len(_CONTROLS.findall(text)) > max(
        3, len(text) // 50
    ):
        raise Unreadable(_NOT_TEXT)
    return Decoded(text.replace("\0", "").lstrip("\ufeff").removesuffix("\x1a"), guess)


def _marked(data: bytes) -> Decoded | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            try:
                return Decoded(data.decode(encoding))
            except UnicodeDecodeError:
                raise Unreadable(_NOT_TEXT) from None
    return None


def _wide(data: bytes) -> Decoded | None:
    """UTF-16 or UTF-32 with no mark: only the right one turns the zero bytes into plain letters."""
    if b"\0" not in data:
        return None
    best, most = None, 0.1
    for text in _readings(data, _WIDE).values():
        share = len(re.findall(r"[ -~\t\r\n]", text)) / len(text)
        if share > most:
            best, most = Decoded(text), share
    return best


def _utf8(data: bytes) -> Decoded | None:
    """UTF-8, even with a few bytes of Windows text pasted into it."""
    text = data.decode("utf-8", "surrogateescape")
    strays = len(_STRAY_BYTE.findall(text))
    if not strays:
        return Decoded(text)
    if len(re.findall(r"[^\x00-\x7f\udc80-\udcff]", text)) < 2 * strays:
        return None
    mended = _STRAY_BYTE.sub(
        lambda stray: bytes([ord(stray[0]) - 0xDC00]).decode("cp1252", "replace"), text
    )
    return Decoded(mended, "UTF-8 mixed with Western European (Windows)")


def _old(data: bytes) -> Decoded:
    readings = _readings(data, tuple(_OLD))
    oddity = {encoding: _oddity(text) for encoding, text in readings.items()}
    best = min(oddity, key=oddity.__getitem__)
    # A long Windows text has a few rare signs, which another reading may turn into letters.
    if oddity.get("cp1252", len(data)) * 5 < len(re.findall(rb"[\x80-\xff]", data)[:_SAMPLE]):
        best = "cp1252"
    return Decoded(readings[best], _OLD[best])


def _readings(data: bytes, encodings: tuple[str, ...]) -> dict[str, str]:
    readings = {}
    for encoding in encodings:
        with suppress(UnicodeDecodeError):
            readings[encoding] = data.decode(encoding)
    return readings


def _oddity(text: str) -> int:
    """How much in it is unlike any language, as text read in the wrong encoding is."""
    words = re.findall(r"[A-Za-z\x80-\U0010ffff]+", text)
    sample = " ".join(word for word in words if not word.isascii())[:_SAMPLE]
    signs = sum(not (c.isascii() or c in _PUNCTUATION or _script(c)) for c in sample)
    accents = sum(map(len, re.findall(r"[À-ÖØ-öø-ɏ]{3,}", sample)))
    return signs + accents + sum(_clash(*pair) for pair in pairwise(sample))


def _clash(first: str, second: str) -> bool:
    if (first + second).isascii() or not (_script(first) and _script(second)):
        return False
    return _script(first) != _script(second) or (first.islower() and second.isupper())


def _script(letter: str) -> str:
    word = unicodedata.name(letter, "").partition(" ")[0] if letter.isalpha() else ""
    word = _SCRIPTS.get(word, word)
    return word if word in ("LATIN", "CYRILLIC", "CJK", "HANGUL") and letter != "ƒ" else ""
