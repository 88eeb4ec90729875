import pytest
from shared_work import merge
from tagged import build_tagged

from workbench.formats.reading import ReadOptions
from workbench.model.interlinear import linkable_words
from workbench.model.records import SOURCE
from workbench.tasks import text_edits
from workbench.tasks.copying import save_copy
from workbench.tasks.merging import preview_merge
from workbench.tasks.retagging import retag
from workbench.tasks.revising import apply_revision, preview_revision
from workbench.tasks.word_links import split_token


@pytest.fixture
def copies(new, tmp_path):
    build_tagged(tmp_path / "ours.hexapla")
    save_copy(ours := new("ours"), tmp_path / "theirs.hexapla")
    return ours, new("theirs")


def words(project):
    text = project.queries.named("Greek")
    verse = project.queries.segments(text.id)[0]
    return linkable_words(text, SOURCE, verse, project.queries.annotations([verse.id]))


def numbers(project):
    return " ".join(word.token.tags["strong"] for word in words(project))


def correct_number(project):
    retag(project, words(project)[2], "G2258", "", "")


def split_word(project):
    word = words(project)[1]
    split_token(project, project.queries.named("One").id, SOURCE, word.span, word.token.start + 2)


@pytest.mark.parametrize("correct", [correct_number, split_word])
def test_a_corrected_token_is_offered_to_who_lacks_it_and_never_taken_back(copies, correct):
    ours, theirs = copies
    correct(ours)
    assert not preview_merge(ours, theirs.path).conflicts
    (offer,) = merge(theirs, ours, take=True).conflicts
    assert offer.is_correction and "Set by hand" in offer.theirs
    assert words(theirs) == words(ours)


@pytest.mark.parametrize("correct", [correct_number, split_word])
def test_a_new_wording_of_its_verse_is_a_conflict(copies, correct):
    ours, theirs = copies
    correct(ours)
    text_edits.edit_segment(theirs, words(theirs)[0].segment.id, "Ἐν ἀρχῇ ἦν ὁ Λόγος.")
    for one, other in (copies, copies[::-1]):
        assert [conflict.is_correction for conflict in preview_merge(one, other.path).conflicts] == [False]


@pytest.mark.parametrize(("verb", "number", "is_lost"), [("ἦν", "G2258", False), ("ἐστιν", "G1510", True)])
def test_a_new_version_keeps_a_corrected_tag_or_says_that_it_is_gone(copies, tmp_path, verb, number, is_lost):
    project, _ = copies
    correct_number(project)
    (path := tmp_path / "new.txt").write_text(
        f"John 1:1 Ἐν<G1722> ἀρχῇ<G746> {verb}<G1510> ὁ<G3588> λόγος<G3056>.\nJohn 1:14 καὶ ὁ λόγος σὰρξ ἐγένετο.",
        encoding="utf-8",
    )
    outcome = apply_revision(project, preview_revision(project, project.queries.named("Greek").id, path, ReadOptions()))
    assert numbers(project) == f"G1722 G746 {number} G3588 G3056"
    assert outcome.losses() == ["Gone from “Greek”: ἦν G2258 (set by hand)"] * is_lost
