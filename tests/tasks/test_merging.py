import random
from collections import Counter
from dataclasses import replace

import pytest
from shared_work import (
    ENGLISH,
    LATIN,
    assert_sound,
    change,
    confirm,
    everything,
    fill,
    join_rows,
    links,
    merge,
    said,
    segments,
    state,
)

from workbench.model.errors import HexaplaError
from workbench.model.records import Status, new_id
from workbench.model.rows import merged
from workbench.tasks import text_edits
from workbench.tasks.collating import collate
from workbench.tasks.copying import save_copy
from workbench.tasks.merging import apply_merge, preview_merge


@pytest.mark.parametrize("name", ["alignment", "words", "retrieval"])
def test_a_decision_beats_a_proposal_and_notes_unite(pair, name):
    ours, theirs = pair
    confirm(theirs, name, -1, "ben", note="Theirs", bookmarked=True)
    change(ours, name, -1, note="Ours")
    confirm(ours, name, 0, "anna")
    before = theirs.path.read_bytes()
    plan = merge(ours, theirs)
    first, *_, last = links(ours, name)
    assert (first.author, last.author, last.note, last.bookmarked) == ("anna", "ben", "Ours\n\nTheirs", True)
    assert plan.arrivals == [f"“{name}”: 1 decision by ben, notes or bookmarks on 1 link."]
    assert not plan.conflicts
    assert theirs.path.read_bytes() == before


def test_differing_rows_are_a_conflict(pair):
    ours, theirs = pair
    confirm(ours, "alignment", 1, "anna")
    join_rows(theirs, 1, "ben")
    before = state(ours)
    (conflict,) = merge(ours, theirs).conflicts
    assert "confirmed by anna" in conflict.ours
    assert "made by ben" in conflict.theirs
    assert state(ours) == before
    merge(ours, theirs, take=True)
    assert [row.sides for row in links(ours)] == [row.sides for row in links(theirs)]


def test_a_relinked_word_displaces_the_proposals_on_both_its_sides(pair):
    ours, theirs = pair
    first, second = links(theirs, "words")[8:10]
    with theirs.edit("Relink") as editor:
        editor.delete_links([second.id])
    confirm(theirs, "words", 8, "ben", sides=(first.sides[0], second.sides[1]))
    merge(ours, theirs)
    assert [said(ours, link) for link in links(ours, "words")[8:10]] == [("Alpha0", "two0"), ("et", "and")]


def test_accepting_against_rejecting_is_a_conflict(pair):
    ours, theirs = pair
    confirm(ours, "retrieval", 0, "anna")
    change(theirs, "retrieval", 0, status=Status.REJECTED, author="ben")
    assert len(merge(ours, theirs, take=True).conflicts) == 1
    assert [(hit.rank, hit.author) for hit in links(ours, "retrieval")[:2]] == [(1, ""), (2, "ben")]


def test_differing_edits_of_a_sentence_are_a_conflict(pair):
    ours, theirs = pair
    key = segments(ours)[2].id
    text_edits.edit_segment(ours, key, "Alpha2 ours et gamma2 delta2.")
    text_edits.edit_segment(theirs, key, "Alpha2 theirs et\n\ngamma2 delta2.")
    (conflict,) = merge(ours, theirs).conflicts
    assert (conflict.ours, conflict.theirs) == ("Alpha2 ours et gamma2 delta2.", "Alpha2 theirs et\ngamma2 delta2.")
    assert segments(ours)[2].content == conflict.ours and not conflict.is_correction
    merge(ours, theirs, take=True)
    assert [s.content for s in segments(ours)] == [s.content for s in segments(theirs)]
    assert_sound(ours)


@pytest.mark.parametrize(
    "correct",
    [
        lambda project, key: text_edits.edit_segment(project, key, "Alpha2 mended et gamma2 delta2."),
        lambda project, key: text_edits.edit_segment(project, key, "Alpha2 beta2 et\n\ngamma2 delta2."),
        text_edits.join_with_previous,
        text_edits.delete_segment,
    ],
)
def test_a_correction_is_offered_to_who_lacks_it_and_never_taken_back(pair, correct):
    ours, theirs = pair
    correct(ours, segments(ours)[2].id)
    corrected = segments(ours)
    assert not merge(ours, theirs, take=True).conflicts
    assert segments(ours) == corrected
    assert [conflict.is_correction for conflict in preview_merge(theirs, ours.path).conflicts] == [True]


@pytest.mark.parametrize("deleted", [2, 3])
def test_a_join_with_a_sentence_that_the_other_has_deleted_is_a_conflict_both_ways(pair, deleted):
    ours, theirs = pair
    text_edits.join_with_previous(ours, segments(ours)[3].id)
    text_edits.delete_segment(theirs, segments(theirs)[deleted].id)
    for one, other in (pair, pair[::-1]):
        (conflict,) = preview_merge(one, other.path).conflicts
        assert {conflict.ours, conflict.theirs} == {" ".join(LATIN[2:4]), LATIN[5 - deleted]}
        assert not conflict.is_correction
    merge(ours, theirs, take=True)
    assert [s.content for s in segments(ours)] == [s.content for s in segments(theirs)]


def test_a_word_added_at_the_end_is_a_correction_though_both_have_corrected_before(pair):
    ours, theirs = pair
    for project in pair:
        text_edits.edit_segment(project, segments(project)[0].id, "Alpha0 mended et gamma0 delta0.")
    text_edits.edit_segment(theirs, segments(theirs)[2].id, f"{LATIN[2]} Amen")
    assert [conflict.is_correction for conflict in preview_merge(ours, theirs.path).conflicts] == [True]
    assert not preview_merge(theirs, ours.path).conflicts


def test_an_undone_correction_is_forgotten(pair):
    ours, theirs = pair
    key = segments(ours)[2].id
    text_edits.edit_segment(ours, key, "Alpha2 hasty et gamma2 delta2.")
    ours.undo()
    text_edits.edit_segment(theirs, key, "Alpha2 theirs et gamma2 delta2.")
    assert [conflict.is_correction for conflict in merge(ours, theirs).conflicts] == [True]


def test_texts_imported_apart_are_one_however_divided(new):
    ours, theirs = new("ours"), new("theirs")
    fill(ours)
    doubled = ([f"{a} {b}" for a, b in zip(text[::2], text[1::2], strict=True)] for text in (LATIN, ENGLISH))
    fill(theirs, *doubled, names=("Vergil", "Dryden"))
    confirm(theirs, "alignment", 1, "ben")
    confirm(theirs, "words", 4 + 6, "ben")
    assert not merge(ours, theirs).conflicts
    assert len(ours.queries.texts()) == 2
    decided = [link for name in ("alignment", "words") for link in links(ours, name) if link.decided]
    assert [said(ours, link) for link in decided] == [(" ".join(LATIN[2:4]), " ".join(ENGLISH[2:4])), ("beta1", "two1")]
    assert {link.status for link in decided} == {Status.CONFIRMED}
    assert_sound(ours)


def test_another_text_of_the_same_name_comes_in_beside_ours(new):
    ours, theirs = new("ours"), new("theirs")
    fill(ours)
    fill(theirs, latin=[line.replace("beta", "zeta") for line in LATIN])
    merge(ours, theirs)
    assert [text.name for text in ours.queries.texts()] == ["English", "Latin", "Latin (2)"]
    assert ours.queries.named("alignment (2)").texts[1] == ours.queries.named("English").id
    assert not merge(ours, theirs).arrivals


def test_an_edit_made_during_the_preview_is_kept(pair):
    ours, theirs = pair
    join_rows(theirs, 0, "ben")
    plan = preview_merge(ours, theirs.path)
    confirm(ours, "alignment", 0, "anna")
    (told,) = apply_merge(ours, plan)
    assert "made by ben" in told
    assert links(ours)[0].author == "anna"


def test_a_choice_does_not_overrule_what_was_done_after_it(pair):
    ours, theirs = pair
    key = segments(ours)[2].id
    text_edits.edit_segment(theirs, key, "Alpha2 theirs et gamma2 delta2.")
    confirm(ours, "retrieval", 0, "anna")
    change(theirs, "retrieval", 0, status=Status.REJECTED, author="ben")
    plan = preview_merge(ours, theirs.path)
    text_edits.edit_segment(ours, key, "Alpha2 later et gamma2 delta2.")
    (told,) = apply_merge(ours, plan, plan.conflicts)
    assert segments(ours)[2].content == "Alpha2 later et gamma2 delta2."
    assert "kept our Alpha2 later" in told
    assert links(ours, "retrieval")[1].author == "ben"


def test_our_result_that_comes_back_on_other_texts_stands_beside_ours(new):
    ours, theirs = new("ours"), new("theirs")
    fill(ours)
    fill(theirs)
    with ours.edit("Add") as editor:
        editor.put_result(result := replace(editor.named("alignment"), name="mine", method="other", id=new_id()))
        editor.insert_links(result.id, [replace(link, id=new_id()) for link in links(ours)])
    merge(theirs, ours)
    before = ours.queries.named("mine"), links(ours, "mine")
    apply_merge(ours, preview_merge(ours, theirs.path, apart=["Latin"]))
    assert (ours.queries.named("mine"), links(ours, "mine")) == before
    assert ours.queries.named("mine (2)").texts[0] == ours.queries.named("Latin (2)").id
    assert not merge(ours, theirs).arrivals


@pytest.mark.parametrize(("place", "count"), [(0, 1), (5, 2)])
def test_collations_named_alike_are_one_only_if_of_one_passage(pair, place, count):
    for project, at in zip(pair, (0, place), strict=True):
        own = [segments(project, name)[at].id for name in ("Latin", "English")]
        texts = project.queries.named("alignment").texts
        collate(project, texts, name="Table", within=[(key, key) for key in own])
    ours, theirs = pair
    confirm(theirs, "Table", 0, "ben")
    before = [column.sides for column in links(ours, "Table")]
    merge(ours, theirs)
    assert [column.sides for column in links(ours, "Table")] == before
    assert len(ours.queries.results()) == 3 + count
    (pin,) = (link for link in everything(ours) if link.decided)
    assert pin.sides == links(theirs, "Table")[0].sides


def test_a_project_that_was_moved_can_still_be_copied(pair, new, tmp_path):
    ours, _ = pair
    try:
        ours.path.rename(tmp_path / "moved.hexapla")
    except PermissionError:
        pytest.skip("Windows does not let an open file be moved")
    (tmp_path / "copy.hexapla").touch()
    save_copy(ours, tmp_path / "copy.hexapla")
    assert state(new("copy")) == state(ours)


def test_a_file_that_is_no_project_is_refused(pair, tmp_path):
    (letter := tmp_path / "letter.hexapla").write_text("Dear Anna, " * 200)
    with pytest.raises(HexaplaError, match=r"letter\.hexapla is not a Hexapla project"):
        preview_merge(pair[0], letter)


def test_a_copy_holds_no_trace_of_a_text_left_out(pair, new, tmp_path):
    ours, _ = pair
    save_copy(ours, path := tmp_path / "part.hexapla", {ours.queries.named("Latin").id})
    assert b"gamma3" in path.read_bytes()
    assert b"three3" not in path.read_bytes()
    assert not new("part").queries.results()


def work(project, author, chance):
    for step in range(10):
        name = chance.choice(["alignment", "words", "retrieval"])
        index = chance.randrange(len(links(project, name)))
        text = segments(project, chance.choice(["Latin", "English"]))
        segment = chance.choice(text[1:])
        match chance.randrange(12):
            case 0 | 1 | 2:
                confirm(project, name, index, author)
            case 3 if name != "alignment":
                change(project, name, index, status=Status.REJECTED, author=author)
            case 4 | 5:
                change(project, name, index, note=f"{author}{step}")
            case 6 | 7:
                join_rows(project, chance.randrange(len(links(project))), author)
            case 8:
                gap = chance.choice([f" {author} ", "\n\n"])
                text_edits.edit_segment(project, segment.id, segment.content.replace(" ", gap, 1))
            case 9:
                text_edits.join_with_previous(project, segment.id)
            case 10:
                text_edits.insert_segment(project, segment.id, f"Added by {author} at {step}.")
            case 11:
                text_edits.delete_segment(project, segment.id)


@pytest.mark.parametrize("seed", range(24))
def test_any_merge_is_sound_idempotent_and_undone_at_once(pair, seed):
    ours, theirs = pair
    chance, take = random.Random(seed), bool(seed % 2)
    work(ours, "anna", chance)
    work(theirs, "ben", chance)
    before, own = state(ours), everything(ours)
    plan = merge(ours, theirs, take)
    after, united = state(ours), everything(ours)
    assert_sound(ours)
    notes = " ".join(link.note for link in united).split()
    assert all(note in notes for link in own + everything(theirs) for note in link.note.split())
    # Whoever wins the conflicts finds every decision again, but for those on sentences that the other has corrected.
    standing = {segment.content for name in ("Latin", "English") for segment in segments(ours, name)}
    decisions = Counter((said(ours, link), link.status is Status.REJECTED) for link in united if link.decided)
    for link in (link for link in (everything(theirs) if take else own) if link.decided):
        if not take or standing.issuperset(s.content for s in theirs.queries.segments_by_id(link.segments).values()):
            assert decisions[said(theirs if take else ours, link), link.status is Status.REJECTED]
    if not (take or any(conflict.is_wording for conflict in plan.conflicts)):
        disputed = {key for conflict in plan.conflicts for key in conflict.keys}
        for link in (link for link in everything(theirs) if link.decided and link.id not in disputed):
            assert decisions[said(theirs, link), link.status is Status.REJECTED]
    assert not merge(ours, theirs, take).arrivals
    assert state(ours) == after
    if after != before:
        ours.undo()
        assert state(ours) == before


def test_a_decision_in_one_translation_of_a_volume_leaves_the_other_alone(aligned, new, tmp_path):
    ours = aligned("a|p a|x' b|q b|y' c|r c|z'")
    save_copy(ours.project, tmp_path / "theirs.hexapla")
    theirs = new("theirs")
    rows = links(theirs, "Rows")
    with theirs.edit("Merge rows") as editor:
        editor.delete_links([rows[3].id])
        editor.update_links([replace(merged([rows[1], rows[3]]), author="ben")])
    ours.change(0, status=Status.CONFIRMED, author="anna")
    assert not merge(ours.project, theirs).conflicts
    assert ours.shape() == "a|p ab|xy' b|q c|r c|z'"


def test_a_text_that_arrives_brings_its_former_wordings(pair, new):
    ours, theirs = pair
    text_edits.edit_segment(ours, segments(ours)[2].id, "Alpha2 mended et gamma2 delta2.")
    merge(third := new("third"), ours)
    assert not preview_merge(third, theirs.path).conflicts
