"""A game in play, on a terminal that may be too small for it."""

from parlour.core.frame import Frame, Size
from parlour.core.pages import Play, Text
from parlour.terminal.dialogs import draw_question, draw_text, fits, taken_offer


def is_cramped(page: Play, size: Size) -> bool:
    return not page.onlooker and not size.holds(page.screen.needs(page.view))


def press(page: Play, key: str, size: Size) -> str:
    if isinstance(page.question, Text):
        return taken_offer(page.question.offers, key)
    action = page.keys.action(key)
    if is_cramped(page, size) and action not in ("help", "quit", "redraw"):
        return ""  # no move is made blind
    return action


def draw(frame: Frame, page: Play) -> bool:
    """Draw a game's page, and return whether the whole game is in view."""
    needs = page.screen.needs(page.view)
    if page.onlooker and not frame.size.holds(needs):
        _draw_part(frame, page, needs)
        return False
    if isinstance(page.question, Text) and not frame.size.holds(needs):
        draw_text(frame, page.question)
        return False
    keys = [("^C", "leave it for later")] if page.kept else []
    if page.status and not frame.size.holds(needs):  # a match's clock does not pause
        status = _with_clock(page.status, page)
        draw_text(frame, Text(f"The terminal is too small. This needs {needs}.\n\n{status}", ()))
        return False
    if not fits(frame, needs, *keys):
        return False
    _draw_with_status(frame, page, needs)
    if page.onlooker:
        frame.cursor, frame.buttons = None, []
    if isinstance(page.question, Text):
        draw_question(frame, frame.page.rows - 1, page.question)
    return True


def _with_clock(text: str, page: Play) -> str:
    if page.seconds_left is None or not text:
        return text
    minutes, seconds = divmod(round(page.seconds_left), 60)
    return f"{text} · {minutes}:{seconds:02} left"


def _draw_with_status(frame: Frame, page: Play, needs: Size) -> None:
    """The status has the last row. Where the game needs them all, it takes the place of the game's keys."""
    status = _with_clock(page.status, page)
    if not status:
        page.screen.draw(page.view, page.remarks, frame)
    elif frame.size.rows > needs.rows:
        with frame.keeping_the_last_row(status, "good"):
            page.screen.draw(page.view, page.remarks, frame)
    else:
        note = _with_clock(page.remarks.note, page)  # since a note hides the caption
        page.screen.draw(page.view, page.remarks._replace(caption=status, note=note), frame)


def _draw_part(frame: Frame, page: Play, needs: Size) -> None:
    """Draw the part of a large game that is around the play, for an onlooker with a small terminal."""
    size = Size(max(needs.rows, frame.size.rows), max(needs.cols, frame.size.cols))
    whole = Frame(size, frame.ascii_only)
    page.screen.draw(page.view, page.remarks, whole)
    frame.show_part(whole)
    frame.centre(frame.size.rows - 1, (f" {page.remarks.full_caption} ", "accent reverse"))
