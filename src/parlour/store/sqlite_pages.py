"""Reading rows straight from the pages of an SQLite file, as https://www.sqlite.org/fileformat.html has them.

SQLite stops at a table's first bad page, and opens no file whose first page is bad. This goes on. It is only
for `salvage`.
"""

import os
import struct
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, BinaryIO, NamedTuple

HEADER_SIZE = 100  # bytes of the file's own header, at the start of page 1
_INDEX_INTERIOR, _TABLE_INTERIOR, _INDEX_LEAF, _TABLE_LEAF = 2, 5, 10, 13  # a page's first byte
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}  # by serial type
_CONSTANTS = {0: None, 8: 0, 9: 1}
_FLOAT, _FIRST_BLOB = 7, 12
_GARBLED = (ValueError, IndexError, struct.error)  # what reading bad bytes raises


class StoredRow(NamedTuple):
    rowid: int | None  # None in an index, and in a table WITHOUT ROWID
    values: list[Any]


class _Page(NamedTuple):
    kind: int
    data: bytes
    cells: list[int]  # where each begins, past its pointer to a child
    children: list[int]


class PageFile:
    def __init__(self, file: BinaryIO, header: bytes) -> None:
        """`header` is the file's own or, if that is lost, one that the same SQLite has written."""
        self._file = file
        size = int.from_bytes(header[16:18])
        self._page_size = 65536 if size == 1 else size
        self._usable_size = self._page_size - header[20]
        self._first_free = int.from_bytes(header[32:36])
        self.numbers = range(1, file.seek(0, os.SEEK_END) // self._page_size + 1)

    def tree(self, root: int) -> list[int]:
        """The pages that can be reached from a table's or an index's root, in order, bad ones too."""
        found: dict[int, None] = {}
        waiting = [root]
        while waiting:
            if (number := waiting.pop()) not in found:
                found[number] = None
                with suppress(*_GARBLED):
                    waiting += reversed(self._page(number).children)
        return list(found)

    def free_pages(self) -> set[int]:
        """The pages that are not in use. They may still hold rows that have been deleted."""
        free: set[int] = set()
        trunk = self._first_free
        with suppress(*_GARBLED):
            while trunk and trunk not in free:
                free.add(trunk)
                data = self._bytes(trunk)
                trunk, count = struct.unpack_from(">II", data)
                free.update(struct.unpack_from(f">{count}I", data, 8))
        return free

    def rows(self, number: int) -> Iterator[StoredRow | None]:
        """A page's rows. None stands for a row, or a whole page, that cannot be read."""
        try:
            page = self._page(number)
        except _GARBLED:
            yield None
            return
        for start in page.cells if page.kind != _TABLE_INTERIOR else ():
            try:
                yield self._row(page, start)
            except _GARBLED:
                yield None

    def _bytes(self, number: int) -> bytes:
        if number not in self.numbers:
            raise ValueError("no such page")
        self._file.seek((number - 1) * self._page_size)
        return self._file.read(self._usable_size)

    def _page(self, number: int) -> _Page:
        data, at = self._bytes(number), HEADER_SIZE if number == 1 else 0
        kind, count, last_child = struct.unpack_from(">B2xH3xI", data, at)
        if kind in (_TABLE_LEAF, _INDEX_LEAF):
            return _Page(kind, data, list(struct.unpack_from(f">{count}H", data, at + 8)), [])
        if kind not in (_TABLE_INTERIOR, _INDEX_INTERIOR):
            raise ValueError("no page of a tree")
        cells = struct.unpack_from(f">{count}H", data, at + 12)
        children = [int.from_bytes(data[start : start + 4]) for start in cells]
        return _Page(kind, data, [start + 4 for start in cells], [*children, last_child])

    def _row(self, page: _Page, start: int) -> StoredRow:
        size, at = _varint(page.data, start)
        rowid = None
        if page.kind == _TABLE_LEAF:
            rowid, at = _varint(page.data, at)
        local_size = self._local_size(size, page.kind)
        payload = bytearray(page.data[at : at + local_size])
        # The rest is on a chain of pages, each of which begins with the next one's number.
        link, followed = page.data[at + local_size :], set()
        while len(payload) < size and (number := int.from_bytes(link[:4])) not in followed:
            followed.add(number)
            link = self._bytes(number)
            payload += link[4:]
        return StoredRow(rowid, _values(bytes(payload[:size])))

    def _local_size(self, size: int, kind: int) -> int:
        """How much of a row is on its own page, by the format's formula."""
        usable = self._usable_size
        most = usable - 35 if kind == _TABLE_LEAF else (usable - 12) * 64 // 255 - 23
        if size <= most:
            return size
        least = (usable - 12) * 32 // 255 - 23
        filling = least + (size - least) % (usable - 4)  # with which the last page of the chain is full
        return filling if filling <= most else least


def _values(payload: bytes) -> list[Any]:
    """Decode a row, which is the size of its header, a serial type for each value, and then the values."""
    header_size, at = _varint(payload, 0)
    start = header_size
    values: list[Any] = []
    while at < header_size:
        serial_type, at = _varint(payload, at)
        value, size = _value(serial_type, payload, start)
        values.append(value)
        start += size
    if start != len(payload):
        raise ValueError("the values do not fill the row")
    return values


def _value(serial_type: int, payload: bytes, start: int) -> tuple[Any, int]:
    """Return a value, and the number of bytes that it takes."""
    if serial_type in _CONSTANTS:
        return _CONSTANTS[serial_type], 0
    if size := _INTEGER_SIZES.get(serial_type):
        return int.from_bytes(payload[start : start + size], signed=True), size
    if serial_type == _FLOAT:
        return struct.unpack_from(">d", payload, start)[0], 8
    if serial_type < _FIRST_BLOB:
        raise ValueError("no such type")
    size, is_text = divmod(serial_type - _FIRST_BLOB, 2)
    data = payload[start : start + size]
    return data.decode(errors="replace") if is_text else data, size


def _varint(data: bytes, start: int) -> tuple[int, int]:
    """Return a number of seven bits to a byte, and where it ends. None of ours needs the ninth byte."""
    number = 0
    for at in range(start, start + 8):
        number = number << 7 | data[at] & 0x7F
        if data[at] < 0x80:
            return number, at + 1
    raise ValueError("the number is too large")
