from dataclasses import replace

import pytest

from workbench.formats.reading import ReadOptions
from workbench.model.errors import HexaplaError
from workbench.model.progress import Cancelled, Progress
from workbench.model.records import Status
from workbench.tasks import exporting, importing, library


@pytest.fixture
def table(aligned):
    return aligned("a|x b|y")


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "Source.txt"
    path.write_text("Veni. Vidi. Vici.", encoding="utf-8")
    return path


def names(table):
    return [item.name for item in library.contents(table.project.queries)]


def test_an_import_takes_a_free_name_and_is_one_undo_step(table, file):
    text = importing.import_file(table.project, file, ReadOptions(language="la")).document.text
    assert (text.name, library.summary(table.project.queries, text)) == ("Source (2)", "3 segments")
    table.project.undo()
    assert names(table) == ["Source", "Target", "Rows"]


def test_an_import_cancelled_at_the_last_moment_stores_nothing(table, file):
    fractions = []
    progress = Progress(lambda stage, fraction: fractions.append(fraction), lambda: bool(fractions))
    with pytest.raises(Cancelled):
        importing.store(table.project, importing.preview(file, ReadOptions()), progress)
    assert names(table) == ["Source", "Target", "Rows"]


def test_renaming_changing_and_deleting(table):
    project, queries = table.project, table.project.queries
    library.rename(project, table.result, " Mine ")
    assert table.shape() == "a|x b|y"
    with pytest.raises(HexaplaError, match="already has"):
        library.rename(project, library.lookup(queries, "mine"), "source")
    library.update_text(project, replace(library.lookup(queries, "Source"), siglum="S"))
    assert library.lookup(queries, "Source").siglum == "S"
    library.delete(project, library.lookup(queries, "Source"))
    assert names(table) == ["Target"]


def test_an_export_of_confirmed_rows_leaves_the_others_out(table, tmp_path):
    path = tmp_path / "rows.csv"
    with pytest.raises(HexaplaError, match="confirmed yet"):
        exporting.export(table.project, table.result, path, confirmed_only=True)
    table.change(1, status=Status.CONFIRMED)
    exporting.export(table.project, table.result, path, confirmed_only=True)
    _, row = path.read_text(encoding="utf-8-sig").splitlines()
    assert {"b", "y", "confirmed"} <= set(row.split(","))
