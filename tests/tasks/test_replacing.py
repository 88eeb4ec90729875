import pytest

from workbench.model.errors import HexaplaError
from workbench.model.records import Document, Level, Link, Result, ResultKind, Segment, Span, Status, Text
from workbench.project.file import Project
from workbench.tasks import replacing, text_edits


@pytest.fixture
def project(tmp_path):
    with Project(tmp_path / "scan.hexapla", create=True) as project:
        yield project


def add(project, *contents):
    text, segments = Text(contents[0], "en"), [Segment(content) for content in contents]
    with project.edit("Import") as editor:
        editor.add_document(Document(text, segments))
    return text.id, [segment.id for segment in segments]


def contents(project, text):
    return [segment.content for segment in project.queries.segments(text)]


@pytest.mark.parametrize(
    ("content", "wanted", "whole_words", "replaced"),
    [
        ("tbe Tbe otber tbe.", "tbe", False, "_ Tbe o_r _."),
        ("tbe Tbe otber tbe.", "tbe", True, "_ Tbe otber _."),
        ("aaa", "aa", False, "_a"),
        ("a.b a*b", ".", False, "a_b a*b"),
        ("λ\u1f79γος λο\u0301γος λογος", "λ\u03ccγος", False, "_ _ λογος"),
        ("λο\u0301γος", "ο", False, "λο\u0301γ_ς"),
        ("бг\u0303ъ", "\u0303", False, "бг_ъ"),
        ("бг҃ъ ъ", "ъ", True, "бг҃ъ _"),
        ("𐌰𐌱 𐌱", "𐌱", False, "𐌰_ _"),
    ],
)
def test_what_counts_as_an_occurrence(project, content, wanted, whole_words, replaced):
    text, _ = add(project, content)
    replacing.replace(project, text, replacing.occurrences(project, text, wanted, whole_words=whole_words), "_")
    assert contents(project, text) == [replaced]


def test_links_follow_their_words_and_only_a_changed_word_needs_review(project):
    latin, (one,) = add(project, "homo novus")
    english, (other,) = add(project, "a rnan of rnark")
    row = Link(((Span(one),), (Span(other),)), status=Status.CONFIRMED)
    words = [
        Link(((Span(one, *source),), (Span(other, *target),)), Level.WORD, status=Status.CONFIRMED)
        for source, target in (((0, 4), (2, 6)), ((5, 10), (7, 9)))
    ]
    result = Result("Words", ResultKind.WORDS, (latin, english), "auto")
    with project.edit("Link") as editor:
        editor.put_result(result)
        editor.insert_links(result.id, [row, *words])
    replacing.replace(project, english, replacing.occurrences(project, english, "rn"), "m")
    assert [(link.sides[1], link.status) for link in project.queries.links(result.id)] == [
        ((Span(other),), Status.CONFIRMED),
        ((Span(other, 2, 5),), Status.NEEDS_REVIEW),
        ((Span(other, 6, 8),), Status.CONFIRMED),
    ]
    project.undo()
    assert project.queries.links(result.id) == [row, *words]


def test_nothing_is_replaced_if_a_sentence_would_be_emptied_or_has_changed(project):
    text, (_, second) = add(project, "a * b", "*")
    found = replacing.occurrences(project, text, "*")
    with pytest.raises(HexaplaError, match="Nothing would be left"):
        replacing.replace(project, text, found, "")
    text_edits.edit_segment(project, second, "c *")
    with pytest.raises(HexaplaError, match="has changed"):
        replacing.replace(project, text, found, "+")
    assert contents(project, text) == ["a * b", "c *"]
