"""The web door, against requests that its own page would never make."""

import asyncio
import json
import random
import re
import socket
import ssl
import subprocess
from contextlib import suppress
from unittest.mock import Mock

import aiohttp
import pytest
import trustme
from aiohttp.test_utils import make_mocked_request

from parlour.hall.policy import Policy
from parlour.web import guards
from tests.tmux import environment, until
from tests.web.sockets import connected, get, page_of


def visitors(hall):
    return json.loads(hall.order("who", "--json").stdout)


def test_it_listens_on_this_machine_alone_and_prints_a_qr_code(hall):
    assert hall.url.startswith("http://127.0.0.1:")
    assert "▀" in until(lambda: "only this machine" in hall.log() and hall.log())
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.2", hall.url.rpartition(":")[2]))


def test_pages_carry_the_policy_start_no_process_and_serve_no_other_file(hall):
    for path in ("/", "/play/dots", "/scores", "/scores.json", "/static/main.js"):
        response = get(hall.url + path)
        assert response.status == 200
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]
    for path in ("/static/..%2Fdoor.py", "/play/chess", "/games/1", "/games/" + "9" * 30, "/join/x"):
        assert get(hall.url + path).status == 404
    assert visitors(hall) == []


def test_another_host_or_origin_is_refused(hall):
    async def knock(origin):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            async with connected(hall.url, origin=origin):
                pass

    assert get(hall.url, headers={"Host": "games.example"}).status == 421
    for origin in (None, "null", "http://games.example", f"{hall.url}.example", "http://127.0.0.1"):
        asyncio.run(knock(origin))
    assert visitors(hall) == []


def test_a_forwarded_address_is_not_believed_unasked_and_the_limit_holds(closed_hall):
    hall = closed_hall.start_with_web("--per-address", "1")

    async def crowd():
        async with connected(hall.url) as first:
            await page_of(first, "menu")
            async with connected(hall.url, headers={"X-Forwarded-For": "192.0.2.7"}) as second:
                return await second.receive_json()

    assert asyncio.run(crowd())["kind"] == "gone"
    assert [visitor["address"] for visitor in visitors(hall)] == ["127.0.0.1"]


def test_only_the_address_that_the_proxy_added_is_believed():
    written_by_the_caller, added_by_the_proxy = "192.0.2.7", "198.51.100.1"
    headers = {"X-Forwarded-For": f"{written_by_the_caller}, {added_by_the_proxy}"}
    request = make_mocked_request("GET", "/", headers).clone(remote="127.0.0.1")
    assert guards.Site("127.0.0.1", 0, proxy="127.0.0.1").caller_of(request) == added_by_the_proxy


@pytest.mark.parametrize(("proxy", "is_cut"), [(None, True), ("192.0.2.7", False)])
def test_one_address_has_only_so_many_connections_unless_it_is_the_proxy(proxy, is_cut):
    async def open_from(*addresses):
        hall, transports = Mock(policy=Policy(per_address=1)), [Mock() for _ in addresses]
        connections = guards.Connections(hall, guards.Site("127.0.0.1", 0, proxy=proxy), asyncio.Protocol)
        for transport, address in zip(transports, addresses, strict=True):
            connections.opened(transport, address)
        return [transport.abort.called for transport in transports]

    assert asyncio.run(open_from(*["192.0.2.7"] * 9, "192.0.2.8")) == [*[False] * 8, is_cut, False]


def test_a_ban_shows_a_browser_out_and_covers_the_public_pages(hall):
    async def be_banned():
        async with connected(hall.url) as line:
            await page_of(line, "menu")
            hall.order("ban", "127.0.0.1")
            return await page_of(line, "gone")

    assert "banned" in asyncio.run(be_banned())["text"]
    assert get(f"{hall.url}/scores").status == 403


def test_idleness_a_flood_and_a_long_message_each_end_a_connection(closed_hall):
    hall = closed_hall.start_with_web("--idle", "2")

    async def send(*messages):
        async with connected(hall.url) as line:
            await page_of(line, "menu")
            for message in messages:
                await line.send_str(message)
            async for message in line:
                if message.json()["kind"] == "gone":
                    return message.json()["text"]
            return line.close_code

    assert "too much input" in asyncio.run(send(*["do " + "x" * 900] * 12))
    assert asyncio.run(send("x" * 2000)) == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
    assert "idle" in asyncio.run(send())


def test_a_silent_connection_is_cut(monkeypatch):
    class Hall:
        policy = Policy()

    async def stay_silent():
        connections = guards.Connections(Hall(), guards.Site("127.0.0.1", 0), asyncio.Protocol)
        async with await asyncio.get_running_loop().create_server(
            connections.new_protocol, "127.0.0.1"
        ) as door:
            reader, _ = await asyncio.open_connection(*door.sockets[0].getsockname())
            return await asyncio.wait_for(reader.read(), 20)

    monkeypatch.setattr(guards, "LIFETIME", 0.1)
    assert asyncio.run(stay_silent()) == b""


def test_only_actions_on_offer_are_taken(hall):
    made_up = ("do draw h 99 99", "do draw h", "do save", "do answer x", "do seek 1", "!named ann", "do undo")

    async def try_them():
        async with connected(hall.url, "/play/dots") as line:
            before = await page_of(line, "play")
            for message in (*made_up, "do help"):
                await line.send_str(message)
            assert (await line.receive_json())["kind"] == "help"
            await line.send_str("do back")
            assert await line.receive_json() == before

    async def answer_at_length():
        async with connected(hall.url, "/code") as line:
            question = await line.receive_json()
            for message in (f"do answer {'b' * (question['limit'] + 1)}", "do back"):
                await line.send_str(message)
            assert (await line.receive_json())["kind"] == "menu"  # and no word of a wrong code

    asyncio.run(try_them())
    asyncio.run(answer_at_length())


@pytest.mark.parametrize("forgery", ["!lost", "do x\n!lost"])
def test_a_browser_cannot_send_the_hall_s_private_lines(hall, forgery):
    async def forge():
        async with connected(hall.url, "/play/worm") as line:
            await page_of(line, "play")
            for message in ("do right", forgery, "do pause"):
                await line.send_str(message)
            while not (await page_of(line, "play"))["board"]["paused"]:
                pass
            await line.send_str("do quit")
            while not (page := await page_of(line, "play"))["question"]:
                assert page["board"][
                    "paused"
                ]  # had the forgery paused the worm, `pause` would have set it going
            return page

    assert asyncio.run(forge())["board"]["paused"]


def test_a_cookie_that_names_someone_else_makes_only_a_guest(hall):
    hall.knock("ann")

    async def come_in():
        async with connected(hall.url, headers={"Cookie": f"parlour=ann.{'x' * 43}"}) as line:
            return await page_of(line, "menu", "gone")

    assert "Welcome, guest" in asyncio.run(come_in())["title"]


@pytest.mark.parametrize("seed", range(3))
def test_random_messages_crash_nothing(hall, seed):
    rng = random.Random(seed)
    places = [
        "/",
        "/learn",
        "/words",
        "/settings",
        "/daily/dots",
        "/replay/1",
        "/devices",
        "/continue",
        "/x/y",
    ]
    noise = [
        "",
        "do",
        "go",
        "key",
        "away",
        "do row 5",
        "do seek -1",
        "do answer \u202e",
        "key ^C",
        "do next x",
    ]

    async def wander():
        async with connected(hall.url) as line:
            page = await page_of(line, "menu")
            for _ in range(250):
                offered = [f"do {action}" for action in page.get("actions", [])] or noise
                odd = [
                    *noise,
                    f"go {rng.choice(places)}",
                    f"key {chr(rng.randrange(33, 400))}",
                    "do answer a1",
                ]
                await line.send_str(rng.choice(offered if rng.random() < 0.7 else odd))
                with suppress(TimeoutError):
                    async with asyncio.timeout(0.015):  # the next is sent whether or not this one is answered
                        while True:
                            page = await line.receive_json()
                            assert page["kind"] != "gone", hall.log()

    asyncio.run(wander())
    assert len(visitors(hall)) == 1


def test_behind_caddy_it_speaks_tls_and_believes_the_forwarded_address(closed_hall, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    url = f"https://127.0.0.1:{port}"
    hall = closed_hall.start_with_web("--public-url", url, "--proxy", "127.0.0.1")
    inner = re.search(r"through port (\d+)", hall.log())[1]
    authority, trust = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trust)
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "tls.pem")
    (tmp_path / "Caddyfile").write_text(
        "{\nadmin off\nauto_https off\n}\n"
        f"{url} {{\nbind 127.0.0.1\ntls tls.pem tls.pem\nreverse_proxy 127.0.0.1:{inner}\n}}\n"
    )

    async def visit():
        elsewhere = aiohttp.TCPConnector(local_addr=("127.0.0.9", 0), ssl=trust)
        async with aiohttp.ClientSession(connector=elsewhere) as client:
            assert [cookie["secure"] for cookie in (await client.get(url)).cookies.values()] == [True]
            line = await client.ws_connect(
                f"{url}/socket", origin=url, headers={"X-Forwarded-For": "192.0.2.7"}
            )
            await page_of(line, "menu")

    log = tmp_path / "caddy.log"
    with (
        open(log, "w") as errors,
        subprocess.Popen(["caddy", "run"], cwd=tmp_path, env=environment(tmp_path), stderr=errors) as caddy,
    ):
        try:
            until(lambda: "serving initial configuration" in log.read_text(), log.read_text)
            asyncio.run(visit())
        finally:
            caddy.kill()
    assert [visitor["address"] for visitor in visitors(hall)] == ["127.0.0.9"]
