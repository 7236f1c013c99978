import pytest

from parlour.core.errors import ParlourError
from parlour.store.settings import Settings, read_settings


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
    ],
)
def test_a_fault_is_named_with_its_file(tmp_path, data, message):
    with pytest.raises(ParlourError, match=f"settings.toml.*{message}"):
        read(tmp_path, data)
