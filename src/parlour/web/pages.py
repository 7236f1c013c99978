"""Pages as JSON, each with the actions that it offers. No other action is taken from a browser."""

from collections.abc import Sequence
from typing import Any

from parlour.core import qr
from parlour.core.keymap import TERMINAL_ACTIONS, is_the_browser_s
from parlour.core.pages import (
    BACK,
    Ending,
    Help,
    KeyRequest,
    Menu,
    Offer,
    Page,
    Play,
    Question,
    Scoreboard,
    Table,
    Text,
)

Json = dict[str, Any]


def describe(page: Page) -> Json:
    """Its `actions` are all but the answers that hold free text."""
    match page:
        case Menu():
            return _menu(page)
        case Play():
            return _play(page)
        case Text():
            return _text(page)
        case Question():
            return _question(page)
        case Ending():
            return _ending(page)
        case Scoreboard():
            return _scoreboard(page)
        case Help():
            keys = [(keys, does) for keys, does in page.keys if not is_the_browser_s(keys)]
            return {"kind": "help", "title": page.title, "text": page.about, "keys": keys, "actions": [BACK]}
        case KeyRequest():
            return {"kind": "key", "text": page.text, "actions": [BACK]}


def _menu(menu: Menu) -> Json:
    actions = [BACK]
    for entry in menu.entries:
        actions.append(entry.action)
        if entry.setting:
            actions += [f"previous {entry.action}", f"next {entry.action}"]
    entries = [entry._asdict() for entry in menu.entries]
    return {"kind": "menu", **menu._asdict(), "entries": entries, "actions": actions}


def _play(play: Play) -> Json:
    remarks = play.remarks
    board = play.screen.describe(play.view, remarks)
    question = None if play.question is None else describe(play.question)
    lacking = (*play.without, *play.screen.without, *TERMINAL_ACTIONS)
    actions = [action for action in play.keys.bindings if action not in lacking] + board.pop("actions", [])
    return {
        "kind": "play",
        "board": board,
        "onlooker": play.onlooker,
        "note": remarks.note,
        "caption": remarks.caption,
        "talk": remarks.talk,
        "tag": remarks.tag,
        "marks": remarks.marks,
        "chart": remarks.chart and remarks.chart.margins,
        "progress": play.progress,
        "question": question,
        "actions": question["actions"] if question else actions,
    }


def _text(text: Text) -> Json:
    return {
        "kind": "text",
        "title": text.title,
        "text": text.text,
        "share": text.to_share,
        "link": text.link,
        "qr": qr.squares(text.link) if text.link else [],
        **_offers(text.offers),
    }


def _question(question: Question) -> Json:
    return {"kind": "question", **question._asdict(), "actions": [BACK]}


def _ending(ending: Ending) -> Json:
    return {
        "kind": "ending",
        "play": {**_play(ending.play), "actions": []},
        "headline": ending.headline,
        "remarks": ending.remarks,
        "tables": [_table(table) for table in ending.tables],
        "won": ending.won,
        **_offers(ending.offers),
    }


def _scoreboard(page: Scoreboard) -> Json:
    actions = [BACK]
    actions += [f"game {place}" for place in range(len(page.games))]
    actions += [f"tab {place}" for place in range(len(page.tabs))]
    if page.replays:
        actions += [f"row {place}" for place in range(len(page.table.rows))]
    if page.dated:
        actions += ["earlier", "later"]
    return {"kind": "scoreboard", **page._asdict(), "table": _table(page.table), "actions": actions}


def _offers(offers: Sequence[Offer]) -> Json:
    return {"offers": [offer._asdict() for offer in offers], "actions": [offer.action for offer in offers]}


def _table(table: Table) -> Json:
    return table._asdict()
