from dataclasses import replace

from workbench.model.reconciling import reconcile
from workbench.model.records import Link, Segment, Span

SEGMENTS = {letter: Segment(letter) for letter in "abkluv"}
TEXTS = [[SEGMENTS[letter] for letter in text] for text in ("ab", "kluv")]


def rows(shape):
    """As in “ab|kl a|u'”: a letter is a sentence, and “'” marks the second translation."""
    return [
        Link(
            tuple(tuple(Span(SEGMENTS[letter].id) for letter in cell) for cell in row.rstrip("'").split("|")),
            rank=int("'" in row),
        )
        for row in shape.split()
    ]


def noted(shape):
    return [replace(row, note=str(number)) for number, row in enumerate(rows(shape))]


def test_a_note_stays_in_its_translation():
    after = reconcile(rows("a|k b|l a|u' b|v'"), noted("ab|kl ab|uv'"), TEXTS, TEXTS)
    assert [(row.rank, row.note) for row in after if row.note] == [(0, "0"), (1, "1")]


def test_the_note_of_a_translation_that_is_gone_passes_to_the_first():
    after = reconcile(rows("a|kl b|uv"), noted("ab|kl ab|uv'"), TEXTS, TEXTS)
    assert [row.note for row in after] == ["0\n\n1", ""]


def test_a_sentence_edited_during_the_run_leaves_its_neighbours_in_their_translation():
    old = rows("ab|kl a|uv' b|'")
    seen = [[SEGMENTS["a"], replace(SEGMENTS["b"], content="before")], TEXTS[1]]
    after = reconcile(rows("a|u' b|v'"), old, seen, TEXTS)
    assert [row.rank for row in after if SEGMENTS["v"].id in row.segments] == [1]
