"""The hall, visited with OpenSSH's own client."""

import asyncio
import json
import os
import re
import signal
import socket
import subprocess
from pathlib import Path

import asyncssh
import pytest

from parlour.games import find_game
from parlour.store.journal import Journal
from parlour.store.scores import Scores
from tests.games.dots.boards import draw_a_line
from tests.play import new_match
from tests.tmux import environment, until


class Hall:
    def __init__(self, tmux, home):
        self.tmux, self.home, self.folder = tmux, home, home / "hall"
        self.port, self.process = 0, None

    def start(self, *options):
        log = self.home / "log"
        command = ["parlour", "serve", "--port", str(self.port), "--folder", self.folder, *options]
        with open(log, "w") as errors:
            self.process = subprocess.Popen(command, env=environment(self.home), stderr=errors)
        self.port = int(until(lambda: re.search(r"ssh -p (\d+)", log.read_text()), log.read_text)[1])
        return self

    def stop(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        self.process.wait()
        assert "Traceback" not in (self.home / "log").read_text()

    def ssh(self, name, key=None, options=""):
        key = name if key is None else key
        if key and not (self.home / key).exists():
            subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", self.home / key], check=True)
        identity = f"-i {key} -o IdentitiesOnly=yes" if key else "-o PubkeyAuthentication=no"
        trust = "-o UserKnownHostsFile=known -o StrictHostKeyChecking=accept-new -o LogLevel=ERROR"
        return f"ssh -F none -p {self.port} {trust} {identity} {options} -l '{name}' 127.0.0.1"

    def visit(self, name, command="", key=None, **size):
        return self.tmux.open(f"{self.ssh(name, key, '-t')} {command}", **size)


@pytest.fixture
def closed_hall(tmux, tmp_path):
    hall = Hall(tmux, tmp_path)
    yield hall
    hall.stop()


@pytest.fixture
def hall(closed_hall):
    return closed_hall.start()


def test_a_visitor_plays_from_the_menu_in_colour_and_keeps_the_score(hall, shell):
    pane = hall.visit("Ann")
    pane.expect("Welcome, ann")
    pane.press("2")
    pane.expect("Level 1")
    assert "38;5;" in pane.text("-e")
    pane.resize(10, 40)
    pane.expect("too small")
    pane.resize(24, 80)
    pane.expect("Level 1")
    pane.press("C-z", "q")
    pane.expect("place 1")
    pane.type("qq")
    pane.expect("status=0")
    scores = json.loads(shell(f"{hall.ssh('guest', '')} scores --json").stdout)
    assert [row["player"] for row in scores["robots"]["tables"]["week"]] == ["ann"]


def test_control_c_keeps_a_game_and_returns_to_the_menu(hall):
    pane = hall.visit("ann")
    pane.type("2t")
    pane.expect("<0>")
    pane.press("C-c")
    pane.expect("Welcome, ann", "Continue")


def test_a_visitor_s_oldest_unfinished_games_are_ended(hall):
    for seed in range(52):
        Journal.begin(hall.folder / "players/ann", new_match("worm", str(seed))).close()
    hall.visit("ann").expect("Continue")
    assert len(os.listdir(hall.folder / "players/ann")) == 50
    assert Scores(hall.folder).careers(find_game("worm"))[0].played == 2


def test_the_bell_passes_through(hall):
    pane = hall.visit("ann", "hangman --seed 1")
    pane.expect("Energy 10")
    pane.type("qxzj")
    until(lambda: pane.show("window_bell_flag") == "1")


@pytest.mark.parametrize("fate", ["dropped", signal.SIGTERM, signal.SIGKILL])
def test_a_dropped_connection_or_a_restart_keeps_the_game(hall, fate):
    pane = hall.visit("ann", "robots")
    pane.expect("Level 1")
    pane.press("t")
    before = pane.expect("<0>")
    if fate == "dropped":
        os.kill(pane.program(), signal.SIGKILL)
        until(lambda: not os.listdir(hall.folder / "live"))
    else:
        hall.stop(fate)
        pane.expect("closing" if fate == signal.SIGTERM else "status=255")
        hall.start()
    hall.visit("bob", "robots").expect("<1>")
    pane = hall.visit("ann", "robots")  # ssh also checks that the host key is the same
    pane.expect("Continue")
    pane.press("c")
    pane.wait(before.__eq__)


def test_a_name_belongs_to_its_first_key_until_released(hall, shell):
    hall.visit("ann").expect("Welcome, ann")
    hall.visit("ann", key="other").expect("belongs to another key", "status=1")
    hall.visit("ann", key="").expect("Welcome, guest-")
    assert shell("parlour serve --folder hall --release ann").returncode == 0
    hall.visit("ann", key="other").expect("Welcome, ann")


def test_showing_a_public_key_without_signing_proves_nothing(hall):
    hall.visit("ann").expect("Welcome, ann")
    (hall.home / "ann").unlink()
    pane = hall.tmux.open(hall.ssh("ann", "ann.pub"))
    pane.expect("Welcome, guest-")


def test_a_guest_is_unranked_and_leaves_nothing(hall):
    pane = hall.visit("cy", "robots", key="")
    pane.expect("Level 1")
    pane.type("tq")
    pane.expect("Not ranked: you are a guest")
    pane.press("q")
    pane.expect("status=0")
    assert not any((hall.folder / name).exists() for name in ("scores.db", "names/cy", "guests/guest-1"))


def test_watching_at_one_s_own_size_shows_no_secret(hall):
    player = hall.visit("ann", "hangman --seed hush")
    mask = re.search(r"[A-Z]( [A-Z_])+", player.expect("_"))[0]
    watcher = hall.visit("guest", key="", rows=40, cols=120)
    watcher.expect("Playing now: ann (hangman)")
    watcher.press("w", "Enter")
    assert "hush" not in watcher.expect("Watching ann", mask)
    assert watcher.find("HANGMAN")[1] > 20
    watcher.type("z")
    player.type("q")
    watcher.expect("Wrong Q")
    assert "Wrong Q Z" not in player.text()
    player.press("C-c")
    watcher.expect("ann left")


def test_two_visitors_play_dots_and_talk(hall):
    ann, bob = hall.visit("ann"), hall.visit("bob")
    bob.expect("Welcome")
    ann.expect("Welcome")
    ann.press("v")
    ann.expect("bob")
    ann.press("Enter")
    bob.expect("ann invites you")
    bob.press("v")
    bob.expect("challenges you")
    bob.press("Enter")
    ann.expect("Your turn")
    ann.type("\x1bhello\r")
    bob.expect("ann: hello")
    draw_a_line(ann)
    bob.expect("Your turn", "===")
    os.kill(ann.program(), signal.SIGKILL)
    bob.expect("ann has left")


def test_a_visitor_gets_games_and_nothing_else(hall, shell):
    refusals = {
        "sh": "games hall",
        "'robots; id'": "games hall",
        "replay /etc/passwd": "games hall",
        "serve": "games hall",
        "bench robots --bot os:system": "games hall",
        "hangman --words /etc/passwd": "names a file",
        "hangman --w=/etc/passwd": "names a file",
        "robots --record x": "names a file",
        "dots -r /etc/passwd": "names a file",
        "dots 2 bob pts/0": "nothing more",
        "dots 2 ../x": "nothing more",
    }
    for command, reason in refusals.items():
        done = shell(f"TERM=xterm {hall.ssh('ann', options='-tt')} {command}")
        assert (done.returncode, reason in done.stdout + done.stderr) == (1, True), command
    for command, reason in {
        f"{hall.ssh('ann')} robots": "ssh -t",
        f"TERM=../../tmp/x {hall.ssh('ann', options='-tt')}": "TERM",
        f"TERM=xterm {hall.ssh('../ann', 'ann', '-tt')}": "another name",
    }.items():
        done = shell(command)
        assert (done.returncode, reason in done.stderr) == (1, True), command


def test_there_is_no_sftp_or_forwarding(hall, shell):
    with socket.create_server(("127.0.0.1", 0)) as mine:
        place = f"127.0.0.1:{mine.getsockname()[1]}"
        for command, reason in {
            f"{hall.ssh('ann', options='-s')} sftp": "subsystem request failed",
            hall.ssh("ann", options=f"-W {place}"): "forwarding failed",
            hall.ssh(
                "ann", options=f"-N -o ExitOnForwardFailure=yes -R 127.0.0.1:0:{place}"
            ): "forwarding failed",
        }.items():
            assert reason in shell(command).stderr


def test_no_prompt_names_a_file_and_no_variable_gets_through(hall):
    pane = hall.tmux.open(f"{hall.ssh('ann', options='-t -o SetEnv=SNEAKED=1')} dots 3 3 0")
    pane.expect("Your turn")
    pane.press("S")
    pane.expect("The hall keeps your game")
    [link] = os.listdir(hall.folder / "live")
    assert b"SNEAKED" not in Path(f"/proc/{link.split()[-1]}/environ").read_bytes()


@pytest.mark.parametrize(
    ("option", "reason"), [("--players", "hall is full"), ("--per-address", "Your address")]
)
def test_seats_are_limited(closed_hall, option, reason):
    hall = closed_hall.start(option, "1")
    first = hall.visit("ann")
    first.expect("Welcome")
    hall.visit("bob").expect(reason, "status=1")
    first.press("q")
    first.expect("status=0")
    hall.visit("bob").expect("Welcome")


def test_an_idle_visitor_is_shown_out(closed_hall):
    pane = closed_hall.start("--idle", "2").visit("ann")
    pane.expect("You were idle", "status=1")
    assert pane.show("alternate_on") == "0"


def test_a_huge_terminal_and_a_flood_of_input_are_refused(hall, shell):
    hall.visit("ann", cols=600).expect("too large", "status=1")
    assert "too much input" in shell(f"yes x | TERM=xterm {hall.ssh('ann', options='-tt')}").stderr


def test_a_client_that_stops_reading_stalls_only_itself(hall):
    async def visit():
        async with asyncssh.connect(
            "127.0.0.1", hall.port, username="guest", known_hosts=None, client_keys=None, config=None
        ) as link:
            process = await link.create_process(
                "robots", term_type="xterm", term_size=(500, 200), encoding=None, window=4096
            )
            await process.stdout.read(1)
            process.channel.pause_reading()
            [pid] = (name.split()[-1] for name in os.listdir(hall.folder / "live"))
            written = -1
            # Ask for whole screens until the game can write no more.
            while written != (
                written := int(re.search(r"wchar: (\d+)", Path(f"/proc/{pid}/io").read_text())[1])
            ):
                for _ in range(20):
                    process.stdin.write(b"\x12")
                    await asyncio.sleep(0.02)
            assert written < 2**20
            await asyncio.to_thread(lambda: hall.visit("ann", "robots").expect("Level 1"))

    asyncio.run(visit())
