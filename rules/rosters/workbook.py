"""The roster in an xlsx file, as the text that copying its cells would give."""

import csv
import re
import warnings
from collections.abc import Iterator
from datetime import datetime
from io import BytesIO, StringIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from openpyxl import load_workbook

from rules.errors import Unreadable
from rules.rosters import limits
from rules.rosters.columns import find_headings
from rules.rosters.grid import HEADINGS_WITHIN, TOO_LONG, TOO_WIDE
from rules.rosters.merges import fill_merged
from rules.rosters.source import SAVE_AS, TOO_LARGE, Source
from rules.words import listed

# Empty cells count here: a row that ends at column XFD is cheap to store and slow to read.
_MOST_CELLS = 2_000_000
_DAMAGED = f"This workbook is damaged. {SAVE_AS}"


class _Metered(BytesIO):
    """A part that many sheets all point to would be parsed again for each of them."""

    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self.left = 3 * len(data) + 1_000_000

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        self.left -= len(data)
        if self.left < 0:
            raise Unreadable(_DAMAGED)
        return data


def read_workbook(data: bytes) -> Source:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about formatting that openpyxl would not keep
            return _roster_in(_unpacked(data))
    except Unreadable:
        raise
    except Exception:  # a damaged workbook can make zipfile and openpyxl raise anything at all
        raise Unreadable(_DAMAGED) from None


def _unpacked(data: bytes) -> bytes:
    """The same archive uncompressed, so that openpyxl never inflates what was not measured."""
    plain = BytesIO()
    with ZipFile(BytesIO(data)) as packed, ZipFile(plain, "w") as unpacked:
        parts, names = packed.infolist(), packed.namelist()
        if "content.xml" in names:
            raise Unreadable(f"This is an OpenDocument file (.ods). {SAVE_AS}")
        if "xl/workbook.xml" not in names:
            raise Unreadable(f"This is not an .xlsx workbook. {SAVE_AS}")
        size = sum(part.file_size for part in parts)
        if size > limits.UNPACKED_BYTES or len(parts) > limits.WORKBOOK_PARTS:
            raise Unreadable(
                f"Unpacked, a workbook is at most {limits.UNPACKED_BYTES:,} bytes in "
                f"{limits.WORKBOOK_PARTS} parts. Save the roster’s sheet alone, or paste its cells."
            )
        sheets = elements = 0
        for part in parts:
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise Unreadable(f"This workbook is compressed in an unusual way. {SAVE_AS}")
            with packed.open(part) as stream:
                content = stream.read(part.file_size)
            sheets += len(re.findall(rb"[<:]sheet\s", content.replace(b"\0", b"")))
            # Styles and the like take some five times as long to read as cells do.
            weight = 1 if part.filename.startswith("xl/worksheets/") else 5
            elements += weight * (content.count(b"<") - content.count(b"</"))
            unpacked.writestr(part.filename, content)
    if sheets > limits.SHEETS:
        raise Unreadable(f"A workbook has at most {limits.SHEETS} sheets. Paste the cells instead.")
    if elements > limits.WORKBOOK_ELEMENTS:
        raise Unreadable(
            f"A workbook has at most about {limits.WORKBOOK_ELEMENTS // 2:,} cells, or fewer with "
            "many styles. Save the roster’s sheet alone, or paste its cells."
        )
    return plain.getvalue()


def _roster_in(data: bytes) -> Source:
    values, formulas = (
        load_workbook(_Metered(data), read_only=True, data_only=worked_out, keep_links=False)
        for worked_out in (True, False)
    )
    shown = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible"]
    headed = [sheet for sheet in shown if find_headings(_top(sheet))]
    sheet: Any = values.active if values.active in headed else (headed or shown)[0]
    rows = list(_rows(sheet, formulas[sheet.title]))
    with ZipFile(BytesIO(data)) as archive:
        remarks = fill_merged(rows, archive.read(sheet._worksheet_path))
    width = max(map(len, rows), default=0)
    text = StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerows(row + [""] * (width - len(row)) if row else row for row in rows)
    if others := [f"“{other.title}”" for other in shown if other is not sheet]:
        remarks.append(f"Only the sheet “{sheet.title}” was read, not {listed(others)}.")
    return Source(text.getvalue().rstrip("\n"), tuple(remarks))


def _top(sheet: Any) -> list[list[str]]:
    sheet.reset_dimensions()  # other programs write them wrongly
    cells = sheet.iter_rows(max_row=HEADINGS_WITHIN, max_col=limits.COLUMNS)
    return [[_text(cell) for cell in row] for row in cells]


def _rows(values: Any, formulas: Any) -> Iterator[list[str]]:
    formulas.reset_dimensions()
    seen = 0
    for number, (cells, typed) in enumerate(zip(values.rows, formulas.rows, strict=True), 1):
        seen += len(cells) + 10
        if seen > _MOST_CELLS:
            raise Unreadable("This sheet is formatted far beyond its cells. Paste them instead.")
        # A formula that was never worked out shows as itself, and so is not taken for a blank.
        row = [
            _text(formula if cell.value is None and cell.data_type == "n" else cell)
            for cell, formula in zip(cells, typed, strict=True)
        ]
        while row and not row[-1]:
            row.pop()
        if len(row) > limits.COLUMNS:
            raise Unreadable(TOO_WIDE.format(row=number))
        if row and number > limits.ROWS:
            raise Unreadable(TOO_LONG)
        # One shared string can fill every cell, so the text can far outgrow the file.
        if (seen := seen + sum(map(len, row))) > _MOST_CELLS:
            raise Unreadable(TOO_LARGE)
        if number <= limits.ROWS:
            yield row


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    if not isinstance(value, int | float):
        # Excel stores a carriage return under this name.
        return "" if value is None else str(value).replace("_x000D_", "")
    unit = "%" if "%" in cell.number_format else ""
    number = round(value * (100 if unit else 1), 6)
    # Four places, because 1.125 would be read as eleven hundred and twenty-five.
    return f"{number:.0f}{unit}" if number == int(number) else f"{number:.4f}{unit}"
