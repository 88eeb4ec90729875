import sqlite3

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.model.errors import HexaplaError
from workbench.model.records import Annotation, Document, Link, Result, ResultKind, Role, Segment, Span, Status, Text
from workbench.project.file import Project


def latin():
    first = Segment("Gallia est omnis divisa.", "1.1", starts_paragraph=True)
    note = Segment("So all manuscripts.", role=Role.NOTE, anchor=first.id, anchor_offset=6)
    text = Text("Caesar", "la", "Caes.", metadata={"editor": "Holmes"})
    return Document(text, [first, note], [Annotation(first.id, 0, 6, "name", {"type": "place"})])


def everything(project):
    queries = project.queries
    return [queries.document(t.id) for t in queries.texts()], [queries.linked_texts(r.id) for r in queries.results()]


@pytest.fixture
def project(tmp_path):
    with Project(tmp_path / "work #1?.hexapla", create=True) as opened:
        yield opened


def test_records_come_back_after_reopening(project):
    document = latin()
    result = Result("Self", ResultKind.ALIGNMENT, (document.text.id,) * 2, parameters={"k": 1})
    first = document.segments[0].id
    links = [Link(((Span(first, 2, 5), Span(first)), ()), confidence=0.5, status=Status.CONFIRMED, note="ἄ")]
    with project.edit("Import") as editor:
        editor.add_document(document)
        editor.put_result(result)
        editor.insert_links(result.id, links)
    project.close()
    with Project(project.path) as again:
        stored = again.queries.linked_texts(result.id)
    assert (stored.result, stored.documents, stored.links) == (result, [document, document], links)


def test_a_failed_edit_leaves_no_trace(project):
    changes = []
    project.listeners.append(changes.append)
    with pytest.raises(ZeroDivisionError), project.edit("Import") as editor:
        editor.add_document(latin())
        raise ZeroDivisionError
    assert (project.queries.texts(), project.undo_description, changes) == ([], None, [])


def test_a_dangling_pointer_fails_the_whole_edit(project):
    document = latin()
    with project.edit("Import") as editor:
        editor.add_document(document)
    with pytest.raises(sqlite3.IntegrityError), project.edit("Delete") as editor:
        editor.delete_segments([document.segments[0].id])
    project.undo()
    project.redo()
    assert project.queries.document(document.text.id) == document


def test_a_change_names_what_it_touched(project):
    document = latin()
    with project.edit("Import") as editor:
        editor.add_document(document)
    changes = []
    project.listeners.append(changes.append)
    with project.edit("Nothing"):
        pass
    with project.edit("Edit") as editor:
        editor.update_segments(document.segments[:1])
    assert [(c.description, c.library, c.segments) for c in changes] == [("Edit", False, {document.segments[0].id})]


def test_order_survives_many_insertions_at_one_place(project):
    text, segments = Text("Lines", "la"), [Segment("first"), Segment("last")]
    with project.edit("Insert") as editor:
        editor.add_document(Document(text, segments))
        for number in range(100):
            segments.insert(1, Segment(str(number)))
            editor.insert_segments(text.id, segments[1:2], after=segments[0].id)
    assert project.queries.segments(text.id) == segments


@given(st.lists(st.sampled_from(["import", "link", "delete", "undo", "redo"]), max_size=14))
def test_undo_and_redo_restore_each_state(tmp_path_factory, actions):
    with Project(tmp_path_factory.mktemp("undo") / "p.hexapla", create=True) as project:
        states, now = [everything(project)], 0
        for action in actions:
            texts = project.queries.texts()
            if action in ("undo", "redo"):
                getattr(project, action)()
                now = max(now - 1, 0) if action == "undo" else min(now + 1, len(states) - 1)
                assert everything(project) == states[now]
                continue
            with project.edit(action) as editor:
                if action == "import" or not texts:
                    editor.add_document(Document(Text(editor.free_name("T"), "la"), [Segment("a"), Segment("b")]))
                elif action == "delete":
                    editor.delete_text(texts[0].id)
                else:
                    result = Result(editor.free_name("R"), ResultKind.ALIGNMENT, (texts[0].id,))
                    editor.put_result(result)
                    editor.insert_links(result.id, [Link(((Span(s.id),),)) for s in editor.segments(texts[0].id)])
            now += 1
            states[now:] = [everything(project)]


def test_a_second_instance_reads_but_cannot_write(project):
    with project.edit("Import") as editor:
        editor.add_document(latin())
    with Project(project.path) as second:
        assert [text.name for text in second.queries.texts()] == ["Caesar"]
        with pytest.raises(HexaplaError, match="open in another"), second.edit("Import"):
            pass


def test_names_are_unique_whatever_their_case(project):
    with pytest.raises(HexaplaError, match="already has a text"), project.edit("Import") as editor:
        editor.add_document(latin())
        editor.put_text(Text("CAESAR", "la"))


def test_a_newer_file_is_refused_by_name(project):
    project.close()
    connection = sqlite3.connect(project.path)
    connection.execute("PRAGMA user_version = 99")
    connection.close()
    with pytest.raises(HexaplaError, match=r"work #1\?.hexapla was saved by a newer"):
        Project(project.path)


@pytest.mark.parametrize("database", [True, False])
def test_a_foreign_file_is_refused_and_left_alone(tmp_path, database):
    path = tmp_path / "other.hexapla"
    if database:
        connection = sqlite3.connect(path)
        connection.execute("CREATE TABLE text (id)")
        connection.close()
    else:
        path.write_text("Arma virumque cano")
    before = path.read_bytes()
    with pytest.raises(HexaplaError, match=r"other\.hexapla is not a Hexapla project"):
        Project(path, create=True)
    assert path.read_bytes() == before
