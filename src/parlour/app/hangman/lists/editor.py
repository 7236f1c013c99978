"""Writing a list: pasting, typing or uploading it, and seeing how it is read before it is kept."""

import time
from base64 import b64decode
from pathlib import PurePath
from typing import NamedTuple

from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.pages import ANSWER, UPLOAD, Entry, Menu, Question, Table, stepped
from parlour.core.text import clip, printable
from parlour.games.hangman.appearance import appearance
from parlour.games.hangman.rules import masked, short_clue
from parlour.games.hangman.words.columns import NO_CLUES, Columns
from parlour.games.hangman.words.languages import LANGUAGES
from parlour.games.hangman.words.letters import letters_of
from parlour.games.hangman.words.word_list import Reading, WordList, require_words, sift, text_of
from parlour.store.hall.word_lists import Deck, Source

MOST_WORDS = 2000
MOST_ROWS = 10_000  # counting those that are skipped or repeat a word
LONGEST_TEXT = 500_000  # characters
LONGEST_TITLE = 60
_SAMPLE = 6  # rows of each table in the preview
_QUOTED = 60  # columns of a skipped line
_SETTING = 12  # columns of a column's name
_WORDS = Question(
    "Or paste or type the words:",
    limit=LONGEST_TEXT,
    explanation="Give one word a line, and any clue after a dash. Or copy cells from a spreadsheet.",
    many_lines=True,
    file_types=".xlsx,.ods,.xls,.csv,.tsv,.txt,.json",
)
_WORDS_BY_SSH = _WORDS._replace(
    prompt="Words:", explanation=f"{_WORDS.explanation} Paste less than 8 kB at a time."
)
_TITLE = Question("Title:", limit=LONGEST_TITLE, explanation="Your pupils will see this title.")


class Written(NamedTuple):
    """A list that is ready to be kept."""

    title: str
    deck: Deck
    source: Source


def write_a_list(visit: Visit, before: Written | None = None) -> Written | None:
    """Have the person write a new list, or change one. Return None if they give up."""
    return _Editor(visit, before).run()


class _Editor:
    def __init__(self, visit: Visit, before: Written | None) -> None:
        self._visit = visit
        self._title = before.title if before else ""
        self._is_gentle = before.deck.is_gentle if before else False
        blank = Source("", Reading(usual_language=visit.profile.settings.language))
        self._source = before.source if before else blank
        self._found = sift(*self._source)
        self._file_notes: list[str] = []

    def run(self) -> Written | None:
        if not self._source.text and not self._ask_for_text():
            return None
        while chosen := self._visit.choose(self._preview):
            if chosen.action != "keep-list":
                try:
                    self._act(chosen.action, chosen.change)
                except ParlourError as error:
                    self._visit.apologise(error)
            elif title := self._ask_for_title():
                deck = Deck(self._found.clues, self._found.language, self._is_gentle)
                return Written(title, deck, self._source)
        return None

    def _ask_for_title(self) -> str:
        return self._visit.ask(_TITLE._replace(default=self._title or time.strftime("Words of %d %B")))

    def _act(self, action: str, step: int) -> None:
        columns = self._found.columns
        if action == "text":
            self._ask_for_text()
        elif action == "all":
            self._visit.choose(lambda: Menu("The whole list", (), tables=_tables(self._found, MOST_WORDS)))
        elif action == "picture":
            self._is_gentle = not self._is_gentle
        elif action == "language":
            self._change_language(step)
        elif action == "swap" and columns.clue is not None:
            self._use_columns(columns.clue, columns.word)
        elif action == "word":
            word = (columns.word + (step or 1)) % len(columns.names)
            self._use_columns(word, columns.word if word == columns.clue else columns.clue)
        elif action == "clue":
            others = [None, *(index for index in range(len(columns.names)) if index != columns.word)]
            self._use_columns(columns.word, stepped(others, columns.clue, step or 1))

    def _ask_for_text(self) -> bool:
        """Ask until some words can be read. Return False if the person cancels."""
        question = _WORDS_BY_SSH if self._visit.front.keyboard else _WORDS
        question = question._replace(default=self._source.text)
        while True:
            verb, _, answer = self._visit.decide(question).partition(" ")
            if verb not in (ANSWER, UPLOAD):
                return False
            try:
                if verb == UPLOAD:
                    self._take_file(*answer.split(" ", 1))
                else:
                    question = question._replace(default=answer)
                    self._take_text(answer, "the list")
            except ParlourError as error:
                question = question._replace(explanation=f"Sorry, {error}.")
            else:
                return True

    def _take_file(self, content: str, name: str) -> None:
        """The name is only ever shown."""
        text, notes = text_of(b64decode(content), name)
        if len(text) > LONGEST_TEXT:
            raise ParlourError(f"{name} is too long: the limit is {LONGEST_TEXT:,} characters")
        self._take_text(text, name)
        self._file_notes = notes
        self._title = self._title or " ".join(PurePath(name).stem.replace("_", " ").split())[:LONGEST_TITLE]

    def _take_text(self, text: str, name: str) -> None:
        """Read a new text. The columns that were chosen hold only if it has the same ones."""
        unchosen = self._source.reading._replace(word_column="", clue_column="")
        found = sift(text, unchosen, most_rows=MOST_ROWS)
        if not any(line.is_fault for line in found.skipped):  # or the preview has something to explain
            require_words(name, found)
        if self._source.reading != unchosen and found.columns.names == self._found.columns.names:
            self._read(Source(text, self._source.reading))
        else:
            self._adopt(Source(text, unchosen), found)
        self._file_notes = []

    def _use_columns(self, word: int, clue: int | None) -> None:
        self._reread(word_column=str(word + 1), clue_column=NO_CLUES if clue is None else str(clue + 1))

    def _change_language(self, step: int) -> None:
        if step:
            self._reread(language=stepped(list(LANGUAGES), self._found.language, step))
            return
        entries = [Entry(code, language.name) for code, language in LANGUAGES.items()]
        if chosen := self._visit.choose(lambda: Menu("The language of the words", entries)):
            self._reread(language=chosen.action)

    def _reread(self, **changes: str) -> None:
        self._read(self._source._replace(reading=self._source.reading._replace(**changes)))

    def _read(self, source: Source) -> None:
        self._adopt(source, sift(*source))

    def _adopt(self, source: Source, found: WordList) -> None:
        if len(found.clues) > MOST_WORDS:
            raise ParlourError(f"that is {len(found.clues):,} words, and a list can have {MOST_WORDS:,}")
        self._source, self._found = source, found

    def _preview(self) -> Menu:
        found, columns = self._found, self._found.columns
        entries = [Entry("keep-list", "Keep this list", "", "y")] if found.clues else []
        if max(len(found.clues), len(found.skipped)) > _SAMPLE:
            entries.append(Entry("all", "See every line", "", "a"))
        entries += [
            Entry("word", "Words", "", "w", _setting(columns, columns.word), gap=True),
            Entry("clue", "Clues", "", "c", _setting(columns, columns.clue)),
            *([Entry("swap", "Swap words and clues", "", "s")] if columns.clue is not None else []),
            Entry("language", "Language", "", "g", LANGUAGES[found.language].name),
            Entry("picture", "Picture", "", "p", "balloons" if self._is_gentle else "gallows"),
            Entry("text", "Change the text", "", "t"),
        ]
        sentences = [f"{found.summary()}.", *found.explanation(), *self._file_notes]
        if not appearance(found.words, letters_of(found.language))["alphabet"]:
            sentences.append("There are no buttons for these letters, so pupils will need a keyboard.")
        text = "\n".join(map(printable, sentences))
        return Menu("How your list is read", entries, text=text, tables=_tables(found, _SAMPLE))


def _setting(columns: Columns, index: int | None) -> str:
    if index is None:
        return "none"
    return printable(clip(columns.names[index], _SETTING)) or f"column {index + 1}"


def _tables(found: WordList, most: int) -> list[Table]:
    letters = letters_of(found.language)
    words = [
        (word, letters.capitals(masked(word, letters)), short_clue(found.clues[word]))
        for word in found.words[:most]
    ]
    faults_first = sorted(found.skipped, key=lambda line: not line.is_fault)
    skipped = [
        (line.line or "", line.cause, printable(clip(" ".join(line.text.split()), _QUOTED)))
        for line in faults_first[:most]
    ]
    tables = [
        Table(_title("Words", len(words), len(found.clues)), ("Word", "Starts as", "Clue"), words),
        Table(_title("Skipped lines", len(skipped), len(found.skipped)), ("Line", "Why", "Text"), skipped),
    ]
    return [table for table in tables if table.rows]


def _title(title: str, shown: int, count: int) -> str:
    return title if shown == count else f"{title}: {shown} of {count}"
