"""`parlour hall` and hall.toml, against a running hall."""

import json
import signal
import time
from datetime import datetime

from parlour.games import find_game
from parlour.store.scores.store import Scores
from tests.play import finished
from tests.tmux import until


def file_game(folder, player, seed):
    match = finished("hangman", seed, player=player)
    return Scores(folder).file(find_game("hangman"), match, player, 0, print)


def players(folder):
    return {career.player: career.played for career in Scores(folder).careers(find_game("hangman"))}


def test_who_say_and_kick(hall):
    pane = hall.visit("ann", "robots")
    pane.expect("Level 1")
    pane.press("t")
    pane.expect("<0>")
    [ann] = json.loads(hall.order("who", "--json").stdout)
    assert (ann["name"], ann["doing"], ann["address"]) == ("ann", "playing robots", "127.0.0.1")
    assert "playing robots" in hall.order("who").stdout
    hall.order("say", "Back in\x1b[2J five")
    pane.expect("Operator: Back in?[2J five")
    assert hall.order("kick", "Ann").returncode == 0
    pane.expect("The game is kept", "shown you out", "status=1")
    assert "not in the hall" in hall.order("kick", "ann").stderr
    assert "Kicked ann" in hall.log() and "Kicked ann" in (hall.folder / "operator.log").read_text()


def test_a_ban_takes_the_name_its_keys_and_perhaps_its_address(hall):
    pane = hall.visit("rude")
    pane.expect("Welcome")
    assert hall.order("ban", "rude").returncode == 0
    pane.expect("banned", "status=1")
    assert "banned" in hall.knock("polite", key="rude")
    assert "banned" in hall.knock("rude", key="")
    guest = hall.visit("guest", key="")
    guest.expect("guest-1")
    assert "127.0.0.1" in hall.order("ban", "guest-1", "--address").stdout
    guest.expect("banned")
    assert "banned" in hall.knock("ann")
    hall.order("unban", "guest-1")
    assert hall.knock("ann") == ""
    hall.order("unban", "rude")
    assert hall.knock("rude") == ""


def test_members_games_and_bans_are_listed_as_json_whether_or_not_the_hall_runs(hall):
    hall.knock("ann")
    number = file_game(hall.folder, "ann", "1")
    hall.order("ban", "ann", "--address", "192.0.2.1")
    for _ in range(2):
        [member] = json.loads(hall.order("members", "--json").stdout)
        assert (member["name"], member["kind"]) == ("ann", "person")
        assert datetime.fromisoformat(member["last_seen"]).timestamp() > time.time() - 600
        [game] = json.loads(hall.order("games", "ann", "--json").stdout)
        assert (game["number"], game["game"]) == (number, "hangman")
        bans = json.loads(hall.order("bans", "--json").stdout)
        assert bans == [{"name": "ann", "devices": 1, "addresses": ["192.0.2.1"]}]
        assert "person" in hall.order("members").stdout
        hall.stop()


def test_rename_moves_the_keys_the_scores_and_the_games(hall):
    file_game(hall.folder, "ann", "1")
    pane = hall.visit("ann", "robots")
    pane.expect("Level 1")
    pane.press("t")
    pane.expect("<0>")
    hall.knock("bob")
    assert "is taken" in hall.order("rename", "ann", "bob").stderr
    assert hall.order("rename", "ann", "anna").returncode == 0
    pane.expect("Come back as anna")
    pane = hall.visit("anna", key="ann")
    pane.expect("Welcome, anna", "Continue")
    pane.press("c")
    pane.expect("<0>")
    assert players(hall.folder) == {"anna": 1}


def test_a_backup_of_a_running_hall_is_a_hall(hall):
    file_game(hall.folder, "ann", "1")
    pane = hall.visit("ann", "robots")
    pane.expect("Level 1")
    pane.press("t")
    pane.expect("<0>")
    hall.knock("rude")
    hall.order("ban", "rude")
    (hall.folder / "hall.toml").write_text('name = "Tilde"')
    assert hall.order("backup", "copy").returncode == 0
    assert "not empty" in hall.order("backup", "copy").stderr
    hall.stop()
    assert "no hall is running" in hall.order("who").stderr
    hall.folder = hall.home / "copy"
    hall.start()
    assert "belongs to another key" in hall.knock("ann", "other")
    hall.visit("ann").expect("Welcome to Tilde", "Continue")  # ssh also checks that the host key is the same
    assert "banned" in hall.knock("polite", key="rude")
    assert "Banned rude" in (hall.folder / "operator.log").read_text()
    assert players(hall.folder) == {"ann": 1}


def test_the_commands_that_look_back_read_a_hall_s_folder(hall, shell):
    number = file_game(hall.folder, "ann", "1")
    assert "ann" in shell("parlour scores --folder hall").stdout
    assert "ann" not in shell("parlour scores").stdout
    assert "ann" in shell(f"parlour verify --game {number} --folder hall").stdout
    assert "only dots" in shell(f"parlour review --json --game {number} --folder hall").stderr
    hall.tmux.open(f"parlour replay --game {number} --folder hall").expect("Replay")


def test_strike_serves_a_machine_s_shared_table(shell, tmp_path):
    folder = tmp_path / "scores"
    false, *_ = (file_game(folder, player, seed) for player, seed in ("A1", "A2", "B3", "B4"))
    assert shell("parlour hall --folder scores games A").stdout.split("\n")[1].split()[0] == str(false)
    assert shell(f"parlour hall strike {false} --folder scores").returncode == 0
    assert "Struck 2 games of B" in shell("parlour hall strike B --folder scores").stdout
    assert players(folder) == {"A": 1}


def test_sighup_reloads_the_settings_unless_they_are_wrong(hall):
    assert "reserved" in hall.knock("admin")
    assert hall.knock("ann") == ""
    settings = hall.folder / "hall.toml"
    settings.write_text('name = "Tilde"\nmotd = "Be kind."\nguests = false\nnew_names = false')
    hall.process.send_signal(signal.SIGHUP)
    until(lambda: "reloaded" in hall.log())
    settings.write_text("guests = 'yes'")
    hall.process.send_signal(signal.SIGHUP)
    until(lambda: "guests must be true or false" in hall.log())
    assert "no guests" in hall.knock("guest", key="")
    assert "no new names" in hall.knock("bob")
    hall.order("add-key", "bob", "bob.pub")
    pane = hall.visit("bob")
    pane.expect("Be kind.")
    pane.press("Enter")
    pane.expect("Welcome to Tilde, bob")
