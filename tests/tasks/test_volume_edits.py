"""Rows are written as in the `aligned` fixture."""

from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from workbench.model.errors import HexaplaError
from workbench.model.records import SOURCE, TARGET, Annotation, Role, Status
from workbench.model.rows import awaits_partner
from workbench.tasks import rows, text_edits, volumes
from workbench.tasks.aligning import align

VOLUME = "ab|km a|u' |l? bc|v' c|n"


@pytest.mark.parametrize(
    ("edit", "index", "arguments", "after"),
    [
        (rows.merge_with_above, 3, [], "ab|km abc|uv' |l? c|n"),
        (rows.merge_with_above, 4, [], "abc|kmn a|u' |l? bc|v'"),
        (rows.split_row, 0, [], "a|k a|u' |l? b|m bc|v' c|n"),
        (rows.swap_with_above, 3, [TARGET], "ab|km a|v' |l? bc|u' c|n"),
        (rows.shift_first_up, 3, [SOURCE], "ab|km ab|u' |l? c|n c|v'"),
        (rows.move_down, 1, [TARGET], "ab|km a|' |l? bc|u' |v' c|n"),
    ],
)
def test_a_correction_keeps_to_its_translation(aligned, edit, index, arguments, after):
    table = aligned(VOLUME)
    edit(*table.at(index), *arguments)
    assert table.shape() == after


def test_confirming_up_to_a_row_leaves_the_other_translation(aligned):
    table = aligned(VOLUME)
    rows.confirm_through(*table.at(3))
    assert [link.status is Status.CONFIRMED for link in table.links()] == [False, True, False, True, False]


def test_a_sentence_joins_across_a_proposed_note_but_not_across_translations(aligned):
    table = aligned(VOLUME)
    text_edits.join_with_previous(table.project, table.id("m"), table.result.id)
    assert table.shape() == "ab|k+m a|u' |l? bc|v' c|n"
    with pytest.raises(HexaplaError, match="other translation"):
        text_edits.join_with_previous(table.project, table.id("u"), table.result.id)


def test_a_proposal_is_accepted_refused_or_moved_in_one_step(aligned):
    table = aligned(VOLUME)
    project, result, note = table.project, table.result.id, table.id("l")
    volumes.accept_roles(project, result, [link.id for link in table.links()])
    assert [segment.content for segment in table.segments() if segment.role is Role.NOTE] == ["l"]
    project.undo()
    volumes.set_role(project, result, [note], Role.MAIN)
    assert table.shape() == "ab|klm a|u' bc|v' c|n"
    assert table.links()[0].decided
    project.undo()
    volumes.move_to_translation(project, result, [table.id("n")], 1)
    assert table.shape() == "ab|km a|u' |l? bc|nv' c|"
    project.undo()
    assert table.shape() == VOLUME


def test_moving_a_sentence_begins_a_second_translation(aligned):
    table = aligned("a|x b|yz")
    volumes.move_to_translation(table.project, table.result.id, [table.id("z")], 1)
    assert table.shape() == "a|x a|' b|y b|z'"


def test_a_range_becomes_a_text_with_its_notes_and_annotations(aligned):
    table = aligned(VOLUME)
    k, v = table.id("k"), table.project.queries.segments_by_id([table.id("v")])[table.id("v")]
    with table.project.edit("Prepare") as editor:
        editor.update_segments([replace(v, role=Role.NOTE, anchor=k)])
        editor.put_annotations([Annotation(k, 0, 1, "emph")])
    text = volumes.make_text(table.project, [table.id("m"), k, table.id("l")], "Prose", table.result.id)
    made = table.project.queries.document(text.id)
    first = made.segments[0].id
    assert [(s.content, s.role, s.anchor) for s in made.segments] == [
        ("k", "main", None),
        ("l", "note", None),
        ("m", "main", None),
        ("v", "note", first),
    ]
    assert [(a.segment, a.kind) for a in made.annotations] == [(first, "emph")]
    assert first != k


SIDED = [rows.move_down, rows.move_up, rows.shift_first_up, rows.pop_last_down]
WHOLE = [rows.merge_with_above, rows.split_row, rows.unlink, rows.confirm_through]
BY_SENTENCE = [
    lambda project, result, segment: text_edits.join_with_previous(project, segment),
    lambda project, result, segment: text_edits.join_with_previous(project, segment, result),
    lambda project, result, segment: text_edits.delete_segment(project, segment),
    lambda project, result, segment: text_edits.edit_segment(project, segment, "p\n\nq"),
    lambda project, result, segment: text_edits.insert_segment(project, segment, "r"),
    lambda project, result, segment: volumes.set_role(project, result, [segment], Role.MAIN),
    lambda project, result, segment: volumes.set_role(project, result, [segment], Role.NOTE),
    lambda project, result, segment: volumes.move_to_translation(project, result, [segment], 0),
    lambda project, result, segment: volumes.move_to_translation(project, result, [segment], 1),
]


@pytest.mark.parametrize("swaps", [False, True])
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=60)
@given(data=st.data())
def test_any_edits_keep_both_translations_whole_and_can_be_undone(aligned, swaps, data):
    table = aligned("|A? a|B ab|s' bc|CE |D? c|t' |u? d|F d|vw' e| ef|x' f|G |H g|I g|' |y' |z?")
    with table.project.edit("Mark") as editor:
        editor.update_links([replace(link, note=f"<{n}>") for n, link in enumerate(table.links())])
    table.change(8, status=Status.CONFIRMED)
    queries, result = table.project.queries, table.result
    original = queries.linked_texts(result.id)
    sided = SIDED + [rows.swap_with_above] * swaps
    steps = st.tuples(st.sampled_from(sided + WHOLE + BY_SENTENCE), st.integers(0, 40), st.sampled_from([0, 1]))
    for edit, index, side in data.draw(st.lists(steps, min_size=3, max_size=12)):
        with suppress(HexaplaError):
            if edit in BY_SENTENCE:
                segments = queries.segments(result.texts[side])
                edit(table.project, result.id, segments[index % len(segments)].id)
            else:
                edit(*table.at(index % len(table.links())), *[side][: edit in sided])
        links, (source, target) = table.links(), map(queries.segments, result.texts)
        main = [segment.id for segment in source if segment.role is Role.MAIN]
        for rank in (0, 1):
            held = [span.segment for row in links if row.rank == rank and not row.label for span in row.sides[SOURCE]]
            assert sorted(held) == sorted(main) if swaps else held == main
        starts = [(main.index(row.segments[0]), row.rank) for row in links if row.sides[SOURCE] and not row.label]
        assert swaps or starts == sorted(starts)
        assert sorted(span.segment for row in links for span in row.sides[TARGET]) == sorted(s.id for s in target)
        apart = [row for row in links if row.label]
        assert all(row.rank == 0 and len(row.segments) == 1 and row.label == "note" for row in apart)
        assert all([s.id] in [row.segments for row in apart] for s in source + target if s.role is not Role.MAIN)
        assert sum(bool(row.sides[SOURCE]) for row in apart) == len(source) - len(main)
        assert all(row.segments for row in links)
        assert all(f"<{n}>" in "".join(row.note for row in links) for n in range(len(original.links)))
    while table.project.undo_description != "Prepare":
        table.project.undo()
    assert queries.linked_texts(result.id) == original


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=40)
@given(st.lists(st.tuples(st.sampled_from(SIDED + WHOLE + BY_SENTENCE), st.integers(0, 40), st.sampled_from([0, 1]))))
def test_aligning_again_after_any_edits_loses_and_doubles_nothing(aligned, steps):
    table = aligned("|A? a|B ab|s' bc|CE |D? c|t' |u? d|F d|vw' e| ef|x' f|G |H g|I g|' |y' |z?")
    with table.project.edit("Mark") as editor:
        editor.update_links([replace(link, note=f"<{n}>") for n, link in enumerate(table.links())])
    table.change(8, status=Status.CONFIRMED)
    queries, result, count = table.project.queries, table.result, len(table.links())
    for edit, index, side in steps[:6]:
        with suppress(HexaplaError):
            if edit in BY_SENTENCE:
                segments = queries.segments(result.texts[side])
                edit(table.project, result.id, segments[index % len(segments)].id)
            else:
                edit(*table.at(index % len(table.links())), *[side][: edit in SIDED])
    decided = {(row.id, row.sides, row.rank) for row in table.links() if row.decided and not awaits_partner(row)}
    align(table.project, *result.texts, name=result.name, method="rows")
    links, (source, target) = table.links(), map(queries.segments, result.texts)
    assert decided <= {(row.id, row.sides, row.rank) for row in links}
    for rank in {row.rank for row in links}:
        held = [span.segment for row in links if row.rank == rank and not row.label for span in row.sides[SOURCE]]
        assert sorted(held) == sorted(segment.id for segment in source if segment.role is Role.MAIN)
    assert sorted(span.segment for row in links for span in row.sides[TARGET]) == sorted(s.id for s in target)
    assert all("".join(row.note for row in links).count(f"<{n}>") == 1 for n in range(count))
