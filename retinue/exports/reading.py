"""A file's text, taken apart a row at a time. Parsed whole, years of play would fill memory."""

import codecs
import gzip
import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO, Any

from campaigns.errors import Refusal
from retinue.exports import limits
from retinue.exports.shapes import MOST, damaged, shown
from retinue.exports.tables import ENTRY

CAMPAIGN_FILE, CHARACTER_FILE, VERSION = "retinue-campaign", "retinue-character", 1
_ELSEWHERE = {
    CAMPAIGN_FILE: "This file holds a whole campaign. Import it from the list of your campaigns.",
    CHARACTER_FILE: "This file holds one character. Import it on a campaign’s Export page.",
}
_FOREIGN = "This is not a file that Retinue exported. A spreadsheet goes in as a roster."
_SPACE = re.compile(r"[ \t\r\n]*")
_DECODER = json.JSONDecoder()
_MOST_KEYS = 100


class TooLarge(Refusal):
    status = 413


@dataclass
class File:
    """Each row is still JSON text, under its id."""

    head: dict[str, Any] = field(default_factory=dict)
    tables: dict[str, dict[int, str]] = field(default_factory=dict)


def read_file(stream: IO[bytes], kind: str) -> File:
    cursor, file = _Cursor(_decoded(stream)), File()
    if cursor.peek() != "{":
        raise Refusal(_FOREIGN if cursor.peek() else "This file is empty.")
    for name in cursor.keys():  # noqa: SIM118 (not a dict)
        if name == "tables" and cursor.peek() == "{":
            for label in cursor.keys():  # noqa: SIM118
                _read_table(cursor, file, label)
        else:
            file.head[name] = cursor.value()[0]
            if {"format", "version"} <= file.head.keys():
                _require_ours(file.head, kind)
    _require_ours(file.head, kind)
    if cursor.peek():
        raise cursor.fault("there is more after the end")
    return file


def _require_ours(head: dict[str, Any], kind: str) -> None:
    if (found := head.get("format")) != kind:
        raise Refusal(_ELSEWHERE.get(str(found), _FOREIGN))
    if type(version := head.get("version")) is not int or version < 1:
        raise damaged(f"its version is {shown(version)}")
    if version > VERSION:
        raise Refusal(
            f"This file is from a newer Retinue: it is version {version}, and this server reads "
            f"up to {VERSION}. Update Retinue, then import it again."
        )


def _read_table(cursor: "_Cursor", file: File, label: str) -> None:
    others = sum(len(rows) for name, rows in file.tables.items() if name != ENTRY)
    room = limits.ENTRIES if label == ENTRY else limits.ROWS - others
    rows = file.tables[label] = {}
    for _ in cursor.parts("[", "]"):
        row, text = cursor.value()
        pk = row.get("id") if isinstance(row, dict) else None
        if type(pk) is not int or not 0 < pk <= MOST or pk in rows:
            raise cursor.fault(f"a row of {shown(label)} has no id of its own")
        rows[pk] = text
        if len(rows) > room:
            raise TooLarge(
                f"A file holds at most {limits.ENTRIES:,} journal entries and "
                f"{limits.ROWS:,} other rows."
            )


def _decoded(stream: IO[bytes]) -> Iterator[str]:
    packed = stream.read(2) == b"\x1f\x8b"
    stream.seek(0)
    source, size = gzip.GzipFile(fileobj=stream, mode="rb") if packed else stream, 0
    try:
        block = source.read(limits.ROW)
        decoder = codecs.getincrementaldecoder(json.detect_encoding(block))()
        while block:
            if (size := size + len(text := decoder.decode(block))) > limits.TEXT:
                raise TooLarge(f"Unpacked, a file holds at most {limits.TEXT:,} characters.")
            yield text
            block = source.read(limits.ROW)
        yield decoder.decode(b"", final=True)
    except (OSError, EOFError, zlib.error):
        raise damaged("it is compressed, and cannot be unpacked") from None
    except UnicodeError:
        if size or b"retinue-" in block:
            raise damaged("it is not Unicode text. Save it as UTF-8") from None
        raise Refusal(_FOREIGN) from None


class _Cursor:
    """A place in JSON text, with always enough read ahead for the largest row."""

    def __init__(self, blocks: Iterator[str]) -> None:
        self._blocks, self._text, self._at, self._lines, self._ended = blocks, "", 0, 1, False

    def peek(self) -> str:
        while True:
            while not self._ended and len(self._text) - self._at <= limits.ROW:
                block = next(self._blocks, None)
                self._ended = block is None
                self._lines += self._text.count("\n", 0, self._at)
                self._text, self._at = self._text[self._at :] + (block or ""), 0
            space = _SPACE.match(self._text, self._at)
            if space is None or space.end() == self._at:
                return self._text[self._at : self._at + 1]
            self._at = space.end()

    def value(self) -> tuple[Any, str]:
        self.peek()
        start = self._at
        try:
            value, self._at = _DECODER.raw_decode(self._text, start)
        except json.JSONDecodeError as error:
            self._at = error.pos
            cut = error.msg.startswith("Unterminated") or len(self._text) - error.pos < 6
            if cut and not self._ended:
                raise TooLarge(f"One row holds at most {limits.ROW:,} characters.") from None
            raise self.fault("it is cut short" if cut else "it is not valid JSON") from None
        except (ValueError, RecursionError):
            raise self.fault("a value is too long or nested too deeply") from None
        return value, self._text[start : self._at]

    def parts(self, opening: str, closing: str) -> Iterator[None]:
        self._take(opening)
        while self.peek() != closing:
            yield
            if self.peek() != closing:
                self._take(",")
        self._take(closing)

    def keys(self) -> Iterator[str]:
        seen: set[str] = set()
        for _ in self.parts("{", "}"):
            name = self.value()[0]
            if len(seen) > _MOST_KEYS:
                raise Refusal(_FOREIGN)
            if not isinstance(name, str) or name in seen:
                raise self.fault(f"{shown(name)} is out of place")
            seen.add(name)
            self._take(":")
            yield name

    def fault(self, why: str) -> Refusal:
        line = self._lines + self._text.count("\n", 0, self._at)
        return damaged(f"{why}, at line {line:,}")

    def _take(self, mark: str) -> None:
        if (found := self.peek()) != mark:
            raise self.fault(f"“{mark}” is missing" if found else "it is cut short")
        self._at += 1
