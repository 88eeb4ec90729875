import shutil
from pathlib import Path

import pytest

KEPT = sorted((Path(__file__).parents[1] / "project" / "kept").glob("*.hexapla"))


@pytest.mark.parametrize("kept", KEPT, ids=lambda path: path.stem)
def test_all_of_a_released_versions_project_opens_in_the_window(user, kept, tmp_path):
    user.start(shutil.copyfile(kept, tmp_path / kept.name))
    for item in (*user.project.queries.texts(), *user.project.queries.results()):
        user.window.desk.open_item(item)
        user.wait()
        user.view.repaint()
        assert user.view.item == item
