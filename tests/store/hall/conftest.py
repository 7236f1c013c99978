from contextlib import closing

import pytest

from parlour.hall.startup import prepare_folder


@pytest.fixture
def db(tmp_path):
    with closing(prepare_folder(tmp_path)) as db:
        yield db
