"""Excel and OpenDocument workbooks, as sheets of the values that they would show."""

import re
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from python_calamine import CalamineError, CalamineSheet, CellError, PasswordError, load_workbook

from wordbits.files.limits import require_shape, require_size
from wordbits.files.messages import SAVE_AS, some
from wordbits.files.sheet import Sheet

UNCOMPUTED = re.compile(rb'<c r="(\w+)"[^>]*><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>')
AS_TYPED = rb'<c r="\1" t="inlineStr"><is><t>=\2</t></is></c>'


def read_workbook(data: bytes) -> list[Sheet]:
    try:
        with load_workbook(BytesIO(data)) as book:
            pages = (book.get_sheet_by_name(n, load_merged_cells=False) for n in book.sheet_names)
            return list(map(read_page, pages))
    except PasswordError:
        raise ValueError("The workbook has a password. Save a copy without one.") from None
    except CalamineError as error:
        raise ValueError(f"This is no workbook, or a damaged one ({error}). {SAVE_AS}") from None


def read_page(page: CalamineSheet) -> Sheet:
    require_shape(page.total_height + 1, page.total_width + 1)
    rows: list[Any] = page.to_python(skip_empty_area=False, preserve_errors=True)
    errors = [at for at, row in enumerate(rows, 1) if CellError in map(type, row)]
    for at in errors:
        rows[at - 1] = ["" if isinstance(cell, CellError) else cell for cell in rows[at - 1]]
    sheet = Sheet.of_rows(dict(enumerate(rows, 1)), "row", name=page.name)
    if errors:
        sheet.notes.append(f"Read errors such as #N/A as empty cells: {sheet.where(errors)}.")
    return sheet


def read_xlsx(data: bytes, archive: ZipFile) -> list[Sheet]:
    """pandas saves the text "=good value" as a formula with no result, which calamine would lose."""
    parts = {name: archive.read(name) for name in archive.namelist()}
    pages = [name for name in parts if name.startswith("xl/worksheets/")]
    # A repeated text is stored only once.
    lengths = list(map(len, parts.get("xl/sharedStrings.xml", b"").split(b"</si>")))
    uses = (int(n) for page in pages for n in re.findall(rb't="s"[^>]*><v>(\d+)', parts[page]))
    require_size(sum(lengths[n] for n in uses if n < len(lengths)))

    with_formulas = [page for page in pages if b"<f>" in parts[page]]
    cells = [cell.decode() for page in with_formulas for cell, _ in UNCOMPUTED.findall(parts[page])]
    if not cells:
        return read_workbook(data)
    with ZipFile(mended := BytesIO(), "w") as copy:
        for name, part in parts.items():
            copy.writestr(name, UNCOMPUTED.sub(AS_TYPED, part) if name in with_formulas else part)
    sheets = read_workbook(mended.getvalue())
    for sheet in sheets:
        sheet.notes.append(f"Read formulas with no saved result as text: {some(cells)}.")
    return sheets
