"""Whatever was uploaded or pasted, as text."""

from typing import NamedTuple

from rules.errors import Unreadable
from rules.rosters import limits
from rules.text import decoded

SAVE_AS = "Save it as .xlsx or CSV, or paste its cells."
TOO_LARGE = f"A roster is at most {limits.BYTES:,} bytes. Import it in parts."
_OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old Excel file (.xls), or a workbook with a password",
    b"%PDF-": "a PDF",
    b"{\\rtf": "a word processor’s file",
    b"\x1f\x8b": "a compressed file",
}


class Source(NamedTuple):
    """`remarks` say what was assumed in getting the text."""

    text: str
    remarks: tuple[str, ...] = ()


def read_source(given: bytes | str) -> Source:
    if isinstance(given, str):
        text, remarks = Source(given)
    else:
        _require_size(len(given))
        text, remarks = _of_file(given)
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "").lstrip("\ufeff")
    _require_size(len(text.encode(errors="replace")))
    if not text.strip():
        raise Unreadable("There is nothing in it. A roster is a row of headings, then a row each.")
    return Source(text, remarks)


def _of_file(data: bytes) -> Source:
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        # openpyxl takes longer to load than a CSV file takes to read.
        from rules.rosters.workbook import read_workbook

        return read_workbook(data)
    for mark, kind in _OTHER_KINDS.items():
        if data.startswith(mark):
            raise Unreadable(f"This is {kind}. {SAVE_AS}")
    try:
        text, guess = decoded(data)
    except Unreadable:
        raise Unreadable(f"This is neither text nor a workbook, or is damaged. {SAVE_AS}") from None
    if text.lstrip()[:20].lower().startswith(("<?xml", "<html", "<!doctype", "<table")):
        raise Unreadable(f"This is a web page or an XML file. {SAVE_AS}")
    remark = f"The file was read as {guess} text. If a name looks wrong, save it as CSV UTF-8."
    return Source(text, (remark,) if guess else ())


def _require_size(size: int) -> None:
    if size > limits.BYTES:
        raise Unreadable(TOO_LARGE)
