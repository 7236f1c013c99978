"""What must stay in view on a terminal that is only just large enough."""

from parlour.core.frame import USUAL_SIZE, Frame
from parlour.core.pages import Menu, Play, Table
from parlour.core.screen import Remarks
from parlour.terminal import board
from parlour.terminal.sheet import lines_of
from tests.play import new_match, new_screen


def sheet(table):
    return [line for line, _ in lines_of(Menu("", (), tables=[table]), USUAL_SIZE, ascii_only=False)]


def test_every_column_of_a_wide_table_is_shown_beside_its_first():
    opponents = [f"v{number}" for number in range(32)]
    lines = sheet(Table("Standings", ["#", "Name", *opponents], [[7, "ann", *["1.5"] * 32]]))
    assert max(map(len, lines)) <= USUAL_SIZE.cols
    headings = [line.split()[1:] for line in lines if line.startswith("#")]
    assert [name for heading in headings for name in heading] == ["Name", *opponents]
    assert sum(line.count("1.5") for line in lines if line.startswith("7")) == 32


def test_a_long_clue_stays_beside_its_word():
    title, _, row = sheet(Table("Words", ["Word", "Starts as", "Clue"], [["a" * 30, "b" * 30, "c" * 30]]))
    assert "wider window" in title and "ccc" in row


def test_a_note_does_not_hide_the_clock_of_a_board_that_needs_every_row():
    match = new_match("dots", rows=9, cols=9)
    screen, view = new_screen("dots", match.setup.options), match.rules.view("ann")
    assert screen.needs(view).rows == USUAL_SIZE.rows
    remarks = Remarks(note="bob asks to take a move back")
    frame = Frame(USUAL_SIZE)
    board.draw(frame, Play(screen, view, screen.keys, remarks, status="You are ann", seconds_left=65))
    assert [text for _, text, _ in frame.lines[-1]] == ["bob asks to take a move back · 1:05 left"]
