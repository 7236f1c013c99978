"""The hall, visited with OpenSSH's own client."""

import asyncio
import json
import os
import random
import re
import shutil
import signal
import socket
from pathlib import Path

import asyncssh
import pytest

from parlour.games import find_game
from parlour.store.journal import Journal
from parlour.store.scores.store import Scores
from tests.play import new_match
from tests.tmux import until


def connect_as_a_guest(hall):
    return asyncssh.connect(
        "127.0.0.1", hall.port, username="guest", known_hosts=None, client_keys=None, config=None
    )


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
    pane.expect("q leave")
    pane.type("qq")
    pane.expect("status=0")
    scores = json.loads(shell(f"{hall.ssh('guest', '')} scores --json").stdout)
    assert [row["player"] for row in scores["robots"]["players"]] == ["ann"]
    assert "ann left\n" in hall.log()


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
    assert len(list(hall.folder.glob("players/ann/*.jsonl"))) == 50
    assert Scores(hall.folder).careers(find_game("worm"))[0].played == 2


def test_the_bell_passes_through(hall):
    pane = hall.visit("ann", "hangman --seed 1")
    pane.expect("Energy 10")
    pane.type("qxzj")
    until(lambda: pane.show("window_bell_flag") == "1")


@pytest.mark.parametrize("fate", ["dropped", "silent", signal.SIGTERM, signal.SIGKILL])
def test_a_dropped_connection_or_a_restart_keeps_the_game(hall, fate):
    pane = hall.visit("ann", "robots")
    pane.expect("Level 1")
    pane.press("t")
    before = pane.expect("<0>")
    if fate == "dropped":
        os.kill(pane.program(), signal.SIGKILL)
        until(lambda: "ann hung up" in hall.log())
    elif fate == "silent":
        os.kill(pane.program(), signal.SIGSTOP)
    else:
        hall.stop(fate)
        pane.expect("closing" if fate == signal.SIGTERM else "status=255")
        hall.start()
    hall.visit("bob", "robots").expect("<1>")
    pane = hall.visit("ann", "robots")  # ssh also checks that the host key is the same
    pane.expect("Continue")
    pane.press("c")
    pane.wait(before.__eq__)


def test_connections_that_drop_as_they_open_leave_nothing_behind(closed_hall):
    hall = closed_hall.start("--per-address", "100")
    descriptors = Path(f"/proc/{hall.process.pid}/fd")

    def ptys():
        return [
            path for path in descriptors.iterdir() if path.is_char_device() and "/pt" in str(path.resolve())
        ]

    async def drop(delay):
        link = await connect_as_a_guest(hall)
        await link.create_process("robots", term_type="xterm", term_size=(80, 24))
        await asyncio.sleep(delay)
        link.abort()

    async def crowd():
        rng = random.Random(1)
        for _ in range(40):
            await asyncio.gather(*(drop(rng.uniform(0, 0.02)) for _ in range(4)))

    before = ptys()
    asyncio.run(crowd())
    until(lambda: not hall.present() and ptys() == before)
    assert hall.log().count("hung up") == 160
    assert "Traceback" not in hall.log()


def test_a_name_belongs_to_its_first_key_until_released(hall, shell):
    hall.visit("ann").expect("Welcome, ann")
    hall.visit("ann", key="other").expect("belongs to another key", "status=1")
    hall.visit("ann", key="").expect("Welcome, guest-")
    assert "not a hall's folder" in shell("parlour serve --folder hal --release ann").stderr
    assert not (hall.home / "hal").exists()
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
    pane.type("q")
    pane.expect("Not ranked: you are a guest", "nothing is kept")
    pane.press("q")
    pane.expect("status=0")
    assert not any((hall.folder / name).exists() for name in ("scores.db", "players/guest-1"))
    assert hall.members() == {}


def test_the_menu_names_those_who_are_here_and_not_playing(hall):
    ann = hall.visit("ann")
    ann.expect("Nobody else is here yet")
    hall.visit("bob").expect("Also here: ann")
    ann.expect("Also here: bob")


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
        "dots 2 ann": "cannot play yourself",
        "hall who": "games hall",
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
    assert b"SNEAKED" not in memory_of(hall.pid_of("ann"))


def memory_of(pid):
    pieces = []
    with open(f"/proc/{pid}/mem", "rb") as memory:
        for start, end in re.findall(r"^(\w+)-(\w+) rw", Path(f"/proc/{pid}/maps").read_text(), re.MULTILINE):
            memory.seek(int(start, 16))
            pieces.append(memory.read(int(end, 16) - int(start, 16)))
    return b"".join(pieces)


def fork_server_of(hall):
    return int(Path(f"/proc/{hall.process.pid}/task/{hall.process.pid}/children").read_text())


def test_a_visitor_s_process_holds_nothing_of_the_hall_s_or_of_another_s(hall):
    hall.visit("xanthippe", "hangman --seed hushhush").expect("Energy")
    hall.visit("bob", "robots").expect("Level 1")
    secret = asyncssh.read_private_key(hall.folder / "host_key").pyca_key.private_bytes_raw()
    assert b"hushhush" in memory_of(hall.pid_of("xanthippe"))
    assert not any(text in memory_of(fork_server_of(hall)) for text in (secret, b"hushhush", b"xanthippe"))
    assert not any(text in memory_of(hall.pid_of("bob")) for text in (secret, b"hushhush"))


def test_games_go_on_and_new_ones_start_when_the_fork_server_is_killed(hall):
    pane = hall.visit("ann", "robots")
    pane.expect("Level 1")
    fork_server = fork_server_of(hall)
    os.kill(fork_server, signal.SIGKILL)
    until(lambda: ") Z" in Path(f"/proc/{fork_server}/stat").read_text())
    hall.visit("bob").expect("Playing now: ann")
    pane.press("t")
    pane.expect("<0>")


def test_a_visitor_sees_no_path_of_the_server_s_and_no_option_that_is_refused(hall, shell):
    (hall.folder / "scores.db").write_text("not a database" * 100)
    (hall.folder / "players/ann").mkdir(parents=True)
    (hall.folder / "players/ann/robots-game-0.jsonl").write_text("damaged\n")
    assert hall.home.name not in hall.visit("ann", "robots", cols=200).expect("damaged")
    done = shell(f"{hall.ssh('ann')} scores")
    assert "No scores yet" in done.stdout and hall.home.name not in done.stdout + done.stderr
    usage = shell(f"TERM=xterm {hall.ssh('ann', options='-tt')} dots --help").stdout
    assert "--hotseat" in usage and not re.search("FILE|TTY|--bot", usage)


def test_the_owner_s_key_may_come_late_among_many(hall, shell):
    assert hall.knock("ann") == ""
    for number in range(8):
        hall.make_key(f"other{number}")
    first = " ".join(f"-i other{number}" for number in range(8))
    assert shell(f"{hall.ssh('ann').replace('-i ann', f'{first} -i ann')} scores").returncode == 0
    assert hall.log().count("ann came") == 2


def test_a_crowd_gets_in_at_once_and_whoever_does_not_is_logged(closed_hall):
    hall = closed_hall.start("--per-address", "30")

    async def crowd():
        links = await asyncio.gather(*(connect_as_a_guest(hall) for _ in range(70)), return_exceptions=True)
        return sum(isinstance(link, Exception) for link in links)

    assert asyncio.run(crowd()) == 2  # past twice the seats, and eight
    assert hall.log().count("too many connections") == 2


def test_a_folder_of_the_first_release_opens_whole(closed_hall, shell):
    hall = closed_hall
    shutil.copytree(Path(__file__).parents[2] / "releases/1.0.0/hall", hall.folder)
    hall.start()
    assert "belongs to another key" in hall.knock("ann")
    # Its private keys are not kept. But a client is turned away only if it has shown a key that is wrong.
    shutil.copy(Path(__file__).parents[2] / "releases/1.0.0/hall/names/root", hall.home / "old.pub")
    assert "another key" not in hall.knock("root", "old.pub")
    for name in ("ann", "root"):
        hall.make_key(name)
        assert "who has 2" in hall.order("add-key", name, f"{name}.pub").stdout
    scores = json.loads(shell(f"{hall.ssh('ann')} scores --json").stdout)
    assert [row["player"] for row in scores["robots"]["tables"]["all-time"]] == ["ann"]
    hall.visit("ann", "dots").expect("Unfinished dots", "0:0 against level 1")
    assert "hangman: 1000 points" in hall.order("games", "ann").stdout
    pane = hall.visit("root")  # a name that is reserved now stays with its owner
    pane.expect("Welcome, root", "Continue")
    pane.press("c")
    pane.expect("Score 20")


@pytest.mark.parametrize(
    ("option", "reason"), [("--players", "hall is full"), ("--per-address", "Your address")]
)
def test_seats_are_limited(closed_hall, option, reason):
    hall = closed_hall.start(option, "1")
    first = hall.visit("ann")
    first.expect("Welcome")
    hall.visit("bob").expect(reason, "status=1")
    assert "bob" not in hall.members()
    assert "refused bob from 127.0.0.1" in hall.log()
    first.expect("Welcome")
    first = hall.visit("ann")  # her own seat is not in her way
    first.expect("Welcome")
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
        async with connect_as_a_guest(hall) as link:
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


def test_a_client_that_announces_a_vast_window_and_reads_nothing_is_cut_off(hall):
    async def visit():
        wire = socket.socket()
        wire.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        wire.connect(("127.0.0.1", hall.port))
        link = await asyncssh.connect(
            sock=wire, username="guest", known_hosts=None, client_keys=None, config=None
        )
        process = await link.create_process(
            "dots 20 30 0", term_type="xterm-256color", term_size=(500, 200), encoding=None, window=2**31
        )
        await process.stdout.read(1)

        def is_cut_off():  # it never yields to the event loop, so nothing is read
            process.stdin.write(b"\x0c")
            return "it reads nothing" in hall.log()

        until(is_cut_off, seconds=60)
        link.abort()

    asyncio.run(visit())
