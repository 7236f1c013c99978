"""The Settings screen, one's own keys, and what the menus remember."""

import pytest

from parlour.app.dots.menu import dots_menu
from parlour.app.home.menu import arrive
from parlour.app.settings.menu import settings_menu
from parlour.core.keymap import DIRECTION_SETS
from parlour.core.pages import Text
from parlour.games import NAMES, find_game
from parlour.store.settings import Settings, read_settings

ROBOTS = find_game("robots")


@pytest.fixture
def profile(profile, tmp_path):
    return profile._replace(settings_file=tmp_path / "config/settings.toml")


def test_every_setting_is_on_the_screen_and_is_written(run, profile):
    shown = [entry.action for entry in run(settings_menu).front.page.entries if entry.setting]
    assert {*shown, "keys"} == set(Settings._fields)
    visit = run(settings_menu, *(f"next {name}" for name in shown))
    written = read_settings(profile.settings_file)
    assert written == visit.profile.settings
    assert all(getattr(written, name) != getattr(Settings(), name) for name in shown)
    assert visit.front.theme == "dark"


def test_the_file_keeps_its_comments_and_its_spelling(run, profile):
    profile.settings_file.parent.mkdir()
    profile.settings_file.write_text(
        '# mine\nTheme = "auto"  # for now\n\n[keys.worm]\nlock = "x"  # handy\n'
    )
    run(settings_menu, "theme", "sound", "robots", "key-zap", "type Space")
    text = profile.settings_file.read_text()
    assert all(part in text for part in ("# mine\n", 'Theme = "dark"  # for now', 'lock = "x"  # handy'))
    assert read_settings(profile.settings_file).keys == {
        "worm": {"lock": ("x",)},
        "robots": {"zap": ("Space",)},
    }
    assert not read_settings(profile.settings_file).sound


def test_a_clash_is_shown_and_the_keys_change_places(run, profile):
    visit = run(settings_menu, "robots", "key-left", "type z", "back", "key-left", "type z", "take")
    assert "zap" in visit.front.shown(Text)[0].text
    keys = read_settings(profile.settings_file).keys_for(ROBOTS)
    assert [keys.action(key) for key in ("z", "Left", "h")] == ["left", "left", "zap"]
    assert ("h", "zap the robots next to you (one charge)") in keys.help()
    assert visit.screen(ROBOTS, {}).keys.action("Z") == "dash left"
    run(settings_menu, "robots", "reset", profile=visit.profile)
    assert read_settings(profile.settings_file).keys_for(ROBOTS).bindings == ROBOTS.keys.bindings


def test_a_letter_cannot_be_taken_from_hangman(run):
    visit = run(settings_menu, "hangman", "key-pause", "type p")
    assert "every letter is a guess" in visit.front.page.text
    assert not visit.profile.settings.keys


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("directions", DIRECTION_SETS)
def test_in_every_direction_set_each_action_has_a_key_of_its_own(name, directions):
    keys = Settings(directions=directions).keys_for(find_game(name))
    assert all(keys.action(bound[0]) == action for action, bound in keys.bindings.items())


def test_the_menus_remember_the_last_mode_board_and_level(run, profile):
    run(arrive, "next hangman", "next robots", "dots", "next rows", "previous level")
    again = profile._replace(settings=read_settings(profile.settings_file))
    assert [entry.setting for entry in run(arrive, profile=again).front.page.entries[:3:2]] == [
        "hard",
        "guard",
    ]
    assert [entry.setting for entry in run(dots_menu).front.page.entries[1:4]] == ["6", "5", "0"]


@pytest.mark.parametrize(
    "text", ["", "[1]", '{"dots": {"rows": 99, "level": []}, "hangman": {"mode": {}}, "worm": 3}']
)
def test_a_damaged_memory_is_as_good_as_none(run, profile, text):
    profile.games.mkdir()
    (profile.games / "memory.json").write_text(text)
    assert run(arrive, "dots", "start").front.page.view[:2] == (5, 5)
