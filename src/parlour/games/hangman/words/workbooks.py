"""A workbook (.xlsx or .ods) as the text that copying its cells would give.

A small workbook can ask for any amount of memory, and the library then ends the whole process. So it is read
by a process of its own, with limits: this module, run as a program, from standard input to standard output.
"""

import csv
import io
import json
import subprocess
import sys
from contextlib import suppress
from zipfile import BadZipFile, ZipFile

from parlour.core.errors import ParlourError

LARGEST_UNPACKED = 50_000_000  # bytes
_MOST_MEMORY = 400 * 2**20
_COVER_RATIO = 4  # a sheet so many times smaller than the largest is taken for a cover
_TIMEOUT = 10  # seconds
_DAMAGED = "it is damaged, has a password, or is no workbook of Excel's or LibreOffice's"
_TOO_LARGE = "its cells take too much room; copy the words alone to a new workbook"


def workbook_text(data: bytes) -> tuple[str, list[str]]:
    """Return the first sheet that is more than a cover, and a note if that leaves others out."""
    with suppress(BadZipFile, ValueError, NotImplementedError), ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
            raise ParlourError(f"it unpacks to more than the limit of {LARGEST_UNPACKED // 10**6} MB")
    try:
        command = [sys.executable, "-P", "-m", __name__]
        reader = subprocess.run(command, input=data, capture_output=True, timeout=_TIMEOUT)
    except subprocess.TimeoutExpired:
        raise ParlourError(_TOO_LARGE) from None
    if reader.returncode:
        is_too_large = any(cause in reader.stderr.lower() for cause in (b"memory", b"limit exceeded"))
        raise ParlourError(_TOO_LARGE if is_too_large else _DAMAGED)
    text, sheets = json.loads(reader.stdout)
    return text, [f"Only the sheet {sheets[0]!r} is read, of {len(sheets)}."] if len(sheets) > 1 else []


def _main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # there is a lower limit already
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
    sizes = {
        name: sheet.height * sheet.width for name in names if (sheet := book.get_sheet_by_name(name)).start
    }
    cover_size = max(sizes.values(), default=0) / _COVER_RATIO
    filled = sorted(sizes, key=lambda name: sizes[name] < cover_size)
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    # With the empty rows at the top, and a line for each row, a line's number is that of its row.
    for row in book.get_sheet_by_name(filled[0]).to_python(skip_empty_area=False) if filled else ():
        writer.writerow(map(_as_text, row))
        if text.tell() > LARGEST_UNPACKED:
            raise MemoryError
    json.dump([text.getvalue(), filled], sys.stdout)


def _as_text(cell: object) -> str:
    return f"{cell:g}" if isinstance(cell, float) else " ".join(str(cell).split())


if __name__ == "__main__":
    _main()
