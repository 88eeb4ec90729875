import pytest
from invented import translation, volume, with_names

from workbench.engines.sentences.aligner import align_sentences
from workbench.model.records import Role, Segment


def divided(source, target):
    return align_sentences(source, target, may_divide=True).beads


def share_right(beads, truth):
    return sum(bead.source == truth[column] for bead in beads for column in bead.target) / len(truth)


@pytest.mark.parametrize("second", [False, True])
def test_text_is_aligned_and_paratext_set_aside(second):
    source, target, truth = volume(400, second)
    beads = divided(source, target)
    assert share_right(beads, truth) > 0.97
    assert sorted(column for bead in beads for column in bead.target) == list(range(len(target)))
    for number in range(1 + second):
        rows = [row for bead in beads if bead.translation == number for row in bead.source]
        assert sorted(rows) == list(range(len(source)))
    roles = {bead.target[0]: bead.role for bead in beads if not bead.source}
    assert roles[0] is Role.FRONT
    assert Role.NOTE in roles.values()


def test_a_sentence_is_joined_across_a_note():
    source, target, _ = volume(400)
    assert any(bead.target[-1] - bead.target[0] >= len(bead.target) for bead in divided(source, target) if bead.target)


def test_the_source_on_facing_pages_is_no_translation():
    source, target, truth = translation(300)
    pages = []
    for first in range(0, len(truth), 10):
        for side, text in enumerate((source, target)):
            pages += [(side, Segment(text[n].content)) for bead in truth[first : first + 10] for n in bead[side]]
    beads = divided(source, [segment for _, segment in pages])
    facing = [bead.role is Role.FACING for bead in beads for column in bead.target if pages[column][0] == 0]
    assert sum(facing) > 0.95 * len(source)
    assert {bead.translation for bead in beads} == {0}


def test_a_translation_of_one_part_finds_its_stretch():
    source, target, truth = with_names(*translation(900))
    first, last = truth[500][1][0], truth[700][1][0]
    wanted = [rows for rows, columns in truth[500:700] for _ in columns]
    assert share_right(divided(source, target[first:last]), wanted) > 0.95


def test_a_clean_text_is_not_divided():
    source, target, _ = translation(400)
    assert divided(source, target) == align_sentences(source, target).beads
