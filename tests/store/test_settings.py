import pytest

from parlour.core.errors import ParlourError
from parlour.games import find_game
from parlour.store.settings import Settings, read_settings, write_settings


def read(tmp_path, data):
    (tmp_path / "settings.toml").write_bytes(data if isinstance(data, bytes) else data.encode())
    return read_settings(tmp_path / "settings.toml")


def test_no_file_is_the_defaults(tmp_path):
    assert read_settings(tmp_path / "none") == Settings("auto", True, "", False)


@pytest.mark.parametrize(
    "text",
    [
        'theme = "light"\nsound = false\ninitial = "É"\nguard = true\n',
        '\ufeff# mine\r\n\r\n  Theme = " Light "\r\nSOUND=false  \r\ninitial = "E\u0301"\r\nguard = true',
    ],
)
def test_files_as_people_save_them(tmp_path, text):
    assert read(tmp_path, text) == Settings("light", False, "É", True)


def test_a_key_that_is_given_to_one_action_is_taken_from_another(tmp_path):
    keys = read(tmp_path, '[Keys.Robots]\nZap = ["t", "space", "^x"]').keys_for(find_game("robots"))
    assert (keys.bindings["zap"], keys.name("teleport")) == (("t", "Space", "^X"), "(no key)")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("colour = 1", "unknown key 'colour'"),
        ('theme = "pink"', "theme must be one of .* not 'pink'"),
        ("theme = [1]", "theme must be"),
        ('sound = "no"', "sound must be true or false"),
        ('initial = "AB"', "initial must be one character"),
        ('initial = "\\u001b"', "initial must be"),
        ("theme = dark", "not TOML.*line 1"),
        ('theme = "dark"'.encode("utf-16"), "not UTF-8"),
        ("#" * 70_000, "too large"),
        ("theme" + ".a" * 30_000 + "=1", "line 1 has more than 200 dots"),
        ("[theme" + ".a" * 30_000 + "]", "line 1 has more than 200 dots"),
        ("sound=0x" + "f" * 5000, "sound must be true or false"),
        ("sound=" + "9" * 5000, "not TOML"),
        ("theme=" + "[" * 30_000, "not TOML"),
        ("sound = true\ntheme = “dark”", "line 2.*theme = “dark”; text takes plain quotes"),
        ("```toml\nsound = true\n```", "line 1.*: ```toml"),
        ("keys = 1", "keys must be a table"),
        ("[keys.chess]", "keys.chess is no game"),
        ('[keys.robots]\nfly = "f"', "keys.robots.fly is no action"),
        ('[keys.robots]\nzap = "^C"', "keys.robots.zap must be keys"),
        ('[keys.robots]\nzap = "x"\nsit = ["x"]', "has the key 'x', and so has zap"),
        ('[keys.hangman]\npause = "p"', "letters are guesses"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_fault_is_named_with_its_file(tmp_path, data, message):
    with pytest.raises(ParlourError, match=f"settings.toml.*{message}"):
        read(tmp_path, data)


def test_what_cannot_be_seen_is_no_fault_in_reading_or_writing(tmp_path):
    assert read(tmp_path, 'theme =\xa0"dark"\rsound = false\r') == Settings(theme="dark", sound=False)
    write_settings(tmp_path / "settings.toml", {("sound",): True})
    assert read_settings(tmp_path / "settings.toml") == Settings(theme="dark")
