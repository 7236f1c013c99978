"""Time to read a word file and deal from it: python -m benchmarks.words [FILE]

The baseline only reads the file and splits it into lines. `parlour words` is timed beside that of
release 1.1.0. Times are CPU seconds, the best of three.
"""

import argparse
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.release import RELEASE_1_1, release_programs
from parlour.games.hangman.appearance import appearance
from parlour.games.hangman.rules import MODES
from parlour.games.hangman.words.dealer import Dealer
from parlour.games.hangman.words.letters import letters_of
from parlour.games.hangman.words.word_list import Reading, bundled, read_words
from tests.tmux import BIN


def _best(job: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return min(times)


def _first_word(path: Path) -> str:
    """All that a game does with a file before its first frame."""
    letters = letters_of("fr")
    words = read_words(str(path), Reading("fr")).words
    appearance(words, letters)
    return Dealer(words, "seed").deal([])


def _measure(label: str, path: Path) -> float:
    plain = _best(lambda: path.read_text(encoding="utf-8").splitlines())
    ready = _best(lambda: _first_word(path))
    print(f"{label}: {ready:.2f} s to the first word, {ready / plain:.1f} times a plain read")
    return ready


def _command_seconds(programs: Path, path: Path) -> float:
    before = os.times()
    subprocess.run([programs / "parlour", "words", path, "--language", "fr"], check=True, capture_output=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def _compare_with_the_release(path: Path) -> None:
    versions = (BIN, release_programs(RELEASE_1_1))
    rounds = [[_command_seconds(programs, path) for programs in versions] for _ in range(3)]
    ours, theirs = map(min, zip(*rounds, strict=True))
    print(f"parlour words: {ours:.2f} s, {ours / theirs:.2f} times release 1.1.0's")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=Path("/usr/share/dict/french"))
    path = parser.parse_args().file
    if not path.is_file():
        parser.error(f"{path} is missing: name a word file, or install Debian's wfrench")
    for mode in MODES:
        seconds = _best(lambda mode=mode: Dealer(bundled(mode), "seed").deal([]))
        print(f"bundled {mode}: {seconds * 1000:.1f} ms to the first word")
    lines = path.read_text(encoding="utf-8").splitlines()
    once = _measure(f"{path.name}, {len(lines)} lines", path)
    _compare_with_the_release(path)
    with tempfile.TemporaryDirectory() as folder:
        # Each copy of a word gets a letter of its own, or it would be dropped as a repeat.
        large = Path(folder, "large")
        large.write_text(
            "".join(f"{line}{end}\n" for line in lines for end in "bcfghjkqvw"), encoding="utf-8"
        )
        tenfold = _measure("ten times as many", large)
    print(f"ten times the words take {tenfold / once:.1f} times as long")


if __name__ == "__main__":
    main()
