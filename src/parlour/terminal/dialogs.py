"""Pages of text: a message, and the help."""

from collections.abc import Sequence

from parlour.core import font
from parlour.core.frame import LEGEND_GAP, Frame, Size, Stroke, legend
from parlour.core.pages import Help, Offer, Text
from parlour.core.text import width, wrap

_WIDTH = 76
_RAINBOW = ("foe", "prize", "good", "you", "accent")
LOGO_ROWS, SMALL_LOGO_ROWS = 6, 3  # the large one has a blank row below it


def draw_logo(frame: Frame, word: str, small: bool = False) -> None:
    """Draw a word in big letters at the top of the page, each in its own colour."""
    dot = "██" if not small and len(font.banner(word)[0]) <= frame.size.cols else "█"
    gap = " " * len(dot)
    letters = [font.half_banner(letter) if small else font.banner(letter, dot) for letter in word]
    for y, parts in enumerate(zip(*letters, strict=True)):
        pieces = [(part + gap, _RAINBOW[n % len(_RAINBOW)]) for n, part in enumerate(parts)]
        frame.centre(y, (gap, ""), *pieces)


def _draw_title(frame: Frame, title: str) -> None:
    frame.write(0, 0, [(f"{title} ", "accent bold"), ("─" * (frame.page.cols - width(title) - 1), "frame")])


def draw_help(frame: Frame, page: Help, may_suspend: bool = True) -> None:
    cols = min(_WIDTH, frame.size.cols)
    leave = "leave, and keep an unfinished game"
    keys = [*page.keys, ("^Z  ^C", f"suspend; {leave}") if may_suspend else ("^C", leave)]
    spare = frame.size.rows - len(keys) - 3  # less the title, a gap and the last line
    text = wrap(f"{page.about} {page.legend}".strip(), cols)
    text = text[: max(spare, 0)]  # on a small terminal the keys come first
    air = 1 if spare >= len(text) + 2 else 0  # blank rows below the title and above the last line
    frame.focus(Size(len(text) + len(keys) + 3 + 2 * air, cols))
    _draw_title(frame, page.title)
    for y, line in enumerate(text, 1 + air):
        frame.put(y, 0, line)
    indent = max(len(label) for label, _ in keys)
    for y, (label, does) in enumerate(keys, len(text) + 2 + air):
        frame.write(y, 0, [(label.rjust(indent), "accent bold"), (f"  {does}", "")])
    frame.centre(frame.page.rows - 1, *legend(("Any key", "go back")))


def draw_text(frame: Frame, page: Text) -> None:
    cols = min(_WIDTH, frame.size.cols)
    lines = wrap(page.text, cols)
    if page.link:
        lines += wrap(page.link, cols)
        page = page._replace(picture=_qr_code(frame, page.link, frame.size.rows - len(lines) - 4))
    top = 0
    if page.logo:
        top = LOGO_ROWS
    elif page.title:
        top = 2
    bottom = top + len(lines)
    picture_rows = max((y + 3 for y, *_ in page.picture), default=0)  # with two blank ones above it
    frame.focus(Size(bottom + picture_rows + 2, cols))
    if page.logo:
        draw_logo(frame, page.logo)
    elif page.title:
        _draw_title(frame, page.title)
    flush_left = page.title or page.to_share
    margin = (cols - max(map(width, lines))) // 2 if page.to_share else 0
    for y, line in enumerate(lines, top):
        frame.put(y, margin if flush_left else (cols - width(line)) // 2, line)
    picture_cols = max((x + width(text) for _, x, text, _ in page.picture), default=0)
    frame.sketch(bottom + 2, (cols - picture_cols) // 2, page.picture)
    end = frame.centre(frame.page.rows - 1, *legend(*offered_keys(page.offers)))
    if not (page.to_share or page.link):  # while there is something to click, the terminal cannot select text
        offer_buttons(frame, frame.page.rows - 1, end, page.offers)


def _qr_code(frame: Frame, link: str, room: int) -> list[Stroke]:
    """Return the strokes of a link's QR code, or none if it would not fit or cannot be drawn."""
    from parlour.core import qr

    rows = qr.in_blocks(link, on_dark=False)
    if frame.ascii_only or len(rows) > room:
        return []
    return [(y, 0, row, "print") for y, row in enumerate(rows)]


def draw_question(frame: Frame, y: int, question: Text) -> None:
    """Draw a question and its offers on one line. Where that is too narrow, only the first is named."""
    frame.blank(y)
    frame.buttons = []
    words = f" {question.text} ", "prize bold reverse"
    offers = question.offers
    if width(words[0]) + 2 + sum(width(text) for text, _ in legend(*offered_keys(offers))) > frame.size.cols:
        offers = offers[:1]
    end = frame.centre(y, words, ("  ", ""), *legend(*offered_keys(offers)))
    offer_buttons(frame, y, end, offers)
    frame.point(y, end)


def offer_buttons(frame: Frame, y: int, end: int, offers: Sequence[Offer]) -> None:
    """Make a button of each offer in a legend that ends before the column `end`."""
    for offer, (key, label) in reversed(list(zip(offers, offered_keys(offers), strict=True))):
        columns = width(f"{key} {label}")
        if key != "^C":  # that is the terminal's own, and no action
            frame.button(y, end - columns, columns, offer.action)
        end -= columns + LEGEND_GAP


def offered_keys(offers: Sequence[Offer]) -> list[tuple[str, str]]:
    return [(offer.keys[0] if offer.keys else "Any key", offer.label) for offer in offers]


def taken_offer(offers: Sequence[Offer], key: str) -> str:
    """Return the action of the offer that a key takes, or "" if it takes none."""
    own = [offer for offer in offers if key in offer.keys or key.lower() in offer.keys]
    any_key = [offer for offer in offers if not offer.keys]
    return next((offer.action for offer in own + any_key), "")


def fits(frame: Frame, needs: Size, *keys: tuple[str, str]) -> bool:
    """Return whether the frame is large enough. If it is not, draw a message on it that says so."""
    if frame.size.holds(needs):
        return True
    offers = [Offer("", does, (key,)) for key, does in keys]
    draw_text(frame, Text(f"Paused: the terminal is too small. This needs {needs}.", offers))
    return False
