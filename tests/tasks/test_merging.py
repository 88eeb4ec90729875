import random
from collections import Counter
from contextlib import ExitStack
from dataclasses import replace

import pytest

from workbench.formats.reading import ReadOptions, Segmentation
from workbench.model.errors import HexaplaError
from workbench.model.records import Document, Level, Link, Result, ResultKind, Role, Segment, Span, Status, Text, new_id
from workbench.model.rows import merged
from workbench.model.versions import quoted
from workbench.model.words import WORD
from workbench.project.file import Project
from workbench.tasks import text_edits
from workbench.tasks.collating import collate
from workbench.tasks.copying import save_copy
from workbench.tasks.merging import apply_merge, preview_merge
from workbench.tasks.revising import apply_revision, preview_revision

LATIN = [f"Alpha{n} beta{n} et gamma{n} delta{n}." for n in range(8)]
ENGLISH = [f"One{n} two{n} and three{n} four{n}." for n in range(8)]


def words(segment):
    return [Span(segment.id, *match.span()) for match in WORD.finditer(segment.content)]


def fill(project, latin=LATIN, english=ENGLISH, names=("Latin", "English")):
    """An alignment, a tagging and a search of the same two texts."""
    texts = Text(names[0], "la"), Text(names[1], "en")
    columns = [Segment(line) for line in latin], [Segment(line) for line in english]
    pairs = list(zip(*columns, strict=True))

    def rows():
        return [Link(((Span(a.id),), (Span(b.id),)), confidence=0.9) for a, b in pairs]

    tags = [Link(((x,), (y,)), Level.WORD) for a, b in pairs for x, y in zip(words(a), words(b), strict=False)]
    hits = [
        Link(((Span(a.id, 0, len(a.content)),), (Span(b.id, 0, len(b.content)),)), rank=rank)
        for n, a in enumerate(columns[0])
        for rank, b in enumerate(columns[1][n : n + 2], 1)
    ]
    with project.edit("Fill") as editor:
        for text, column in zip(texts, columns, strict=True):
            editor.add_document(Document(text, column))
        for kind, links in (("alignment", rows()), ("words", rows() + tags), ("retrieval", hits)):
            editor.put_result(result := Result(kind, ResultKind(kind), (texts[0].id, texts[1].id)))
            editor.insert_links(result.id, links)


@pytest.fixture
def new(tmp_path):
    with ExitStack() as stack:
        yield lambda name: stack.enter_context(Project(tmp_path / f"{name}.hexapla", create=True))


@pytest.fixture
def pair(new, tmp_path):
    fill(ours := new("ours"))
    save_copy(ours, tmp_path / "theirs.hexapla")
    return ours, new("theirs")


def links(project, name="alignment"):
    return project.queries.links(project.queries.named(name).id)


def segments(project, name="Latin"):
    return project.queries.segments(project.queries.named(name).id)


def change(project, name, index, **fields):
    with project.edit("Decide") as editor:
        editor.update_links([replace(links(project, name)[index], **fields)])


def confirm(project, name, index, author, **fields):
    change(project, name, index, status=Status.CONFIRMED, author=author, **fields)


def join_rows(project, index, author):
    rows = links(project)[index : index + 2]
    with project.edit("Merge rows") as editor:
        editor.delete_links(row.id for row in rows[1:])
        editor.update_links([replace(merged(rows), author=author)])


def merge(ours, theirs, take=False):
    plan = preview_merge(ours, theirs.path)
    apply_merge(ours, plan, plan.conflicts if take else ())
    return plan


def state(project):
    queries = project.queries
    return [queries.document(t.id) for t in queries.texts()], [(r, queries.links(r.id)) for r in queries.results()]


def said(project, link):
    known = project.queries.segments_by_id(link.segments)
    return tuple(quoted(side, known) for side in link.sides)


def assert_sound(project):
    rows = links(project)
    for side, name in enumerate(("Latin", "English")):
        assert Counter(span.segment for row in rows for span in row.sides[side]) == Counter(
            segment.id for segment in segments(project, name)
        )
    for name in ("words", "retrieval"):
        for link in links(project, name):
            known = project.queries.segments_by_id(link.segments)
            assert all(
                end is None or start < end <= len(known[key].content) for s in link.sides for key, start, end in s
            )
    levels = [link.level for link in links(project, "words")]
    assert levels == sorted(levels)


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
    assert segments(ours)[2].content == conflict.ours
    merge(ours, theirs, take=True)
    assert [s.content for s in segments(ours)] == [s.content for s in segments(theirs)]
    assert_sound(ours)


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


def everything(project):
    return [link for result in project.queries.results() for link in project.queries.links(result.id)]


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
    # Whoever wins the conflicts finds every decision again.
    decisions = Counter((said(ours, link), link.status is Status.REJECTED) for link in united if link.decided)
    for link in (link for link in (everything(theirs) if take else own) if link.decided):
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
    assert collated(ours) == WORD.findall(" ".join(LATIN[:4] + LATIN[5:]))


def test_a_collation_holds_each_word_of_a_reworded_witness_once(pair, tmp_path):
    ours, theirs = pair
    collate(theirs, [text.id for text in theirs.queries.texts()], name="Table")

    text_edits.edit_segment(ours, segments(ours)[1].id, "Alpha1 nova beta1 et delta1.")
    merge(ours, theirs)
    assert collated(ours) == WORD.findall(" ".join(segment.content for segment in segments(ours)))
    lines = ["Prima verba.", LATIN[0] + " addita", *LATIN[1:3], "Nova sententia.", *LATIN[3:6], LATIN[7]]
    revise(ours, tmp_path, lines)
    assert collated(ours) == WORD.findall(" ".join(lines))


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
