"""Build hangman's normal and hard English lists from Debian's scowl package: python -m tools.build_words"""

import argparse
import re
from pathlib import Path

from parlour.games.hangman.words.letters import letters_of

TOOLS = Path(__file__).parent
LISTS = TOOLS.parent / "src/parlour/games/hangman/words/lists"
# SCOWL's sizes run from the commonest words up. Past 35 most are obscure.
# Even the commonest include words that no child knows, so the easy list is not made from them.
# The daily challenge deals the normal list: a change to it changes the day's words.
SIZES = {"normal": (10, 20), "hard": (20, 35)}
# A few base forms, such as "string" and "hundred", go too: the lists can spare them.
_INFLECTED = re.compile(r"(ed|ing|[^su]s|eaus|[^aeiou]ae)$")


def listed(name: str) -> set[str]:
    """The words of a file beside this script, less its comments."""
    return set(re.sub("#.*", "", (TOOLS / name).read_text(encoding="utf-8")).split())


def _scowl(folder: Path, sizes: tuple[int, ...]) -> set[str]:
    files = [folder / f"{kind}-words.{size}" for kind in ("english", "american") for size in sizes]
    return {word for file in files for word in file.read_text(encoding="utf-8").split()}


def _stems(word: str, suffix: str) -> set[str]:
    """What a word may have been before its suffix: hotter, later and happier were hot, late and happy."""
    if not word.endswith(suffix):
        return set()
    stem = word.removesuffix(suffix)
    return {stem, stem + "e", re.sub("i$", "y", stem), re.sub(r"(.)\1$", r"\1", stem)}


def is_base_form(word: str, known: set[str]) -> bool:
    # A teacher is no comparative, since there is no "teachest".
    has_superlative = word.removesuffix("er") + "est" in known
    comparative = word.endswith("er") and has_superlative and _stems(word, "er") & known
    superlative = word.endswith("est") and (_stems(word, "est") & known or word.endswith("iest"))
    # Gently, fully and basically were gentle, full and basic.
    adjectives = _stems(word, "ly") | {word[:-1] + "e", word[:-1], word[: -len("ally")]}
    adverb = word.endswith("ly") and adjectives & known
    plural = word.endswith("men") and word.removesuffix("men") + "man" in known
    return not (_INFLECTED.search(word) or comparative or superlative or adverb or plural)


def build(folder: Path) -> dict[str, list[str]]:
    known = _scowl(folder, (10, 20, 35, 40, 50))
    unwanted = listed("denied_words.txt") | listed("irregular_words.txt")
    return {
        mode: sorted(
            word
            for word in _scowl(folder, sizes) - unwanted
            if re.fullmatch("[a-z]{5,12}", word)
            and is_base_form(word, known)
            and len(letters_of("en").free(word)) == len({word[0], word[-1]})  # both ends are shown
        )
        for mode, sizes in SIZES.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
    parser.add_argument("--notice", type=Path, default=Path("/usr/share/doc/scowl/copyright"))
    args = parser.parse_args()
    if not (args.scowl.is_dir() and args.notice.is_file()):
        parser.error("SCOWL is missing: install Debian's scowl package")
    for mode, words in build(args.scowl).items():
        (LISTS / f"en-{mode}.txt").write_text("\n".join(words) + "\n", encoding="utf-8")
        print(f"{mode}: {len(words)} words")
    (LISTS / "SCOWL-COPYRIGHT.txt").write_bytes(args.notice.read_bytes())


if __name__ == "__main__":
    main()
