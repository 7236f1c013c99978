"""Word lists in a real hall, with no browser: uploads, changes, the operator, and a terminal."""

import asyncio
import json
import re

from parlour.core.pages import LARGEST_UPLOAD
from parlour.store.hall.word_lists import RESULT_DAYS
from tests.web.classroom import person
from tests.workbooks import xlsx


def test_an_upload_past_a_limit_is_refused_and_the_next_is_taken(hall):
    async def try_them():
        async with person(hall.url) as teacher, person(hall.url) as other:
            await teacher.begin_a_list("ann")
            await other.open("/")
            assert (await other.upload(b"cat"))[0] == 409
            assert (await teacher.upload(b"cat", headers={}))[0] == 403
            assert await teacher.upload(bytes(LARGEST_UPLOAD + 1), "big.csv") == (
                413,
                "That is too large: the limit is 2 MB.",
            )
            too_many = "\n".join(
                str(number).translate(str.maketrans("0123456789", "abcdefghij")) for number in range(2001)
            )
            for data, cause in [
                (too_many.encode(), "2,001 words, and a list can have 2,000"),
                (b"a" * 500_001, "the limit is 500,000 characters"),
                (b"1\n" * 250_000, "the limit is 10,000 lines"),
                (xlsx([["cat"]])[:-99], "it is damaged"),
                ("où".encode("latin-1"), "not UTF-8"),
                (b"", "it is empty"),
            ]:
                await teacher.upload(data, "week.csv")
                await teacher.until(lambda page, cause=cause: cause in page["explanation"])
            await teacher.upload(b"cat", "../hall.db")
            await teacher.until(lambda page: "1 word" in page.get("text", ""))

    asyncio.run(try_them())


def test_a_list_is_changed_closed_copied_and_deleted_while_a_pupil_plays(hall):
    async def teach():
        async with person(hall.url) as teacher, person(hall.url) as pupil:
            place = await teacher.make_a_list("ann", "cat - purrs")
            await pupil.open(place)
            await pupil.do("code")
            assert (await pupil.do("back"))["prompt"] == "First name:"
            await pupil.do("answer Bea")
            await teacher.until(lambda page: "1 pupil" in page["text"])
            await teacher.do("change")
            assert (await teacher.do("text"))["default"] == "cat - purrs"
            await teacher.upload(b"cat - purrs\ndog - barks")
            await teacher.until(lambda page: page["kind"] == "menu")
            await teacher.do("keep-list")
            await teacher.do("answer Pets")
            await pupil.spell("a")
            assert (await pupil.do("again"))["board"]["clue"] == "barks"
            await teacher.do("close", lambda page: "It is closed" in page["text"])
            assert "closed" in (await pupil.do("type o"))["text"]
            assert "2 words and 0 pupils" in (await teacher.do("copy"))["text"]
            await teacher.do("delete")
            assert (await teacher.do("confirm"))["entries"][-1]["detail"] == "closed, 2 words, 1 pupil"

    asyncio.run(teach())


def test_a_stranger_disturbs_neither_a_pupil_nor_the_board(hall):
    async def disturb():
        async with person(hall.url) as teacher, person(hall.url) as pupil, person(hall.url) as stranger:
            place = await teacher.make_a_list("ann", "walrus")
            await teacher.do("board")
            await pupil.join(place, "Bea")
            await stranger.open("/someone")
            await stranger.do("member", lambda page: "name" in page["actions"])
            assert [entry["label"] for entry in stranger.page["entries"]] == ["By name"]
            for name, victim in (("ann", teacher), ("guest-2", pupil)):
                await stranger.do("name", lambda page: page["kind"] == "question")
                await stranger.do(f"answer {name}", lambda page: "offer" in page["actions"])
                await stranger.do("offer")
                await victim.until(lambda page: page["turns"]["count"])
                assert "challenges" not in str(victim.page.get("notice"))
                await stranger.socket.send_str("go /someone")
                await stranger.until(lambda page: "member" in page["actions"])
                await stranger.do("member", lambda page: "name" in page["actions"])
            assert "at a word list" in hall.order("who").stdout
            hall.order("delete-list", place[-6:])
            await teacher.until(lambda page: "closed or deleted" in page["text"])

    asyncio.run(disturb())


def test_the_operator_offers_a_list_reads_its_report_and_deletes_it(wind_clock, closed_hall, tmp_path):
    (tmp_path / "week.csv").write_text("el niño,child\nr2d2,robot\n", encoding="utf-8")
    flags = ("--words", tmp_path / "week.csv", "--language", "es")
    hall = closed_hall.start(*flags)
    assert "1 word, 1 with a clue, read as Spanish" in hall.log() and 'line 2: "r2d2,robot"' in hall.log()
    ann = hall.visit("ann")
    ann.expect("this hall's word list")
    ann.press("0")
    ann.expect("First name:")
    ann.type("Zoé\r")
    assert "Skipped" not in ann.expect("child")
    ann.type("iñ")
    ann.expect("You know every word, Zoé!")
    [row] = json.loads(hall.order("lists", "--json").stdout)
    hall.stop()
    hall.start(*flags)
    assert re.search(r"Zoé +█+ 1 of 1", hall.order("report", row["code"].lower()).stdout)
    assert '"el niño",1,1,0' in hall.order("report", row["code"], "--csv").stdout
    hall.stop()
    wind_clock(RESULT_DAYS + 1)
    hall.start(*flags)
    assert "0 pupils" in hall.order("report", row["code"]).stdout
    assert "Deleted the list" in hall.order("delete-list", row["code"]).stdout
    assert "no list has the code" in hall.order("report", row["code"]).stderr


def test_a_list_is_pasted_and_joined_at_a_terminal(hall):
    ann, bob = hall.visit("ann"), hall.visit("bob")
    ann.expect("Welcome")
    ann.press("e", "5", "n")
    ann.expect("Words:")
    ann.type("\x1b[200~Word\tClue\r\ncat\tpurrs\r\n\x1b[201~dog\tbarks\x04")
    ann.expect("2 words, 2 with a clue")
    ann.press("y", "Enter")
    code = re.search(r"code is (\w+)", ann.expect("Its code is"))[1]
    bob.expect("Welcome")
    bob.type(f"e6{code}\rBob\r")
    bob.expect("Hello, Bob")
    ann.expect("2 words and 1 pupil")
