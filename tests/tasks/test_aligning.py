from dataclasses import replace

import pytest
from invented import translation, volume

from workbench.model.errors import HexaplaError
from workbench.model.progress import Cancelled, Progress
from workbench.model.records import Document, Role, Segment, Status, Text
from workbench.project.file import Project
from workbench.tasks import rows
from workbench.tasks.aligning import align, realign
from workbench.tasks.text_edits import edit_segment
from workbench.tasks.volumes import refuse_roles


@pytest.fixture
def project(tmp_path):
    source, target, truth = translation(200)
    target.insert(truth[2][1][0], Segment("Book two", role=Role.HEADING))
    target.insert(1, Segment("A footnote.", role=Role.NOTE, anchor=target[0].id))
    with Project(tmp_path / "work.hexapla", create=True) as opened:
        with opened.edit("Import") as editor:
            editor.add_document(Document(Text("Source", "ka"), source))
            editor.add_document(Document(Text("Target", "en"), target))
        yield opened


def align_both(project, **options):
    return align(project, *(text.id for text in project.queries.texts()), **options)


def assert_complete(project, result):
    links = project.queries.links(result.id)
    for side, text in enumerate(result.texts):
        placed = [span.segment for link in links for span in link.sides[side]]
        assert sorted(placed) == sorted(segment.id for segment in project.queries.segments(text))


def test_paratext_stands_alone_beside_the_rows_it_belongs_to(project):
    result = align_both(project)
    assert [link.label for link in project.queries.links(result.id)[:5]] == ["", "note", "", "heading", ""]
    assert_complete(project, result)


def test_one_undo_takes_back_a_run(project):
    align_both(project)
    project.undo()
    assert project.queries.results() == []


def test_a_cancelled_run_changes_nothing(project):
    stages = []
    progress = Progress(lambda stage, _: stages.append(stage), lambda: "Saving the alignment" in stages)
    with pytest.raises(Cancelled):
        align_both(project, progress=progress)
    assert (project.queries.results(), project.undo_description) == ([], "Import")


def test_running_again_keeps_decisions_and_remarks(project):
    result = align_both(project, method="rows", name="Work")
    before = project.queries.links(result.id)
    rows.toggle_confirmed(project, result.id, [before[100].id])
    rows.set_note(project, result.id, before[50].id, "Check the lacuna")
    confirmed = project.queries.links(result.id)[100]
    assert align_both(project, name="work").id == result.id
    after = project.queries.links(result.id)
    assert confirmed in after
    assert [link.note for link in after if before[50].segments[0] in link.segments] == ["Check the lacuna"]
    assert len(after) < len(before)
    assert_complete(project, result)


def test_aligning_a_stretch_leaves_the_rest(project):
    result = align_both(project)
    links = project.queries.links(result.id)
    rows.toggle_confirmed(project, result.id, [links[20].id, links[30].id])
    with project.edit("Spoil") as editor:
        for upper, lower in (links[24:26], links[40:42]):
            editor.update_links(
                [replace(a, sides=(a.sides[0], b.sides[1])) for a, b in ((upper, lower), (lower, upper))]
            )
    spoilt = project.queries.links(result.id)
    realign(project, result.id, around=links[24].id)
    after = project.queries.links(result.id)
    assert [link.sides for link in after[:31]] == [link.sides for link in links[:31]]
    assert after[30:] == spoilt[30:]


def test_what_is_edited_during_a_run_is_flagged(project):
    first = project.queries.segments(project.queries.texts()[0].id)[0]

    def edit_meanwhile(stage, _):
        if stage == "Looking for anchors":
            edit_segment(project, first.id, "One.\n\nTwo.")

    result = align_both(project, progress=Progress(edit_meanwhile))
    assert project.queries.links_on([first.id])[0].status is Status.NEEDS_REVIEW
    assert_complete(project, result)


def test_a_real_model_is_recorded(project, tiny_model):
    result = align_both(project, model=tiny_model)
    assert project.queries.result(result.id).model == "tiny"
    assert_complete(project, result)


def test_a_name_in_other_use_is_refused(project):
    with pytest.raises(HexaplaError, match="is taken"):
        align_both(project, name="Source")


@pytest.mark.parametrize("whole", [False, True])
def test_a_volume_keeps_its_division_when_aligned_again(tmp_path, whole):
    source, target, _ = volume(300, second=True)
    with Project(tmp_path / "volume.hexapla", create=True) as project:
        with project.edit("Import") as editor:
            editor.add_document(Document(Text("Source", "ka"), source))
            editor.add_document(Document(Text("Target", "en"), target))
        result = align_both(project)
        second = [link for link in project.queries.links(result.id) if link.rank == 1]
        rows.toggle_confirmed(project, result.id, [second[50].id])
        before = project.queries.links(result.id)
        realign(project, result.id, around=None if whole else second[60].id)
        after = project.queries.links(result.id)

    def division(links):
        return {span.segment: (link.rank, link.label) for link in links for span in link.sides[1]}

    assert division(after) == division(before)
    assert [link for link in after if link.decided] == [link for link in before if link.decided] != []
    for rank in (0, 1):
        placed = [span.segment for link in after if link.rank == rank for span in link.sides[0]]
        assert sorted(placed) == sorted(segment.id for segment in source)


def test_a_refused_note_is_aligned_by_the_next_run_and_the_division_stays(aligned):
    table = aligned("a|k a|u' |l? b| b|v' c|m c|w' |z?")
    refuse_roles(table.project, table.result.id, [table.links()[2].id])
    for _ in range(2):
        align(table.project, *table.result.texts, name="Rows", method="rows")
        assert table.shape() == "a|k a|u' b|l b|v' c|m c|w' |z?"
        assert not any(link.decided for link in table.links())


def test_a_refused_note_that_is_confirmed_alone_stays_alone(aligned):
    table = aligned("a|k |l? b| c|m")
    refuse_roles(table.project, table.result.id, [table.links()[1].id])
    table.change(1, status=Status.CONFIRMED)
    confirmed = table.links()[1]
    align(table.project, *table.result.texts, name="Rows", method="rows")
    assert confirmed in table.links()


def test_a_role_refused_during_a_run_stays_refused(aligned):
    table = aligned("a|k |l? b| c|m")

    def refuse_meanwhile(stage, _):
        if stage == "Looking for anchors":
            refuse_roles(table.project, table.result.id, [table.links()[1].id])

    realign(table.project, table.result.id, progress=Progress(refuse_meanwhile))
    (row,) = table.project.queries.links_on([table.id("l")])
    assert (row.label, row.decided) == ("", True)
