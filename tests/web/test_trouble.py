"""A running hall whose stores are damaged or whose disk is full."""

import asyncio
import json
import resource
import sqlite3
from contextlib import closing

from parlour.store.hall.database import HallDatabase
from parlour.store.hall.members import Device, Members, browser_key
from tests.tmux import until
from tests.web.sockets import get

PAGE = 4096
TOKEN = "t" * 43


def zero_the_root_of(hall, table):
    with closing(sqlite3.connect(hall.folder / "hall.db")) as db:
        [(page,)] = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table])
        until(lambda: db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0] == 0)
        with open(hall.folder / "hall.db", "r+b") as file:
            file.seek((page - 1) * PAGE)
            file.write(bytes(PAGE))
        db.execute("PRAGMA application_id = 1")  # any write has the hall read its pages afresh


def assert_unavailable(hall, *paths):
    for path in paths:
        response = get(hall.url + path)
        text, is_for_a_program = asyncio.run(response.text()), ".json" in path or "/api/" in path
        assert (path, response.status) == (path, 503)
        assert "cannot do that just now" in (json.loads(text)["error"] if is_for_a_program else text)
        assert response.content_type == ("application/json" if is_for_a_program else "text/html")
        assert ".db" not in text


def test_what_cannot_be_read_is_unavailable_and_a_restart_repairs_it(hall):
    with closing(HallDatabase(hall.folder)) as db:
        Members(db).add_devices("ann", [Device(browser_key(TOKEN))])
    [cookie] = get(hall.url).cookies
    (hall.folder / "scores.db").mkdir()
    assert_unavailable(hall, "/scores", "/scores.json", "/games/1")
    assert "cannot use" in hall.log()
    zero_the_root_of(hall, "sqlite_autoindex_bans_1")
    assert_unavailable(hall, "/", "/ratings", "/ratings.json", "/turns.json", "/api/me", "/socket")
    assert "cannot seat you" in hall.knock("bob")
    assert "hall.db is damaged" in hall.log() and "restart the hall" in hall.log()
    assert "is damaged" in hall.order("backup", "copy").stdout
    zero_the_root_of(hall, "hall")  # whose id is in the cookie's name
    hall.restart()
    assert "hall.db was damaged, and has been rebuilt" in hall.log()
    [renewed] = get(hall.url, cookies={cookie: f"ann.{TOKEN}"}).cookies.values()
    assert renewed.key != cookie and renewed.value == f"ann.{TOKEN}"


def test_on_a_full_disk_only_the_operator_is_told_the_cause(hall):
    pane = hall.visit("ann", "robots", cols=200)
    pane.expect("Level 1")
    resource.prlimit(hall.pid_of("ann"), resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    pane.press("q")
    shown = pane.expect("its operator has been told", "Wait a while")
    pane.press("q")
    shown += pane.expect("play again")
    assert not any(word in shown for word in ("Free some", "scores.db", "players/"))
    until(lambda: "trouble for ann: cannot use scores.db" in hall.log())
