"""Whom one visitor is told of."""

from contextlib import nullcontext
from types import SimpleNamespace

from parlour.app.hall.watch import who_is_here
from parlour.app.matches import blocks
from parlour.app.visit import Visit
from parlour.hall import presence
from parlour.hall.startup import prepare_folder
from parlour.store.profile import Profile
from tests.script import ScriptedFront


def test_someone_at_a_word_list_is_named_to_no_other_visitor(tmp_path):
    folder, db = tmp_path, prepare_folder(tmp_path)
    hall = SimpleNamespace(
        folder=folder, ticket=SimpleNamespace(name="ann"), database=lambda: nullcontext(db)
    )
    presence.show(folder, "bob", presence.IN_CLASS, None, instead_of="")
    assert who_is_here(hall) == ""
    visit = Visit(Profile("ann", folder, folder), ScriptedFront("back"))
    blocks.choose(visit, hall)
    db.close()
    assert [entry.label for entry in visit.front.page.entries] == ["All guests"]
