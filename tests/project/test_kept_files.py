"""The files in `kept/` were saved by released versions: the sample, with corrections in every kind of result.

Never change or replace one. Add another whenever the format changes.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import astuple, replace
from pathlib import Path

import pytest

from workbench.model.lineage import wording_digest
from workbench.model.records import ResultKind, Status
from workbench.project.file import Project
from workbench.project.schema import FORMAT_VERSION
from workbench.tasks.exporting import export, kind_of, writers_for
from workbench.tasks.merging import preview_merge

KEPT = Path(__file__).parent / "kept"
every_format = pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))


def kept(version):
    return KEPT / f"format-{version}.hexapla"


def saved(version, query, *parameters):
    """Straight from the kept file, by none of today's code."""
    with closing(sqlite3.connect(f"{kept(version).as_uri()}?immutable=1", uri=True)) as file:
        return file.execute(query, parameters).fetchall()


@pytest.fixture
def project(version, tmp_path):
    with Project(shutil.copyfile(kept(version), tmp_path / "work.hexapla")) as opened:
        yield opened


@every_format
def test_its_texts_open_whole(version, project):
    project.check()
    about = "id, name, language, siglum, direction, source, rights, folding, versification"
    texts = saved(version, f"SELECT {about}, metadata FROM text")
    assert len(project.queries.texts()) == len(texts) > 10
    for *values, metadata in texts:
        text, segments, annotations = astuple(document := project.queries.document(values[0]))
        assert [getattr(document.text, name) for name in about.split(", ")] == values
        assert document.text.metadata == json.loads(metadata)
        columns = "content, citation, role, starts_paragraph, anchor, anchor_offset, id"
        assert segments == saved(version, f"SELECT {columns} FROM segment WHERE text = ? ORDER BY position", text[-1])
        own = "FROM annotation WHERE segment IN (SELECT id FROM segment WHERE text = ?) ORDER BY segment, id"
        rows = saved(version, f"SELECT segment, start, end, kind, attributes, id {own}", text[-1])
        assert annotations == [(*row[:4], json.loads(row[4]), row[5]) for row in rows]


@every_format
def test_its_results_open_whole(version, project):
    results, statuses = project.queries.results(), set()
    assert {result.kind for result in results} == set(ResultKind)
    assert len(results) == len(saved(version, "SELECT id FROM result"))
    for result in results:
        about = "name, kind, method, model, version, created, notice"
        ((*values, parameters),) = saved(version, f"SELECT {about}, parameters FROM result WHERE id = ?", result.id)
        assert [getattr(result, name) for name in about.split(", ")] == values
        assert result.parameters == json.loads(parameters)
        sides = saved(version, "SELECT side, text FROM result_text WHERE result = ? ORDER BY side", result.id)
        assert list(enumerate(result.texts)) == sides
        links = project.queries.links(result.id)
        columns = "level, label, confidence, status, author, note, bookmarked, rank, score, id"
        rows = saved(version, f"SELECT {columns} FROM link WHERE result = ? ORDER BY position", result.id)
        assert [astuple(link)[1:] for link in links] == rows
        spans = "span JOIN link ON link.id = link WHERE result = ? ORDER BY position, ordinal"
        assert [(link.id, side, *span) for link in links for side, own in enumerate(link.sides) for span in own] == (
            saved(version, f"SELECT link, side, segment, start, end FROM {spans}", result.id)
        )
        statuses.update(link.status for link in links)
    assert statuses >= {Status.PROPOSED, Status.CONFIRMED, Status.REJECTED}


@every_format
def test_it_exports_and_merges(version, project, tmp_path):
    for item in (*project.queries.texts(), *project.queries.results()):
        writer = writers_for(kind_of(item))[0]
        export(project, item, path := tmp_path / f"{item.id}{writer.suffix}", format=writer.name)
        assert path.stat().st_size
    plan = preview_merge(project, kept(version))
    assert not (plan.arrivals or plan.conflicts)


@pytest.mark.parametrize("version", [2])
def test_a_former_wording_is_still_recognised(project):
    text = project.queries.named("Gallic War, Latin (sample)").id
    edited = project.queries.segments(text)[1]
    before = replace(edited, content=edited.content.removesuffix(" [corr.]"))
    assert project.queries.former_wordings(text) == {wording_digest(before)}
