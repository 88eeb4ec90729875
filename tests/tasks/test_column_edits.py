from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.model.columns import has_words, words_in
from workbench.model.errors import HexaplaError
from workbench.model.records import Document, Role, Segment, Span, Status, Text
from workbench.model.variants import Variant, is_lacuna, units_of
from workbench.project.file import Project
from workbench.tasks import column_edits, rows, sigla, text_edits
from workbench.tasks.agreement import count_agreement
from workbench.tasks.collating import collate, collate_again

WITNESSES = (
    ["in principio erat verbum", "et verbum erat apud deum", "hoc erat lux vera hominum quae in tenebris lucet"],
    ["in principio erat uerbum", "et sermo erat deum", "hoc autem erat lux vera hominum quae in tenebris lucet"],
    ["in principio erat verbum", "et verbum erat apud deum"],
)
NUMBER = st.integers(0, 60)
WORDING = st.lists(st.sampled_from(["erat", "verbum", "novum", "et", ",", "in", "\n\nlux"]), min_size=1, max_size=6)


def collated(project):
    texts = [Text(f"W{number}", "la") for number in range(len(WITNESSES))]
    with project.edit("Import") as editor:
        for text, contents in zip(texts, WITNESSES, strict=True):
            editor.add_document(Document(text, [Segment(content) for content in contents]))
    return collate(project, [text.id for text in texts])


@pytest.fixture
def project(tmp_path):
    with Project(tmp_path / "work.hexapla", create=True) as opened:
        yield opened


def assert_whole(project, result):
    columns = project.queries.links(result.id)
    assert all(map(has_words, columns))
    for side, text in enumerate(result.texts):
        main = [segment for segment in project.queries.segments(text) if segment.role is Role.MAIN]
        words = [Span(segment.id, *unit) for segment in main for unit in units_of(segment.content)]
        assert [span for column in columns for span in words_in(column.sides[side])] == words


def assert_collating_again_keeps_pins_and_notes(project, result):
    def held():
        columns = project.queries.links(result.id)
        return [(list(map(words_in, c.sides)), c.label, c.note) for c in columns if c.decided or c.note]

    before = held()
    collate_again(project, result.id)
    assert held() == before
    assert_whole(project, result)


def correct(project, result, kind, place, side):
    ids = [column.id for column in project.queries.links(result.id)]
    chosen = ids[place % len(ids) :][: 1 + (place > 45)]
    edit, *arguments = [
        (column_edits.move_word, side, 1),
        (column_edits.move_word, side, -1),
        (column_edits.merge,),
        (column_edits.split, side),
        (column_edits.toggle_lacuna, side),
    ][kind]
    edit(project, result.id, chosen, *arguments)


CORRECTIONS = st.lists(st.tuples(st.integers(0, 4), NUMBER, st.integers(0, 2)), max_size=10)


@settings(max_examples=25)
@given(CORRECTIONS)
def test_corrections_keep_every_word_in_order_and_are_one_undo_step_each(corrections):
    with TemporaryDirectory() as folder, Project(Path(folder, "work.hexapla"), create=True) as project:
        result = collated(project)
        for correction in corrections:
            before = project.queries.links(result.id)
            with suppress(HexaplaError):
                correct(project, result, *correction)
                after = project.queries.links(result.id)
                assert all(column.decided for column in after if column not in before)
                project.undo()
                assert project.queries.links(result.id) == before
                project.redo()
            assert_whole(project, result)
        assert_collating_again_keeps_pins_and_notes(project, result)


@settings(max_examples=40)
@given(CORRECTIONS, st.lists(st.tuples(st.integers(0, 6), st.integers(0, 2), NUMBER, WORDING), max_size=8))
def test_text_edits_keep_every_word_pin_and_note_in_the_table(corrections, edits):
    with TemporaryDirectory() as folder, Project(Path(folder, "work.hexapla"), create=True) as project:
        result = collated(project)
        for _, place, _ in corrections:  # cells that run over the end of a sentence
            correct(project, result, 2, place % 6, 0)
        rows.set_note(project, result.id, project.queries.links(result.id)[len(edits)].id, "A gloss?")
        for kind, side, place, words in edits:
            segments = project.queries.segments(result.texts[side])
            segment, typed = segments[place % len(segments)], " ".join(words)
            edit, *arguments = [
                (text_edits.edit_segment, segment.id, typed),
                (text_edits.edit_segment, segment.id, segment.content[:place] + typed + segment.content[place:]),
                (text_edits.insert_segment, segment.id, typed),
                (text_edits.delete_segment, segment.id),
                (text_edits.join_with_previous, segment.id),
                (text_edits.set_role, [s.id for s in segments[place % len(segments) :][:2]], Role.HEADING),
                (text_edits.set_role, [s.id for s in segments], Role.MAIN),
            ][kind]
            with suppress(HexaplaError):
                edit(project, *arguments)
            assert_whole(project, result)
        if all(any(s.role is Role.MAIN for s in project.queries.segments(text)) for text in result.texts):
            assert_collating_again_keeps_pins_and_notes(project, result)
            assert [column.note for column in project.queries.links(result.id) if column.note] == ["A gloss?"]


def test_an_inserted_word_gets_a_flagged_column_and_a_corrected_one_keeps_its_own(project):
    result = collated(project)
    before = project.queries.links(result.id)
    text_edits.edit_segment(project, project.queries.segments(result.texts[1])[1].id, "et verbum erat novum deum")
    columns = project.queries.links(result.id)
    assert [(c.id == before[5].id, c.label) for c in columns if c.status is Status.NEEDS_REVIEW] == [
        (True, ""),
        (False, "addition"),
    ]
    collate_again(project, result.id)
    assert not any(column.status is Status.NEEDS_REVIEW for column in project.queries.links(result.id))


def test_a_note_outlives_its_column(project):
    result = collated(project)
    autem = next(column for column in project.queries.links(result.id) if column.sides[1] and not column.sides[0])
    rows.set_note(project, result.id, autem.id, "A gloss?")
    moved = column_edits.move_word(project, result.id, [autem.id], 1, 1)
    assert project.queries.links_by_id([moved])[0].note == "A gloss?"


def test_agreement_leaves_out_lacunae_and_hidden_classes(project):
    result = collated(project)
    columns = project.queries.links(result.id)
    assert is_lacuna(columns[-1].sides[2])
    agreement = count_agreement(project, result, [column.id for column in columns])
    assert agreement.between(0, 2, set(Variant)) == (9, 9)
    assert agreement.between(2, 1, set(Variant)) == (6, 9)
    assert agreement.between(1, 2, set(Variant) - {Variant.SPELLING}) == (7, 9)


def test_suggested_sigla_differ():
    texts = [Text("Paris 1", "la", "Paris"), Text("Paris 2", "la", "Paris"), Text("Prague", "la", "P")]
    assert sigla.suggested(texts) == ["P2", "P3", "P"]
