"""Which row of a table names its columns, and which columns hold the words and the clues."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from parlour.core.errors import ParlourError
from parlour.games.hangman.words.column_names import CLUE, OTHER, WORD, is_sure_name, roles_of
from parlour.games.hangman.words.languages import LANGUAGES
from parlour.games.hangman.words.typed_lines import bare

NO_CLUES = "0"  # for the clue's column
MOST_COLUMNS = 100
_LOWEST_HEADER = 8  # rows; titles may stand above it
_ENOUGH_TO_REPEAT = 6  # rows, from which a column that repeats itself is a category

Cells = Sequence[str]


class Columns(NamedTuple):
    names: Sequence[str] = ("", "")  # of them all; empty where the table gives none
    word: int = 0
    clue: int | None = 1
    is_guess: bool = False

    @property
    def language(self) -> str:
        """The code of the language that the words' column is named after, or nothing."""
        return min(roles_of(self.names[self.word]) & LANGUAGES.keys(), default="")

    @property
    def are_clues_named(self) -> bool:
        """Whether the header says that the clues' column has clues or a language."""
        return self.clue is not None and bool(roles_of(self.names[self.clue]) - {OTHER})

    def label(self, index: int) -> str:
        name = self.names[index]
        return f"column {index + 1} ({name})" if name else f"column {index + 1}"

    def in_words(self) -> str:
        clues = "there are no clues" if self.clue is None else f"the clues are in {self.label(self.clue)}"
        return f"The words are in {self.label(self.word)}, and {clues}."


def is_header(cells: Cells, is_first: bool) -> bool:
    """Whether a row names columns. `anglais,English` is a word and its clue, since both name the same."""
    cells = cells[:MOST_COLUMNS]
    different = {frozenset(roles) for cell in cells if (roles := roles_of(cell))}
    sure = [cell for cell in cells if is_sure_name(cell)]
    if len(different) > 1:
        return is_first or bool(sure)
    if not (is_first and sure):
        return False
    is_terse = all(len(cell.split()) <= 2 for cell in cells)
    return WORD in roles_of(sure[0]) or (len(sure) == 1 and is_terse)


def find_header(rows: Sequence[Cells], wanted: Sequence[str]) -> int | None:
    """Return the index of the row that names the columns. It may have a name that the person has `wanted`."""
    names = {name.casefold() for name in wanted if name and not name.isdecimal()}
    candidates = [(index, cells) for index, cells in enumerate(rows) if cells][:_LOWEST_HEADER]
    for position, (index, cells) in enumerate(candidates):
        if names & {cell.strip().casefold() for cell in cells}:
            return index
        if is_header(cells, is_first=position == 0 and index < len(rows) - 1):
            # A list of the names of languages has no header.
            is_one_of_many = not any(cells[1:]) and any(map(is_sure_name, rows[index + 1][:1]))
            return None if is_one_of_many else index
    return None


def choose_columns(
    header: Cells, rows: Sequence[Cells], not_words: Mapping[int, str], word_wanted: str, clue_wanted: str
) -> Columns:
    """Take the columns that are wanted, or else those that are named so, or else the first two with text."""
    filled = [index for cells in (header, *rows) for index, cell in enumerate(cells) if cell.strip()]
    width = min(max([1, *filled]) + 1, MOST_COLUMNS)
    names = [" ".join(name.split()) for name in (*header, *[""] * width)][:width]
    roles = [{OTHER} if index in not_words else roles_of(name) for index, name in enumerate(names)]
    names = [not_words.get(index, name) for index, name in enumerate(names)]
    content = [
        [cells[index].strip() if index < len(cells) else "" for cells in rows] for index in range(width)
    ]
    texts = [index for index in range(width) if _has_letters("".join(content[index]))]
    numbers = [index for index in range(width) if any(content[index]) and index not in texts]  # as under `No`
    languages = [index for index in range(width) if roles[index] & LANGUAGES.keys() and index not in numbers]
    unnamed = [index for index in texts if not roles[index] & {OTHER, CLUE}]
    if len(unnamed) > 2:
        unnamed = [index for index in unnamed if _is_vocabulary(content[index])] or unnamed

    taken = None if clue_wanted in ("", NO_CLUES) else _find(clue_wanted, names)
    named_words = [index for index in range(width) if WORD in roles[index]]
    named_words += languages if len(languages) > 1 else []
    words = [index for index in (*named_words, *unnamed, *texts, 0, 1) if index != taken]
    word = _find(word_wanted, names) if word_wanted else words[0]

    named_clues = [index for index in texts if CLUE in roles[index]]
    # Beside two languages, a "translation" is likely to be that of an example.
    named_clues = [*languages, *named_clues] if word in languages else [*named_clues, *languages]
    named_clues += named_words
    # A list's first clue may come late, so the second of two columns counts even if it is empty so far.
    clues = [*named_clues, *sorted(unnamed, key=lambda index: index < word)]
    clues += [1] if width == 2 and OTHER not in roles[1] else []
    clue = taken if clue_wanted else next((index for index in clues if index != word), None)
    if clue == word:
        raise ParlourError("the words and the clues cannot be in the same column")
    is_told = (word_wanted or word in named_words) and (clue_wanted or clue in named_clues)
    could_be_others = sum(OTHER not in roles[index] for index in texts) > 2
    return Columns(names, word, clue, is_guess=could_be_others and not is_told)


def _find(wanted: str, names: Sequence[str]) -> int:
    for index, name in enumerate(names):
        if wanted.strip().casefold() in (name.casefold(), str(index + 1)):
            return index
    known = ", ".join(f"{number} {name}".strip() for number, name in enumerate(names, 1))
    raise ParlourError(f"it has no column {wanted[:40]!r}; its columns are {known[:200]}")


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def _is_vocabulary(cells: Cells) -> bool:
    """Whether a column is mostly filled, and with neither ids nor a few categories."""
    words = [cell for cell in map(bare, cells) if cell and not any(map(str.isdigit, cell))]
    repeats = len(cells) >= _ENOUGH_TO_REPEAT and len(set(words)) <= len(words) / 2
    return len(words) > len(cells) / 2 and not repeats
