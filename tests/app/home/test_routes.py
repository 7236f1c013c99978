"""The table of routes."""

from parlour.app.home.menu import arrive, go
from parlour.app.home.routes import ROUTES
from parlour.core.pages import Menu
from parlour.games import CATALOGUE, load


def test_every_screen_and_all_that_a_game_s_row_names_can_be_loaded():
    named = [value for row in CATALOGUE.values() for value in row if str(value).startswith("parlour.")]
    assert all(load(reference) for reference in [*named, *(route.screen for route in ROUTES)])


def test_no_two_entries_share_a_key():
    entries = {route.entry for route in ROUTES if route.entry and route.entry.key}
    assert len({entry.key for entry in entries}) == len(entries)


def test_outside_a_hall_its_entries_and_addresses_lead_nowhere(run):
    assert "".join(entry.key for entry in run(arrive).front.page.entries) == "1e2b34udfso"
    [page] = run(lambda visit: go(visit, "/devices")).front.pages
    assert isinstance(page, Menu) and page.logo == "PARLOUR"
