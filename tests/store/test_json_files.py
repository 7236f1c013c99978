"""A player's memory and tallies, in files that hold something unexpected."""

import json

import pytest

from parlour.store import opponents
from parlour.store.memory import Memory
from parlour.store.opponents import Tally, keep_tally, tally_against

ODD = {"version": 2, "bob": {"won": 3, "blocked": True, "mood": []}, "cy": {"won": "two", "lost": 1}}


def test_what_is_unknown_hides_no_tally_and_outlasts_every_write(tmp_path):
    folder = tmp_path / "ann"
    folder.mkdir()
    (folder / "acquaintances.json").write_text(json.dumps(ODD), encoding="utf-8-sig")
    assert [tally_against(folder, name) for name in ODD] == [Tally(), Tally(3), Tally(0, 1)]
    keep_tally(folder, "bob", Tally(4))
    opponents.rename(tmp_path, "bob", "rob")
    written = json.loads((folder / "acquaintances.json").read_text())
    assert written == {"version": 2, "cy": ODD["cy"], "rob": {**ODD["bob"], **Tally(4)._asdict()}}


def test_a_large_memory_with_an_unknown_topic_is_kept_whole(tmp_path):
    (tmp_path / "memory.json").write_text(json.dumps({"version": "x" * 100_000, "dots": {"rows": 3}}))
    Memory(tmp_path).note("dots", {"cols": 4})
    written = json.loads((tmp_path / "memory.json").read_text())
    assert written == {"version": "x" * 100_000, "dots": {"rows": 3, "cols": 4}}


@pytest.mark.parametrize("text", ['{"bob": {"won": 3},}', "[]", "[" * 100_000], ids=len)
def test_a_file_that_cannot_be_read_is_not_written_over(tmp_path, text):
    (tmp_path / "acquaintances.json").write_text(text)
    keep_tally(tmp_path, "cy", Tally(1))
    assert tally_against(tmp_path, "cy") == Tally(1)
    assert (tmp_path / "acquaintances.json.damaged").read_text() == text
