from dataclasses import replace

import pytest

from workbench.model.errors import HexaplaError
from workbench.model.records import Annotation, Level, Link, Result, ResultKind, Role, Segment, Span, Status
from workbench.tasks import text_edits

ARMA = "arma virumque cano Troiae"


@pytest.fixture
def table(aligned):
    table = aligned("a|x b|y c|z")
    for index in range(3):
        table.change(index, status=Status.CONFIRMED, author="ann")
    return table


@pytest.fixture
def verse(table):
    """The second source sentence, with a confirmed link and an annotation on each word, and a note after "cano"."""
    segment = table.id("b")
    text_edits.edit_segment(table.project, segment, ARMA)
    words = [(ARMA.index(word), ARMA.index(word) + len(word)) for word in ARMA.split()]
    result = Result("Words", ResultKind.ALIGNMENT, table.result.texts)
    links = [Link(((Span(segment, *word),), ()), Level.WORD, status=Status.CONFIRMED) for word in words]
    with table.project.edit("Prepare") as editor:
        editor.put_result(result)
        editor.insert_links(result.id, links)
        editor.put_annotations([Annotation(segment, *word, "word") for word in words])
        note = Segment("n", role=Role.NOTE, anchor=segment, anchor_offset=words[2][1])
        editor.insert_segments(table.result.texts[0], [note], after=segment)
    return segment


def covered(table, spans):
    contents = {segment.id: segment.content for segment in table.segments()}
    return [contents[span.segment][span.start : span.end] for span in spans]


def linked_words(table):
    links = table.project.queries.links(table.project.queries.named("Words").id)
    return [(*covered(table, link.sides[0]), link.status) for link in links]


def annotations(table):
    return table.project.queries.annotations(segment.id for segment in table.segments())


def before_note(table):
    note = next(segment for segment in table.segments() if segment.role == Role.NOTE)
    return covered(table, [Span(note.anchor, 0, note.anchor_offset)])[0]


def test_an_edit_flags_only_the_words_that_it_changes(table, verse):
    rows = table.links()
    text_edits.edit_segment(table.project, verse, "𐌰 arma uirumque canto Troiae")
    assert table.links() == rows
    assert linked_words(table) == [
        ("arma", Status.CONFIRMED),
        ("uirumque", Status.NEEDS_REVIEW),
        ("canto", Status.NEEDS_REVIEW),
        ("Troiae", Status.CONFIRMED),
    ]
    assert covered(table, annotations(table)) == ["arma", "uirumque", "canto", "Troiae"]
    assert before_note(table) == "𐌰 arma uirumque canto"


def test_a_deleted_word_loses_its_link_and_keeps_its_annotation_as_a_point(table, verse):
    text_edits.edit_segment(table.project, verse, "arma cano Troiae")
    assert [word for word, _ in linked_words(table)] == ["arma", "cano", "Troiae"]
    assert covered(table, annotations(table)) == ["arma", "", "cano", "Troiae"]


def test_splitting_and_joining_again_changes_no_link(table, verse):
    original = table.project.queries.linked_texts(table.result.id)
    words = linked_words(table)
    text_edits.edit_segment(table.project, verse, "arma\nvirumque\r\n \r\ncano Troiae\n")
    assert covered(table, table.links()[1].sides[0]) == ["arma virumque", "cano Troiae"]
    assert table.links()[1].status == Status.CONFIRMED
    assert (linked_words(table), before_note(table)) == (words, "cano")
    text_edits.join_with_previous(table.project, table.id("cano Troiae"))
    assert table.project.queries.linked_texts(table.result.id) == original
    assert linked_words(table) == words


def test_joining_merges_the_rows_in_every_alignment(table):
    other = Result("Other", ResultKind.ALIGNMENT, table.result.texts)
    with table.project.edit("Prepare") as editor:
        editor.put_result(other)
        editor.insert_links(other.id, [Link(link.sides) for link in table.links()])
    text_edits.join_with_previous(table.project, table.id("b"))
    assert table.shape() == replace(table, result=other).shape() == "a+b|xy c|z"
    assert [(link.status, link.author) for link in table.links()] == [
        (Status.NEEDS_REVIEW, "ann"),
        (Status.CONFIRMED, "ann"),
    ]


@pytest.mark.parametrize(("before", "after"), [("a|x |y |# b|z", "a+b|xyz |#"), ("a|x |y b|", "a+b|x |y")])
def test_joining_takes_in_the_rows_between_only_to_keep_the_order(aligned, before, after):
    table = aligned(before)
    text_edits.join_with_previous(table.project, table.id("b"))
    assert table.shape() == after


def test_chinese_joins_without_a_space(aligned):
    table = aligned("道德|x")
    text_edits.join_with_previous(table.project, table.id("德"))
    assert table.segments()[0].content == "道德"


def test_inserting_and_deleting_flag_their_row_alone(table):
    text_edits.insert_segment(table.project, table.id("a"), "d")
    text_edits.delete_segment(table.project, table.id("z"))
    assert table.shape() == "ad|x b|y c|"
    assert [link.status for link in table.links()] == [Status.NEEDS_REVIEW, Status.CONFIRMED, Status.NEEDS_REVIEW]


@pytest.mark.parametrize("kind", ["page", "cb", "lb"])
def test_a_deleted_sentence_passes_on_its_note_and_its_breaks(table, verse, kind):
    text_edits.set_paragraph_start(table.project, verse, True)
    with table.project.edit("Prepare") as editor:
        editor.put_annotations([Annotation(verse, 5, 5, kind, {"n": "7"})])
    text_edits.delete_segment(table.project, verse)
    assert before_note(table) == "a"
    assert [(found.segment, found.attributes) for found in annotations(table)] == [(table.id("c"), {"n": "7"})]
    assert [segment.content for segment in table.segments() if segment.starts_paragraph] == ["c"]


def test_a_note_on_a_deleted_note_takes_its_place_in_the_text(table, verse):
    with table.project.edit("Prepare") as editor:
        inner = Segment("m", role=Role.NOTE, anchor=table.id("n"), anchor_offset=1)
        editor.insert_segments(table.result.texts[0], [inner], after=table.id("n"))
    text_edits.delete_segment(table.project, table.id("n"))
    assert before_note(table) == "arma virumque cano"


def test_paratext_leaves_its_row_and_comes_back_in_order(aligned):
    table = aligned("a|wxyz")
    chosen = [table.id("y"), table.id("w")]
    text_edits.set_role(table.project, chosen, Role.NOTE)
    assert table.shape() == "|w a|xz |y"
    assert [link.label for link in table.links()] == ["note", "", "note"]
    text_edits.set_role(table.project, chosen, Role.MAIN)
    assert table.shape() == "|w a|xyz"


def test_refusals(aligned):
    table = aligned("a|x")
    with pytest.raises(HexaplaError, match="cannot be empty"):
        text_edits.edit_segment(table.project, table.id("a"), " \n")
    with pytest.raises(HexaplaError, match="no sentence"):
        text_edits.join_with_previous(table.project, table.id("a"))
    with pytest.raises(HexaplaError, match="only sentence"):
        text_edits.delete_segment(table.project, table.id("a"))


def test_unchanged_wording_is_no_undo_step(table):
    text_edits.edit_segment(table.project, table.id("a"), "a\n")
    assert table.project.undo_description == "Prepare"


def test_joining_keeps_the_second_citation_as_a_point(aligned):
    table = aligned("a|x b|y c|z")
    cited = [replace(one, citation=n) for one, n in zip(table.segments(), "122", strict=False)]
    with table.project.edit("Cite") as editor:
        editor.update_segments(cited)
    for segment in cited[1:]:
        text_edits.join_with_previous(table.project, segment.id)
    (point,) = table.project.queries.annotations([cited[0].id])
    assert (point.kind, point.start, point.end, point.attributes) == ("citation", 2, 2, {"n": "2"})
