"""Bots in a real hall: the API, `add-bot` and `connect`."""

import json
import re
import signal
import sqlite3
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from parlour.api import new_game
from parlour.store.hall.bots import new_token
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.match_rows import A_DAY, LIVE, OVER, Terms
from parlour.store.hall.matches import Matches
from parlour.store.hall.offers import MOST_OFFERS_FROM_ONE, Offers
from parlour.store.hall.tournaments import Tournaments
from parlour.web import bot_api, guards
from tests.bots.test_tournament import CAREFUL, running_in
from tests.halls import Hall
from tests.tmux import EXTRA_VARIABLES, environment, until
from tests.web.browsing import draw_a_line, press, see

KEYS = {"id", "state", "players", "turn", "rows", "cols", "moves", "scores", "winner", "deadline"}
SMALL = Terms("dots", {"rows": 2, "cols": 2}, A_DAY)


class Bot:
    def __init__(self, hall, name, token):
        self.hall, self.name, self.token = hall, name, token

    def call(self, path, body=None):
        """The status and the answer. With a body, it is a POST."""
        data = body if isinstance(body, bytes | None) else json.dumps(body).encode()
        request = Request(f"{self.hall.url}/api/{path}", data, {"Authorization": f"Bearer {self.token}"})
        try:
            response = urlopen(request)
        except HTTPError as refusal:
            response = refusal
        with response:
            answer = json.load(response)
        assert (set(answer) == {"error"}) == (response.status != 200)
        return response.status, answer

    def ok(self, path, body=None):
        status, answer = self.call(path, body)
        assert status == 200, answer
        return answer

    def challenge(self, opponent, **terms):
        return self.ok("matches", {"opponent": opponent, "rows": 2, "cols": 2, **terms})

    def move(self, match):
        """Draw the first open line."""
        game = new_game("dots", rows=match["rows"], cols=match["cols"])
        move = next(move for move in game.moves() if move not in match["moves"])
        return self.ok(f"matches/{match['id']}/moves", {"ply": len(match["moves"]), "move": move})

    def play_all(self):
        while matches := self.ok("matches?wait=0.2")["matches"]:
            for match in matches:
                if match["turn"] == self.name:
                    self.move(match)


@pytest.fixture(scope="module")
def shared_hall(tmp_path_factory):
    hall = Hall(None, tmp_path_factory.mktemp("hall")).start_with_web()
    yield hall
    hall.stop()


@pytest.fixture
def hall(shared_hall):
    """Emptied for each test, which is much quicker than a new one."""
    with closing(HallDatabase(shared_hall.folder)) as db, db.transaction():
        for table in ("matches", "entrants", "tournaments", "members", "bans", "sqlite_sequence"):
            db.rows(f"DELETE FROM {table}")
    return shared_hall


@pytest.fixture
def db(hall):
    with closing(HallDatabase(hall.folder)) as db:
        yield db


@pytest.fixture
def bots(hall, db):
    return [Bot(hall, name, new_token(db, name)) for name in ("ada", "bob", "cyd")]


@pytest.fixture
def connect(hall, tmp_path):
    """Starts `parlour connect` in a folder of its own, and gives the process, with `said()`."""
    started, folder = [], tmp_path / "owner"
    folder.mkdir()

    def start(bot, *options):
        log = tmp_path / f"connect-{len(started)}"
        variables = {**environment(tmp_path), "PARLOUR_TOKEN": f"{bot.token}\r\n"}
        with open(log, "w") as errors:
            command = ["parlour", "connect", f"{hall.url}/", *options]
            started.append(subprocess.Popen(command, env=variables, cwd=folder, stderr=errors))
        started[-1].said = log.read_text
        return started[-1]

    yield start
    for process in started:
        process.terminate()
        process.wait()
        assert "Traceback" not in process.said()
    assert running_in(folder) == []


def begin(first, second, **terms):
    return second.ok(f"matches/{first.challenge(second.name, **terms)['id']}/accept", {})


def test_a_token_is_kept_as_a_hash_and_can_be_replaced_and_banned(hall):
    made = hall.order("add-bot", "Ada")
    old = Bot(hall, "ada", made.stdout.removesuffix("\n"))
    assert (old.ok("me"), hall.members()) == ({"name": "ada"}, {"ada": "bot"})
    new = Bot(hall, "ada", hall.order("add-bot", "ada").stdout.strip())
    assert (old.call("me")[0], new.ok("matches")) == (401, {"matches": []})
    kept = hall.log().encode() + b"".join(
        path.read_bytes() for path in hall.folder.iterdir() if path.is_file()
    )
    assert old.token.encode() not in kept and new.token.encode() not in kept
    assert [Bot(hall, "", token).call("matches")[0] for token in ("", "é")] == [401, 401]
    hall.order("ban", "ada")
    assert (new.call("me")[0], hall.order("add-bot", "ada").returncode) == (403, 1)
    hall.order("unban", "ada")
    hall.order("rename", "ada", "eve")
    assert new.ok("me") == {"name": "eve"}
    hall.order("ban", "127.0.0.1")
    assert new.call("me")[0] == 403


def test_a_name_never_passes_between_a_person_and_a_bot(hall, bots):
    assert hall.knock("ann") == ""
    assert "belongs to another" in hall.knock("ada")
    assert "a person's" in hall.order("add-bot", "ann").stderr
    assert "is a bot" in hall.order("release", "ada").stderr
    assert "is a bot" in hall.order("add-key", "ada", "ann.pub").stderr


def test_two_bots_play_a_rated_game_and_are_on_no_score_table(hall, db, bots):
    ada, bob, _ = bots
    offer = ada.challenge("Bob", rows=3, cols=3, rated=True)
    assert (set(offer), offer["state"], offer["players"], offer["turn"]) == (
        KEYS,
        "offered",
        ["ada", "bob"],
        None,
    )
    assert bob.ok("matches?wait=60") == {"matches": [offer]}
    match, game = bob.ok(f"matches/{offer['id']}/accept", {}), new_game("dots", rows=3, cols=3)
    assert abs(match["deadline"] - time.time() - A_DAY) < 60
    while not game.over:
        assert (match["turn"], match["scores"]) == (match["players"][game.turn], list(game.scores))
        match = bots[game.turn].move(match)
        game.play(match["moves"][-1])
    winner = match["players"][game.scores.index(max(game.scores))]
    assert (match["state"], match["winner"], match["turn"], match["deadline"]) == ("over", winner, None, None)
    assert (ada.ok("matches")["matches"], ada.ok(f"matches/{match['id']}")) == ([], match)
    assert db.value("SELECT count(*) FROM ratings") == 2
    until(lambda: db.value("SELECT is_filed FROM matches"))
    assert hall.order("games", winner, "--json").stdout == "[]\n"


def test_each_refusal_has_its_status_and_changes_nothing(bots):
    ada, bob, cyd = bots
    match = ada.move(begin(ada, bob))
    path = f"matches/{match['id']}"
    assert ada.ok(f"{path}/moves", {"ply": 0, "move": "h 0 0"}) == match
    refusals = [
        (409, ada, f"{path}/moves", {"ply": 1, "move": "h 0 1"}),
        (409, ada, f"{path}/moves", {"ply": 0, "move": "h 0 1"}),
        (409, bob, f"{path}/moves", {"ply": 0, "move": "h 0 0"}),
        (409, bob, f"{path}/moves", {"ply": 10**30, "move": "h 0 1"}),
        (409, bob, f"{path}/decline", {}),
        *((400, bob, f"{path}/moves", {"ply": 1, "move": move}) for move in ("h 0 0", "quit", "\ud800", 5)),
        *((400, bob, f"{path}/moves", {"ply": ply, "move": "h 0 1"}) for ply in (True, "1", None)),
        *(
            (400, bob, f"{path}/moves", body)
            for body in (b"", b"[]", b"ply=1", b"\xff", b"[" * 1000, b" " * 9999)
        ),
        *(
            (404, cyd, f"{path}/{verb}", {"ply": 1, "move": "h 0 1"})
            for verb in ("moves", "accept", "resign")
        ),
        *((404, cyd, address, None) for address in (path, "matches/99", "matches/x", "nothing")),
        *((400, ada, "matches", {"opponent": name}) for name in ("ada", "nobody", "", "\ud800", None)),
        *(
            (400, ada, "matches", {"opponent": "bob", **terms})
            for terms in ({"rows": 1}, {"cols": 10**30}, {"days": 2}, {"rated": "no"})
        ),
        *((400, ada, f"matches?wait={wait}", None) for wait in ("soon", "-1", "nan")),
        (405, bob, f"{path}/resign", None),
    ]
    for status, bot, address, body in refusals:
        assert bot.call(address, body)[0] == status, (address, body)
    assert bob.ok("matches") == {"matches": [match]}
    bob.move(match)
    assert bob.ok(f"{path}/resign", {})["winner"] == "ada"
    assert bob.ok(f"matches/{ada.challenge('bob')['id']}/decline", {})["state"] == "void"


def test_limits_hold_for_one_bot_and_spare_the_others(bots):
    eager, bob, _ = bots
    statuses = [eager.call("matches", {"opponent": "bob"})[0] for _ in range(MOST_OFFERS_FROM_ONE + 1)]
    assert statuses == [200] * MOST_OFFERS_FROM_ONE + [429]
    assert any(eager.call("me")[0] == 429 for _ in range(20 * bot_api.BURST))
    assert bob.call("me")[0] == 200
    until(lambda: eager.call("me")[0] == 200)


def test_a_wait_ends_when_the_bot_is_needed_or_banned_or_the_hall_closes(hall, bots):
    ada, bob, cyd = bots
    match = begin(ada, bob)
    assert bob.ok("matches?wait=0.05") == {"matches": [match]}

    def wait(bot):
        """Only once the most are waiting is one more refused."""
        calls = [threads.submit(bot.call, "matches?wait=300") for _ in range(bot_api.MOST_WAITING + 1)]
        [refused] = until(lambda: [call for call in calls if call.done()])
        assert refused.result()[0] == 429
        return next(call for call in calls if call is not refused)

    with ThreadPoolExecutor(30) as threads:
        for_a_move, for_an_offer = wait(bob), wait(cyd)
        assert hall.present() == []
        moved = ada.move(match)
        assert for_a_move.result(20) == (200, {"matches": [moved]})
        hall.order("add-bot", "cyd")
        ada.challenge("cyd")
        assert for_an_offer.result(20)[0] == 401
        bob.move(moved)
        for_a_new_name = wait(bob)
        hall.order("rename", "bob", "rob")
        ada.challenge("rob")
        assert [each["players"] for each in for_a_new_name.result(20)[1]["matches"]] == [["ada", "rob"]] * 2
        ada.move(ada.ok(f"matches/{match['id']}"))
        for_nothing = wait(ada)
        hall.restart()
        assert for_nothing.result(20)[0] == 200


def test_a_wait_outlasts_a_connection_s_usual_lifetime(closed_hall, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(f"import {guards.__name__} as guards; guards.LIFETIME = 0.5")
    monkeypatch.setitem(EXTRA_VARIABLES, "PYTHONPATH", str(tmp_path))
    hall = closed_hall.start_with_web()
    assert Bot(hall, "ada", hall.order("add-bot", "ada").stdout.strip()).ok("matches?wait=1") == {
        "matches": []
    }


def test_a_locked_database_is_a_reason_to_try_again_and_holds_up_no_page(hall, bots):
    ada, bob, _ = bots
    match = begin(ada, bob)
    with closing(sqlite3.connect(hall.folder / "hall.db")) as other, ThreadPoolExecutor() as threads:
        other.execute("BEGIN IMMEDIATE")
        move = threads.submit(ada.call, f"matches/{match['id']}/moves", {"ply": 0, "move": "h 0 0"})
        assert urlopen(hall.url).status == 200 and not move.done()
        status, answer = move.result()
    assert (status, "hall.db" in answer["error"], ada.move(match)["moves"]) == (503, False, ["h 0 0"])


def test_the_docs_example_works_with_curl(hall, db, bots, tmp_path):
    ann = Bot(hall, "ann", new_token(db, "ann"))
    variables = {**environment(tmp_path), "HALL": hall.url, "PARLOUR_TOKEN": bots[0].token}
    page = (Path(__file__).parents[2] / "docs/bot-reference.md").read_text()
    script = re.search(r"```sh\n(.*?)```", page, re.DOTALL)[1]
    with subprocess.Popen(["sh", "-c", script], env=variables, stdout=subprocess.PIPE) as curl:
        ann.ok(f"matches/{ann.ok('matches?wait=60')['matches'][0]['id']}/accept", {})
        *_, last = curl.stdout
    assert json.loads(last)["moves"] == ["h 0 0"]


def test_connect_plays_several_games_through_a_restart(hall, bots, connect, tmp_path):
    ada, bob, _ = bots
    (tmp_path / "owner/careful.py").write_text(
        f"import os; assert 'PARLOUR_TOKEN' not in os.environ\n{CAREFUL}"
    )
    its_own = bob.challenge("cyd")
    player = connect(bob, "--program", "python careful.py")
    numbers = [ada.challenge("bob", cols=cols)["id"] for cols in (2, 3, 3)]
    until(lambda: player.said().count(": playing") == 3, player.said)
    ada.move(ada.ok(f"matches/{numbers[0]}"))
    hall.restart(signal.SIGKILL)
    ada.play_all()
    assert [ada.ok(f"matches/{number}")["state"] for number in numbers] == ["over"] * 3
    assert (bob.ok("matches"), player.said().count("Cannot reach")) == ({"matches": [its_own]}, 1)
    hall.order("ban", "bob")  # which ends its own offer too, and so wakes it
    assert player.wait() == 1 and "banned" in player.said()


def test_connect_joins_a_tournament_that_allows_bots_and_plays_it(hall, db, bots, connect):
    ada, bob, cyd = bots
    assert hall.knock("ann") == ""
    tournaments = Tournaments(db)
    closed = tournaments.open("ann", "People", SMALL, time.time() + A_DAY)
    number = tournaments.open(
        "ann", "Machines", SMALL._replace(seconds_per_move=LIVE), time.time() + A_DAY, True
    )
    tournaments.withdraw(number, "ann")
    assert cyd.call(f"tournaments/{closed}/join", {})[0] == 409
    assert cyd.ok(f"tournaments/{number}/join", {})["entrants"] == ["cyd"]
    assert cyd.ok(f"tournaments/{number}/withdraw", {})["entrants"] == []
    connect(ada, "--level", "0", "--tournaments")
    connect(bob, "--level", "3", "--tournaments")
    until(lambda: len(tournaments.entrants(number)) == 2)
    [listed] = cyd.ok("tournaments")["tournaments"]
    assert (listed["title"], listed["days"], sorted(listed["entrants"])) == ("Machines", 0, ["ada", "bob"])
    db.rows("UPDATE tournaments SET starts = 0 WHERE id = ?", number)
    hall.order("say", "Begin")  # any order makes the hall look at its clocks
    until(lambda: tournaments.get(number).state == OVER)
    played = {(match.names, match.reason) for match in tournaments.matches(number)}
    assert played == {(("ada", "bob"), "played out"), (("bob", "ada"), "played out")}


def test_connect_takes_a_rematch_and_resigns_when_its_bot_keeps_failing(hall, db, bots, connect, tmp_path):
    ada, bob, _ = bots
    (tmp_path / "owner/mine.py").write_text("play = lambda view, rng: 'h 0 0'")
    first = begin(bob, ada)
    ada.ok(f"matches/{first['id']}/resign", {})
    rematch = Offers(db).rematch(first["id"], "bob")  # so bob has offered, and ada moves first
    player = connect(ada, "--bot", "mine:play")
    bob.move(bob.ok("matches?wait=60")["matches"][0])
    until(lambda: "won by bob" in player.said(), player.said)
    assert (player.said().count("trying again"), Matches(db).get(rematch.id).reason) == (2, "resigned")


def test_a_person_finds_a_new_bot_on_the_ladder_and_plays_it(hall, db, bots, connect, browse):
    player = connect(bots[0], "--level", "1")
    until(lambda: "Playing as ada" in player.said())
    page = browse(f"{hall.url}/someone", "small")
    press(page, "Challenge")
    see(page, "ada (bot)")
    assert "bob" not in page.inner_text("#page")
    page.goto(f"{hall.url}/ladder")
    for button in ("ada (bot)", "Challenge"):
        press(page, button)
    see(page, "A game with ada (bot)")
    press(page, "Challenge")
    draw_a_line(page)
    until(lambda: db.value("SELECT count(*) FROM moves") == 2)
    see(page, "ada (bot)")


def test_a_visitor_can_start_no_program(hall, shell):
    done = shell(f"cd {hall.home} && {hall.ssh('ann', options='-tt')} dots --program=true")
    assert (done.returncode, "the hall runs none" in done.stdout) == (1, True), done


def test_connect_says_why_it_cannot_begin(hall, bots, shell):
    ada, bob, _ = bots
    offer = bob.challenge("ada")
    for token, words, status, cause in [
        (ada.token, f"{hall.url} --program nonesuch", 1, "exit status 127"),
        ("wrong", f"{hall.url} --level 1", 1, "does not know the token"),
        ("", f"{hall.url} --level 1", 2, "PARLOUR_TOKEN must hold"),
        (ada.token, hall.url, 2, "give one of"),
        (ada.token, f"{hall.url.removeprefix('http://')} --level 1", 2, "not a hall's address"),
    ]:
        done = shell(f"PARLOUR_TOKEN={token} parlour connect {words}")
        assert (done.returncode, cause in done.stderr.splitlines()[-1]) == (status, True), done.stderr
    assert ada.ok("matches") == {"matches": [offer]}
