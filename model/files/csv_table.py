"""Read a table of numbers from CSV, in the many forms that people and spreadsheets save."""

import csv
import io
import math
import re
from dataclasses import dataclass

from model.core.errors import Refused
from model.files.encoding import decode_text

MAX_LINES = 200_000
_DELIMITERS = "\t;|, "
_NUMBER = re.compile(r"[-+]?(?=[.,]?\d)[\d.,]+([eE][-+]?\d+)?", re.ASCII)
_GROUPED_THOUSANDS = {mark: re.compile(rf"[-+]?[1-9]\d{{0,2}}(\{mark}\d{{3}})+") for mark in ".,"}
_SPREADSHEET_ERROR = re.compile(r"#(N/A|NV|[A-ZÀ-Ý/0]+[!?]|#{2,})")
_TYPOGRAPHY_TO_ASCII = str.maketrans("−–", "--", "'’\u00a0\u202f\u2009")
_SPACE_IN_THOUSANDS = re.compile(r"(?<=\d) (?=\d{3}(?!\d))")

CsvRow = tuple[int, list[str]]  # the line's number, and its cells


@dataclass(frozen=True)
class CsvTable:
    """The data rows of a CSV file. Cells stay text until a column is asked for."""

    header: list[str]  # in lower case; empty if the file has none
    rows: list[CsvRow]
    decimal_mark: str

    def number_column(self, index: int) -> list[float]:
        """Return a column as numbers. Refuses a cell that is missing or is not a number."""
        return [self._parse_number(line, cells, index) for line, cells in self.rows]

    def text_column(self, index: int) -> list[str]:
        """Return a column as lower-case text, with "" for a missing cell."""
        return [cells[index].lower() if index < len(cells) else "" for _, cells in self.rows]

    def is_numeric(self, index: int) -> bool:
        """Return whether most of a column's cells are numbers. `number_column` refuses the rest."""
        return sum(map(_is_number, self.text_column(index))) > len(self.rows) / 2

    def _parse_number(self, line: int, cells: list[str], index: int) -> float:
        cell = cells[index] if index < len(cells) else ""
        if not cell:
            raise Refused(f"line {line} has no value in column {index + 1}")
        grouping = "," if self.decimal_mark == "." else "."
        whole, mark, rest = _strip_typography(cell).partition(self.decimal_mark)
        if _GROUPED_THOUSANDS[grouping].fullmatch(whole):
            whole = whole.replace(grouping, "")
        if _is_number(cell) and grouping in whole + rest:
            raise Refused(
                f"line {line}: {cell!r:.40} does not use the decimal mark "
                f"{self.decimal_mark!r} of the other numbers"
            )
        try:
            value = float(whole + (mark and ".") + rest) if _is_number(cell) else math.nan
        except ValueError:
            value = math.nan
        if not math.isfinite(value):
            raise Refused(f"line {line}: {cell!r:.40} in column {index + 1} is not a number")
        return value


def read_csv(data: bytes) -> CsvTable:
    """Parse CSV, guessing its delimiter, its header and its decimal mark.

    Title, blank, comment and closing rows are skipped. A faulty row among the data is never
    skipped: it is refused, here or when its column is read.
    """
    text = decode_text(data).rstrip("\x1a")
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise Refused(f"it has more than the limit of {MAX_LINES:,} lines")
    rows = _split_rows(text, _guess_delimiter(text))
    numeric = [index for index, (_, cells) in enumerate(rows) if _is_data(cells)]
    if not numeric:
        raise Refused("it has no rows of two or more numbers")
    first, last = numeric[0], numeric[-1]
    # A broken first or last row must be reported, not mistaken for a title or a closing note.
    while first > 0 and _is_broken_data(rows[first - 1][1], rows[first][1]):
        first -= 1
    while last + 1 < len(rows):
        cells = rows[last + 1][1]
        if not (_is_number(cells[0]) or _is_broken_data(cells, rows[last][1])):
            break
        last += 1
    header = _find_header([cells for _, cells in rows[:first]])
    body = [
        (line, cells)
        for line, cells in rows[first : last + 1]
        if not _is_comment(cells) and _column_names(cells) != header
    ]
    columns = len(header or body[0][1])
    for line, cells in body:
        if any(map(_is_number, cells[columns:])):
            raise Refused(
                f"line {line} has {len(cells)} values for {columns} columns; if its commas are "
                "decimal marks, save the file with semicolons between the values"
            )
    return CsvTable(header, body, _guess_decimal_mark(body))


def _guess_delimiter(text: str) -> str:
    sample = text[:20_000]
    counts = {
        mark: sum(_is_data(row) for _, row in _split_rows(sample, mark)) for mark in _DELIMITERS
    }
    # Decimal commas split into numbers too, so the rarer delimiters have the first claim.
    return next(mark for mark, count in counts.items() if count >= max(counts.values()) / 2)


def _split_rows(text: str, delimiter: str) -> list[CsvRow]:
    """Return the rows that are not blank, without empty columns on the left or cells at the end."""
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    rows = []
    try:
        for raw in reader:
            cells = [cell.strip() for cell in raw]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows.append((reader.line_num, cells))
    except csv.Error as error:
        raise Refused(f"line {reader.line_num} cannot be read: {error}") from None
    margin = min((next(i for i, cell in enumerate(cells) if cell) for _, cells in rows), default=0)
    return [(line, cells[margin:]) for line, cells in rows]


def _find_header(above: list[list[str]]) -> list[str]:
    """Return the names in the nearest row with an x column, else the nearest with several cells."""
    named = [_column_names(cells) for cells in reversed(above) if len(cells) > 1]
    with_x = (names for names in named if any(re.match(r"x(?![a-z])", name) for name in names))
    return next(with_x, named[0] if named else [])


def _column_names(cells: list[str]) -> list[str]:
    names = [cell.lstrip("# ").lower() for cell in cells]
    return names[1:] if cells[0] == "#" and len(names) > 1 else names


def _guess_decimal_mark(rows: list[CsvRow]) -> str:
    """Return "." or "," by the first number that settles it. Refuses if commas stay ambiguous."""
    ambiguous = None
    for line, cells in rows:
        for cell in filter(_is_number, cells):
            plain = _strip_typography(cell)
            if "." in plain and "," in plain:
                return max(".,", key=plain.rfind)
            for mark, other in (".,", ",."):
                if plain.count(mark) > 1 and _GROUPED_THOUSANDS[mark].fullmatch(plain):
                    return other
                if mark in plain and not _GROUPED_THOUSANDS[mark].fullmatch(plain):
                    return mark
            if "," in plain:
                ambiguous = ambiguous or (line, cell)
    if ambiguous:
        raise Refused(
            f"line {ambiguous[0]}: the comma in {ambiguous[1]!r} may mark decimals or thousands; "
            "save the numbers with a decimal point and no grouping"
        )
    return "."


def _strip_typography(cell: str) -> str:
    """Return the cell with a plain minus sign, and no spaces or apostrophes between thousands."""
    return _SPACE_IN_THOUSANDS.sub("", cell.translate(_TYPOGRAPHY_TO_ASCII))


def _is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell) or _NUMBER.fullmatch(_strip_typography(cell)))


def _is_comment(cells: list[str]) -> bool:
    return cells[0].startswith("#") and not _SPREADSHEET_ERROR.fullmatch(cells[0])


def _is_data(cells: list[str]) -> bool:
    numbers = sum(map(_is_number, cells))
    words = sum(map(bool, cells)) - numbers
    return numbers >= max(2, words) and not _is_comment(cells)


def _is_broken_data(cells: list[str], beside: list[str]) -> bool:
    """Return whether a row that is not valid data has the shape of the data row beside it."""
    first_numbers = [n for n, cell in enumerate(beside) if _is_number(cell)][:2]  # after any label
    alike = len(cells) == len(beside) and any(_is_number(cells[n]) for n in first_numbers)
    return alike and not _is_comment(cells)
