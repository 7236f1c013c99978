import json
import sys
from importlib import metadata, util

import pytest

from parlour.extras import missing_extra


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """Makes this look like an environment with some modules and files, installed from some address."""

    def install(modules, receipt, url, **origin):
        (tmp_path / receipt).touch()
        (tmp_path / "direct_url.json").write_text(json.dumps({"url": url, **origin}))
        monkeypatch.setattr(sys, "prefix", str(tmp_path))
        monkeypatch.setattr(sys, "executable", "/env/python")
        monkeypatch.setattr(util, "find_spec", lambda name: name in modules)
        monkeypatch.setattr(metadata, "distribution", lambda name: metadata.Distribution.at(tmp_path))

    return install


@pytest.mark.parametrize(
    ("modules", "receipt", "command"),
    [
        ([], "uv-receipt.toml", "uv tool install --force"),
        (["pip"], "pipx_metadata.json", "pipx install --force"),
        (["pip"], "pyvenv.cfg", "/env/python -m pip install"),
        ([], "pyvenv.cfg", "uv pip install --python /env/python"),
    ],
)
def test_the_advice_fits_the_installer_and_keeps_other_extras(installed, tmp_path, modules, receipt, command):
    installed([*modules, "aiohttp"], receipt, tmp_path.as_uri())
    assert missing_extra("ssh", "the hall").endswith(f"run: {command} '{tmp_path}[ssh,web]'")


@pytest.mark.parametrize(
    ("url", "advised"),
    [("https://example.org/parlour",) * 2, ("file:///src/parlour", "file://localhost/src/parlour")],
)
def test_a_repository_is_named_with_the_commit_that_is_installed(installed, url, advised):
    installed(["pip"], "pyvenv.cfg", url, vcs_info={"vcs": "git", "commit_id": "abc"})
    assert missing_extra("rl", "that").endswith(f"install 'parlour[rl] @ git+{advised}@abc'")


def test_a_source_that_has_gone_is_not_named(installed):
    installed(["pip"], "pyvenv.cfg", "file:///gone")
    assert missing_extra("ssh", "the hall").endswith("source folder: /env/python -m pip install '.[ssh]'")
