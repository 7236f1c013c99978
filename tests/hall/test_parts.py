"""The parts of the hall that know nothing of SSH."""

import asyncio
import json
import os
import socket
from contextlib import closing, suppress

import asyncssh
import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour.app.play.bot_thread import BotThread
from parlour.core.errors import ParlourError
from parlour.core.game import Effort
from parlour.hall.hall import Hall
from parlour.hall.membership import Membership
from parlour.hall.moderation import Operator, reader_of
from parlour.hall.policy import Policy, read_policy
from parlour.hall.slot import Caller, Refusal
from parlour.hall.ssh.authorized_keys import read_keys
from parlour.hall.startup import prepare_folder
from parlour.hall.workers.client import Ticket
from parlour.hall.workers.processes import ForkServer
from parlour.store.hall.bans import Bans
from parlour.store.hall.blocks import Blocks
from parlour.store.hall.members import Device, Members, browser_key
from tests.play import new_match
from tests.tmux import until
from tests.users import AS_ROOT

PRIVATE = asyncssh.generate_private_key("ssh-ed25519")
KEY = PRIVATE.export_public_key().decode().strip()


@pytest.fixture
def folder(tmp_path):
    prepare_folder(tmp_path).close()
    return tmp_path


@pytest.fixture
def db(folder):
    with closing(prepare_folder(folder)) as db:
        yield db


def test_any_door_gets_a_process_on_its_own_descriptors(folder, db, monkeypatch, capfd):
    (folder / "entries.py").write_text(
        "import json, sys\n"
        "def greet(hall): print(json.dumps([hall.ticket.name, *hall.ticket.words])); sys.exit(3)\n"
        "def fail(hall): raise RuntimeError('/a/secret/path')\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(folder))

    async def visit(hall, entry, token="token"):
        slot = hall.admit(Caller("ann", browser_key(token), "127.0.0.1", "web"))
        ours, theirs = socket.socketpair()
        with ours, theirs:
            status = await hall.run(slot, f"entries:{entry}", ["hi"], {}, [theirs.fileno()] * 2)
            return status, ours.recv(1000)

    async def visits(hall):
        status, output = await visit(hall, "greet")
        assert (status, json.loads(output)) == (3, ["ann", "hi"])
        status, output = await visit(hall, "fail")
        assert status == 1 and b"Sorry" in output and b"secret" not in output
        with pytest.raises(Refusal, match="belongs to another"):
            await visit(hall, "greet", "another token")

    with closing(ForkServer(folder, [])) as fork_server:
        asyncio.run(visits(Hall(folder, Membership(db, Policy()), fork_server)))
    assert "/a/secret/path" in capfd.readouterr().err
    assert "token" not in Members(db).devices("ann")[0].key


@pytest.mark.parametrize(
    "text",
    [
        f"{KEY} ann's laptop",
        f"# mine\r\n\r\n  {KEY.replace(' ', chr(9))}\r\n",
        f'restrict,command="echo \\" ssh-rsa AAAA x",from="a, b" {KEY} comment',
        f"cert-authority {asyncssh.generate_private_key('ssh-ed25519').export_public_key().decode()}{KEY}",
    ],
    ids=range(4),  # the key is new in each process, and they must all name the tests alike
)
def test_authorized_keys_are_read_as_people_keep_them(text):
    [device] = read_keys(text)
    assert (device.key, device.description) == (KEY, f"SSH key {PRIVATE.get_fingerprint()}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PRIVATE.export_private_key().decode(), "private key"),
        (PRIVATE.export_public_key("rfc4716").decode(), "ssh-keygen -i"),
        (f"{KEY}\n{KEY[:-8]}\n{KEY[-8:]}", "line 2"),
        ("# nothing", "no public key"),
    ],
    ids=lambda value: value[:14],
)
def test_what_is_no_public_key_is_refused_with_the_cause(text, cause):
    with pytest.raises(ParlourError, match=cause):
        read_keys(text)


@given(st.text(), st.integers(0, len(KEY)))
def test_no_damage_to_a_key_crashes_the_reader(noise, place):
    with suppress(ParlourError):
        assert all(device.label.isprintable() for device in read_keys(KEY[:place] + noise + KEY[place:]))


def test_the_settings_are_read_as_people_type_them(folder):
    (folder / "hall.toml").write_bytes(b'\xef\xbb\xbfPer-Address = 3\r\nreserved = [" Boss"]\r\n')
    assert read_policy(folder) == Policy(per_address=3, reserved=("boss",))
    (folder / "hall.toml").write_text(f"motd = '{'.' * 300}'")
    assert read_policy(folder).motd == "." * 300
    for text, cause in {
        "idle = true": "whole number",
        "gests = true": "unknown key",
        "name =": "TOML",
        "a" + ".a" * 30_000 + "=1": "more than 200 dots",
        "idle = 0x" + "f" * 5000: "whole number",
    }.items():
        (folder / "hall.toml").write_text(text)
        with pytest.raises(ParlourError, match=cause):
            read_policy(folder)


def test_a_network_can_be_banned_and_unbanned(folder, db):
    operator = Operator(str(folder))
    operator.ban("192.0.2.9/24")
    addresses = ("192.0.2.200", "192.0.3.1", "::1", "nowhere")
    assert [address for address in addresses if Bans(db).cover("", "", address)] == ["192.0.2.200"]
    operator.unban("192.0.2.0/24")
    assert operator.bans() == []


def test_a_new_name_sheds_no_block(folder, db):
    Members(db).add_devices("ann", [Device(KEY)])
    for name in ("ann", "guest"):
        Blocks(db).add("bob", name)
    Operator(str(folder)).rename("ann", "anna")
    assert sorted(Blocks(db).of("bob")) == ["anna", "guest"]
    Blocks(db).remove("bob", "guest")
    assert Blocks(db).of("bob") == ["anna"]


@pytest.mark.skipif(not AS_ROOT, reason="it needs another user")
def test_what_root_writes_belongs_to_the_hall_s_user(folder):
    (folder / "key.pub").write_text(KEY)
    (folder / "hall.db").unlink()
    (folder / "names").unlink()
    (folder / "names").mkdir()  # so that root also does the import
    for path in (folder, *folder.iterdir()):
        os.chown(path, 1, 1)
    Operator(str(folder)).add_key("ann", str(folder / "key.pub"))
    Operator(str(folder)).ban("ann")
    assert {path.stat().st_uid for path in folder.rglob("*")} == {1}


def test_reading_a_hall_s_scores_needs_a_hall(folder):
    assert reader_of(str(folder)).scores().path == folder / "scores.db"
    with pytest.raises(ParlourError, match="not a hall's folder"):
        reader_of(str(folder / "live"))


@pytest.mark.parametrize("thinks_long", [False, True])
def test_only_a_bot_that_thinks_long_gives_way_and_no_thread_of_its_player_does(thinks_long):
    def bot(view, rng):
        return os.getpid(), os.sched_getscheduler(0)

    bot.thinks_long = thinks_long
    thinker, match = BotThread(lambda: bot, lambda: None, Effort(low_priority=True)), new_match("dots")
    pid, policy = until(lambda: thinker.move(match, "ann"))
    assert (pid != os.getpid(), policy == os.SCHED_IDLE) == (thinks_long, thinks_long)


def test_a_new_hall_s_commits_do_not_wait_for_the_disk(tmp_path):
    with closing(prepare_folder(tmp_path)) as db:
        assert (db.value("PRAGMA journal_mode"), db.value("PRAGMA synchronous")) == ("wal", 1)  # NORMAL


def test_no_process_is_started_for_a_visitor_who_has_gone(folder):
    with closing(ForkServer(folder, [])) as fork_server:
        assert asyncio.run(fork_server.start(Ticket(), [0], is_wanted=lambda: False)) is None
