"""Rows are written as "ab|x": the source sentences, a bar and the target sentences. "#" is a heading of the target."""

from contextlib import suppress
from dataclasses import replace
from itertools import count

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from workbench.model.errors import HexaplaError
from workbench.model.progress import Cancelled, Progress
from workbench.model.records import SOURCE, TARGET, Role, Status
from workbench.tasks import library, rows, text_edits


def test_return_shifts_the_whole_column_where_no_engine_has_judged(aligned):
    table = aligned("a|w b|x c|y d|z")
    cursor = rows.move_down(*table.at(1), TARGET)
    assert table.shape() == "a|w b| c|x d|y |z"
    assert cursor == table.links()[2].id
    assert [bool(link.author) for link in table.links()] == [False, True, True, False, False]
    assert [link.status for link in table.links()] == [Status.PROPOSED] * 3 + [Status.NEEDS_REVIEW] * 2


def test_shifted_rows_keep_their_ids(aligned):
    table = aligned("a|w b|x c|y d|z")
    before = [link.id for link in table.links()]
    rows.move_down(*table.at(0), TARGET)
    assert [link.id for link in table.links()[:4]] == before


def test_backspace_takes_a_return_back(aligned):
    table = aligned("a|w b|x c|y d|z")
    rows.move_down(*table.at(1), TARGET)
    rows.move_up(*table.at(2), TARGET)
    assert table.shape() == "a|w b|x c|y d|z"


def test_an_empty_cell_absorbs_a_return(aligned):
    table = aligned("a|x b|y c| d|z")
    last = table.links()[-1]
    rows.move_down(*table.at(0), TARGET)
    assert table.shape() == "a| b|x c|y d|z"
    assert table.links()[-1] == last


@pytest.mark.parametrize("barrier", [{"confidence": 0.95}, {"status": Status.CONFIRMED}, {"author": "ann"}])
@pytest.mark.parametrize(
    ("move", "shape"), [(rows.move_down, "a|v b| c|w |x d|y e|z"), (rows.move_up, "a|vw b|x c| d|y e|z")]
)
def test_a_shift_stops_before_a_row_that_is_sure_or_decided(aligned, barrier, move, shape):
    table = aligned("a|v b|w c|x d|y e|z")
    table.change(3, **barrier)
    beyond = table.links()[3:]
    move(*table.at(1), TARGET)
    assert table.shape() == shape
    assert table.links()[-2:] == beyond


def test_backspace_in_an_empty_cell_leaves_the_row_above_confirmed(aligned):
    table = aligned("a|x b| |y")
    table.change(0, status=Status.CONFIRMED)
    rows.move_up(*table.at(1), TARGET)
    assert table.shape() == "a|x b|y"
    assert table.links()[0].status == Status.CONFIRMED


@pytest.mark.parametrize(
    ("before", "edit", "index", "arguments", "after"),
    [
        ("a|x b|yz", rows.shift_first_up, 1, [TARGET], "a|xy b|z"),
        ("a|x |# |y", rows.shift_first_up, 2, [TARGET], "a|xy |#"),
        ("ab|x c|y", rows.pop_last_down, 0, [SOURCE], "a|x bc|y"),
        ("a|xy", rows.pop_last_down, 0, [TARGET], "a|x |y"),
        ("a|x b|y", rows.swap_with_above, 1, [TARGET], "a|y b|x"),
        ("a| |x", rows.swap_with_above, 1, [TARGET], "a|x"),
        ("a|x |# b|y", rows.merge_with_above, 2, [], "ab|xy |#"),
        ("a|x |# b|y", rows.move_down, 0, [TARGET], "a| |# b|x |y"),
        ("ab|xyz", rows.split_row, 0, [], "a|x b|yz"),
        ("ab|xyz", rows.split_row, 0, [(1, 2)], "a|xy b|z"),
        ("ab|x", rows.unlink, 0, [], "ab| |x"),
    ],
)
def test_corrections(aligned, before, edit, index, arguments, after):
    table = aligned(before)
    cursor = edit(*table.at(index), *arguments)
    assert table.shape() == after
    (row,) = table.project.queries.links_by_id([cursor])
    assert row.author and row.confidence is None and row.status == Status.PROPOSED


def test_swapped_cells_merge_in_reading_order(aligned):
    table = aligned("a|x b|y")
    rows.swap_with_above(*table.at(1), TARGET)
    rows.merge_with_above(*table.at(1))
    assert table.shape() == "ab|xy"


@pytest.mark.parametrize(
    ("edit", "index", "arguments", "message"),
    [
        (rows.merge_with_above, 0, [], "no row above"),
        (rows.move_up, 0, [SOURCE], "no row above"),
        (rows.split_row, 0, [], "second sentence"),
        (rows.unlink, 1, [], "stand alone"),
        (rows.unlink, 2, [], "links nothing"),
        (rows.move_down, 2, [TARGET], "empty"),
        (rows.move_down, 2, [SOURCE], "nothing to move"),
    ],
)
def test_an_impossible_edit_says_why(aligned, edit, index, arguments, message):
    table = aligned("a|x |# b|")
    with pytest.raises(HexaplaError, match=message):
        edit(*table.at(index), *arguments)
    assert table.shape() == "a|x |# b|"


def test_a_cancelled_shift_changes_nothing(aligned):
    table = aligned("a|x b|y")
    asked = count()
    with pytest.raises(Cancelled):
        rows.move_down(*table.at(0), TARGET, Progress(is_cancelled=lambda: next(asked) == 2))
    assert table.shape() == "a|x b|y"


def test_confirming_and_releasing(aligned):
    table = aligned("a|x |# b|y c|z")
    table.change(3, confidence=0.5)
    rows.confirm_through(*table.at(2))
    assert [link.decided for link in table.links()] == [True, False, True, False]
    assert library.summary(table.project.queries, table.result) == "4 rows, 66% confirmed, 1 doubtful"
    everything = [link.id for link in table.links()]
    rows.toggle_confirmed(table.project, table.result.id, everything)
    assert library.summary(table.project.queries, table.result) == "4 rows, 100% confirmed, 0 doubtful"
    rows.toggle_confirmed(table.project, table.result.id, everything)
    assert [link.decided for link in table.links()] == [
        link.confidence is None and not link.label for link in table.links()
    ]
    rows.release(table.project, table.result.id, everything)
    assert not any(link.decided for link in table.links())


def test_unconfirming_leaves_a_row_made_by_hand_to_its_maker(aligned):
    table = aligned("a|x b|y c|z")
    table.change(2, confidence=0.9)
    rows.merge_with_above(*table.at(1))
    for _ in range(2):
        rows.toggle_confirmed(table.project, table.result.id, [link.id for link in table.links()])
    assert [(link.status, link.decided) for link in table.links()] == [
        (Status.PROPOSED, True),
        (Status.PROPOSED, False),
    ]


def test_merging_keeps_both_notes_and_the_bookmark(aligned):
    table = aligned("a|x b|y")
    rows.set_note(*table.at(0), "one")
    rows.set_note(*table.at(1), "two")
    rows.toggle_bookmark(*table.at(1))
    rows.merge_with_above(*table.at(1))
    assert [(link.note, link.bookmarked) for link in table.links()] == [("one\n\ntwo", True)]


SIDED = [rows.move_down, rows.move_up, rows.shift_first_up, rows.pop_last_down]
WHOLE = [rows.merge_with_above, rows.split_row, rows.unlink]
TEXT_EDITS = [
    text_edits.join_with_previous,
    text_edits.delete_segment,
    lambda project, segment: text_edits.edit_segment(project, segment, "p\n\nq"),
    lambda project, segment: text_edits.insert_segment(project, segment, "r"),
    lambda project, segment: text_edits.set_role(project, [segment], Role.MAIN),
    lambda project, segment: text_edits.set_role(project, [segment], Role.NOTE),
]


@pytest.mark.parametrize("swaps", [False, True])
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_any_edits_keep_every_segment_and_note_and_can_be_undone(aligned, swaps, data):
    table = aligned("a|s bc|t |# d|uv e| f|w |x |# g|y h|z")
    with table.project.edit("Mark") as editor:
        editor.update_links([replace(link, note=f"<{n}>") for n, link in enumerate(table.links())])
    table.change(5, status=Status.CONFIRMED)
    table.change(8, confidence=0.99, bookmarked=True)
    queries = table.project.queries
    original = queries.linked_texts(table.result.id)
    sided = SIDED + [rows.swap_with_above] * swaps
    steps = st.tuples(st.sampled_from(sided + WHOLE + TEXT_EDITS), st.integers(0, 40), st.sampled_from([0, 1]))
    for edit, index, side in data.draw(st.lists(steps, min_size=3, max_size=12)):
        with suppress(HexaplaError):
            if edit in TEXT_EDITS:
                segments = queries.segments(table.result.texts[side])
                edit(table.project, segments[index % len(segments)].id)
            else:
                cursor = edit(*table.at(index % len(table.links())), *[side][: edit in sided])
                assert queries.links_by_id([cursor])
        links = table.links()
        assert all(link.segments for link in links)
        for column, text in enumerate(table.result.texts):
            segments = queries.segments(text)
            main = [span.segment for link in links if not link.label for span in link.sides[column]]
            expected = [segment.id for segment in segments if segment.role == Role.MAIN]
            assert sorted(main) == sorted(expected) if swaps else main == expected
            apart = [(link.segments, link.label) for link in links if link.label and link.sides[column]]
            assert sorted(apart) == sorted(([s.id], s.role) for s in segments if s.role != Role.MAIN)
        assert all(f"<{n}>" in "".join(link.note for link in links) for n in range(10))
        assert any(link.bookmarked for link in links)
    while table.project.undo_description != "Prepare":
        table.project.undo()
    assert queries.linked_texts(table.result.id) == original


def test_a_note_on_a_row_that_went_meanwhile_follows_its_sentences(aligned):
    table = aligned("a|x b|y")
    table.change(0, note="Earlier")
    typed_on = table.links()[1]
    rows.merge_with_above(*table.at(1))
    rows.set_note(table.project, table.result.id, typed_on.id, "A gloss?", typed_on.segments)
    assert [link.note for link in table.links()] == ["Earlier\n\nA gloss?"]
