"""Pages as JSON, each with the actions that it offers. No other action is taken from a browser."""

from collections.abc import Sequence
from functools import lru_cache

from parlour.core import qr
from parlour.core.keymap import TERMINAL_ACTIONS, KeyMap, is_browser_key
from parlour.core.pages import (
    BACK,
    HIGHER,
    LARGEST_UPLOAD,
    LOWER,
    PAST_GAMES,
    Ending,
    Entry,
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
from parlour.web import messages


def describe(page: Page) -> messages.Page:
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
            return describe_help(page)
        case KeyRequest():
            return {"kind": "key", "text": page.text, "actions": [BACK]}


def describe_help(page: Help, over: Play | None = None) -> messages.Help:
    lines = [
        (" ".join(key for key in keys.split(" ") if not is_browser_key(key)), does)
        for keys, does in page.keys
    ]
    keys = [(keys, does) for keys, does in lines if keys.strip()]
    described: messages.Help = {
        "kind": "help",
        "title": page.title,
        "text": page.about,
        "keys": keys,
        "actions": [BACK],
    }
    if over:
        described["play"] = {**_play(over), "actions": []}
    return described


def _menu(menu: Menu) -> messages.Menu:
    actions = [BACK]
    for entry in menu.entries:
        actions.append(entry.action)
        if entry.setting:
            actions += [f"previous {entry.action}", f"next {entry.action}"]
    return {
        "kind": "menu",
        "title": menu.title,
        "entries": [_entry(entry) for entry in menu.entries],
        "logo": menu.logo,
        "footer": menu.footer,
        "empty": menu.empty,
        "text": menu.text,
        "link": menu.link,
        "qr": qr.squares(menu.link) if menu.link else [],
        "chart": menu.chart,
        "tables": [_table(table) for table in menu.tables],
        "actions": actions,
    }


def _entry(entry: Entry) -> messages.Entry:
    return {
        "action": entry.action,
        "label": entry.label,
        "detail": entry.detail,
        "key": entry.key,
        "setting": entry.setting,
        "gap": entry.gap,
        "more": entry.more,
        "picture": entry.picture,
        "card": entry.card,
        "in_navigation": entry.in_navigation,
        "needs_keys": entry.needs_keys,
        "download": entry.download,
    }


def _play(play: Play) -> messages.Play:
    remarks = play.remarks
    board = play.screen.describe(play.view, remarks)
    question: messages.Text | messages.Question | None = None
    if play.question:
        question = _text(play.question) if isinstance(play.question, Text) else _question(play.question)
    lacking = (*play.without, *play.screen.without, *TERMINAL_ACTIONS)
    actions = [action for action in play.keys.bindings if action not in lacking] + board["actions"]
    board["actions"] = []  # they need not be sent twice
    return {
        "kind": "play",
        "board": board,
        "onlooker": play.onlooker,
        "keys": _first_keys(play.keys),
        "sounds": play.screen.sounds,
        "note": remarks.note,
        "caption": remarks.caption,
        "talk": remarks.talk,
        "tag": remarks.tag,
        "marks": remarks.marks,
        "progress": play.progress,
        "buttons": _offers(play.buttons),
        "status": play.status,
        "seconds_left": None if play.seconds_left is None else round(play.seconds_left),
        "question": question,
        "actions": question["actions"] if question else actions,
    }


@lru_cache(maxsize=4)
def _first_keys(keys: KeyMap) -> dict[str, str]:
    usable = {
        action: [key for key in bound if not is_browser_key(key)] for action, bound in keys.bindings.items()
    }
    return {action: bound[0] for action, bound in usable.items() if bound and " " not in action}


def _text(text: Text) -> messages.Text:
    return {
        "kind": "text",
        "title": text.title,
        "text": text.text,
        "share": text.to_share,
        "link": text.link,
        "qr": qr.squares(text.link) if text.link else [],
        "offers": _offers(text.offers),
        "actions": [offer.action for offer in text.offers],
    }


def _question(question: Question) -> messages.Question:
    return {
        "kind": "question",
        "prompt": question.prompt,
        "default": question.default,
        "limit": question.limit,
        "explanation": question.explanation,
        "hidden": question.hidden,
        "many_lines": question.many_lines,
        "file_types": question.file_types,
        "largest_upload": LARGEST_UPLOAD,
        "offers": _offers(question.offers),
        "actions": [BACK, *(offer.action for offer in question.offers)],
    }


def _ending(ending: Ending) -> messages.Ending:
    return {
        "kind": "ending",
        "play": {**_play(ending.play), "actions": []},
        "headline": ending.story or ending.headline,
        "remarks": ending.remarks,
        "score": ending.score,
        "neighbours": _table(ending.neighbours) if ending.neighbours else None,
        "public_place": ending.place,
        "won": ending.won,
        "offers": _offers(ending.offers),
        "actions": [offer.action for offer in ending.offers],
    }


def _scoreboard(page: Scoreboard) -> messages.Scoreboard:
    actions = [BACK]
    actions += [f"game {index}" for index in range(len(page.games))]
    actions += [f"tab {index}" for index in range(len(page.tabs))]
    if page.replays:
        actions += [f"row {index}" for index in range(len(page.table.rows))]
    if page.has_past_games:
        actions.append(PAST_GAMES)
    if page.dated:
        actions += ["earlier", "later"]
    if page.page > 1:
        actions.append(HIGHER)
    if page.table.has_more:
        actions.append(LOWER)
    return {
        "kind": "scoreboard",
        "games": page.games,
        "game": page.game,
        "tabs": page.tabs,
        "tab": page.tab,
        "table": _table(page.table),
        "replays": page.replays,
        "dated": page.dated,
        "page": page.page,
        "actions": actions,
    }


def _offers(offers: Sequence[Offer]) -> list[messages.Offer]:
    return [{"action": offer.action, "label": offer.label, "keys": offer.keys} for offer in offers]


def _table(table: Table) -> messages.Table:
    return {
        "title": table.title,
        "heading": table.heading,
        "rows": table.rows,
        "mine": table.mine,
        "skipped": table.skipped,
        "wraps": table.wraps,
    }
