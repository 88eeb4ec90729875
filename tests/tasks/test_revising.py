import random
from dataclasses import replace

import pytest
from shared_work import (
    ENGLISH,
    LATIN,
    assert_sound,
    confirm,
    everything,
    links,
    merge,
    said,
    segments,
    state,
)

from workbench.formats.reading import ReadOptions, Segmentation
from workbench.model.records import Level, Role, Status
from workbench.model.words import WORD
from workbench.tasks import text_edits
from workbench.tasks.collating import collate
from workbench.tasks.revising import apply_revision, preview_revision


def revise(project, tmp_path, lines):
    (path := tmp_path / "new.txt").write_text("\n".join(lines), encoding="utf-8")
    return apply_revision(project, preview_revision(project, project.queries.named("Latin").id, path, ReadOptions()))


def test_a_new_version_keeps_links_on_unchanged_words_and_flags_the_rest(pair, tmp_path):
    ours, _ = pair
    with ours.edit("Confirm") as editor:
        editor.update_links([replace(link, status=Status.CONFIRMED, author="anna") for link in everything(ours)])
    before = state(ours)
    lines = [LATIN[0].upper(), LATIN[1].replace("beta1", "betta1"), "Nova sententia.", *LATIN[2:6], LATIN[7]]
    outcome = revise(ours, tmp_path, lines)
    assert [segment.content for segment in segments(ours)] == lines
    doubtful = [said(ours, link) for link in links(ours) if link.status is Status.NEEDS_REVIEW]
    assert doubtful == [(lines[1], ENGLISH[1]), (lines[2], ""), ("", ENGLISH[6])]
    tags = [link for link in links(ours, "words") if link.level is Level.WORD]
    assert [(*said(ours, t), t.author) for t in tags if t.status is not Status.CONFIRMED] == [
        ("betta1", "two1", "anna")
    ]
    assert outcome.report()[0] == "“Latin”: 5 segments unchanged, 2 changed, 1 added, 1 removed."
    assert "Gone from “words”: beta6 ‖ two6 (confirmed by anna)" in outcome.losses()
    assert_sound(ours)
    ours.undo()
    assert state(ours) == before


@pytest.mark.parametrize("seed", range(8))
def test_dividing_a_text_anew_keeps_every_word_link(pair, tmp_path, seed):
    ours, _ = pair
    chance = random.Random(seed)
    lines = "".join(word + chance.choice("   \n") for word in " ".join(LATIN).split()).strip().splitlines()
    before = [(said(ours, link), link.status) for link in links(ours, "words")[8:]]
    (path := tmp_path / "new.txt").write_text("\n".join(lines), encoding="utf-8")
    options = ReadOptions(segmentation=Segmentation.LINES)
    apply_revision(ours, preview_revision(ours, ours.queries.named("Latin").id, path, options))
    assert [(said(ours, x), x.status) for x in links(ours, "words") if x.level is Level.WORD] == before
    assert_sound(ours)
    again = state(ours)
    revise(ours, tmp_path, lines)
    assert state(ours)[1] == again[1]


MOVES = [[0, 2, 3, 4, 5, 1, 6, 7], [6, 0, 1, 2, 3, 4, 5, 7], [1, 2, 3, 4, 5, 6, 7, 0], [7, 6, 5, 4, 3, 2, 1, 0]]


@pytest.mark.parametrize("order", MOVES)
def test_a_moved_sentence_keeps_its_links(pair, tmp_path, order):
    ours, _ = pair
    with ours.edit("Confirm") as editor:
        editor.update_links([replace(x, status=Status.CONFIRMED, note=str(x.id)) for x in everything(ours)])
    before, old = state(ours), set(everything(ours))
    outcome = revise(ours, tmp_path, lines := [LATIN[n] for n in order])
    assert [segment.content for segment in segments(ours)] == lines
    assert [said(ours, row) for row in links(ours)] == [(LATIN[n], ENGLISH[n]) for n in order]
    assert set(everything(ours)) == old
    assert not outcome.losses()
    ours.undo()
    assert state(ours) == before


def collated(project):
    side = project.queries.named("Table").texts.index(project.queries.named("Latin").id)
    return WORD.findall(" ".join(said(project, column)[side] for column in links(project, "Table")))


@pytest.mark.parametrize("order", MOVES)
@pytest.mark.parametrize("collated_by_them", [False, True])
def test_a_collation_follows_the_order_of_moved_sentences(pair, tmp_path, order, collated_by_them):
    ours, theirs = pair
    collator = pair[collated_by_them]
    collate(collator, [text.id for text in collator.queries.texts()], name="Table")
    confirm(collator, "Table", 6, "ben", note="Look")
    revise(ours, tmp_path, lines := [LATIN[n] for n in order])
    merge(ours, theirs)
    assert collated(ours) == WORD.findall(" ".join(lines))
    assert [column.note for column in links(ours, "Table") if column.note] == ["Look"]


def test_a_collation_follows_the_roles_that_a_merge_brings(pair):
    ours, theirs = pair
    for project, place in ((ours, 1), (theirs, 4)):
        with project.edit("Make a heading") as editor:
            editor.update_segments([replace(segments(project)[place], role=Role.HEADING)])
    collate(ours, [text.id for text in ours.queries.texts()], name="Table")
    merge(ours, theirs, take=True)
    assert collated(ours) == WORD.findall(" ".join(LATIN[:1] + LATIN[2:4] + LATIN[5:]))


def test_a_collation_holds_each_word_of_a_reworded_witness_once(pair, tmp_path):
    ours, theirs = pair
    collate(theirs, [text.id for text in theirs.queries.texts()], name="Table")

    text_edits.edit_segment(ours, segments(ours)[1].id, "Alpha1 nova beta1 et delta1.")
    merge(ours, theirs)
    assert collated(ours) == WORD.findall(" ".join(segment.content for segment in segments(ours)))
    lines = ["Prima verba.", LATIN[0] + " addita", *LATIN[1:3], "Nova sententia.", *LATIN[3:6], LATIN[7]]
    revise(ours, tmp_path, lines)
    assert collated(ours) == WORD.findall(" ".join(lines))
