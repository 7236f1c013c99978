from pathlib import Path

import pytest

from parlour.core.errors import ParlourError
from parlour.files import read_lines, read_text, write_pieces

READERS = [read_text, lambda path, most: "".join(read_lines(path, most))]


@pytest.mark.parametrize("read", READERS, ids=["whole", "by lines"])
def test_a_file_is_read_up_to_its_limit_and_a_fault_is_named(tmp_path, read):
    path = tmp_path / "file"
    path.write_bytes(b"\xef\xbb\xbf" + b"x" * 995 + b"\r\n")
    assert read(path, 1000) == "x" * 995 + "\r\n"
    for large in (path, Path("/dev/zero")):
        with pytest.raises(ParlourError, match="too large"):
            read(large, 999)
    path.write_bytes(b"one\ntw\xff\n")
    with pytest.raises(ParlourError, match="line 2: not UTF-8"):
        read(path, 1000)
    with pytest.raises(ParlourError, match="cannot read"):
        read(tmp_path, 1000)


def test_writing_that_is_interrupted_leaves_the_older_file_and_no_draft(tmp_path):
    def pieces():
        yield "newer"
        raise KeyboardInterrupt

    write_pieces(tmp_path / "cast", ["old", "er"])
    with pytest.raises(KeyboardInterrupt):
        write_pieces(tmp_path / "cast", pieces())
    assert [path.read_text() for path in tmp_path.iterdir()] == ["older"]
