import random
from dataclasses import replace

import pytest
from invented import translation

from workbench.model.errors import HexaplaError
from workbench.model.progress import Progress
from workbench.model.records import Document, Level, ResultKind, Segment, Status, Text
from workbench.project.file import Project
from workbench.tasks.aligning import realign
from workbench.tasks.collating import collate_passages
from workbench.tasks.evaluating import evaluate
from workbench.tasks.finding import find, find_again, find_typed, open_corpus
from workbench.tasks.passages import open_as_alignment
from workbench.tasks.reviewing import set_status
from workbench.tasks.text_edits import edit_segment

CODEX = translation(1500)[1]
VITA = range(700, 760)


def copied(content, chance):
    """As another scribe spells it and a machine reads it, with no word division."""
    letters = content.lower().replace("u", "v").replace(" ", "")
    return "".join(chance.choice("aeionst") if chance.random() < 0.08 else letter for letter in letters)


@pytest.fixture
def project(tmp_path):
    with Project(tmp_path / "work.hexapla", create=True) as opened:
        yield opened


def add(project, name, contents):
    document = Document(Text(name, "en"), [Segment(content) for content in contents])
    with project.edit("Import") as editor:
        editor.add_document(document)
    return document


def setting(project, order=VITA):
    chance = random.Random(0)
    codex = add(project, "Codex", [segment.content for segment in CODEX])
    return add(project, "Vita", [copied(CODEX[number].content, chance) for number in order]), codex


def of_level(project, result, level):
    return [link for link in project.queries.links(result.id) if link.level is level]


def main_segment(link, side=1):
    return max(link.sides[side], key=lambda span: span.end - span.start).segment


@pytest.mark.parametrize("shuffled", [False, True])
def test_each_query_is_found_in_or_out_of_order(project, shuffled):
    order = random.Random(1).sample(VITA, len(VITA)) if shuffled else VITA
    vita, codex = setting(project, order)
    result = find(project, vita.text.id, [codex.text.id])
    best = [main_segment(link) for link in of_level(project, result, Level.SEGMENT) if link.rank == 1]
    assert best == [codex.segments[number].id for number in order]


def test_hits_chain_into_one_passage(project):
    vita, codex = setting(project)
    (passage,) = of_level(project, find(project, vita.text.id, [codex.text.id]), Level.PASSAGE)
    assert [span.segment for span in passage.sides[1]] == [codex.segments[number].id for number in VITA]
    assert passage.score > 0.95


def test_an_absent_text_gives_no_passage(project):
    _, codex = setting(project)
    other = add(project, "Other", [segment.content for segment in translation(200, seed=7)[1]])
    result = find(project, other.text.id, [codex.text.id])
    assert of_level(project, result, Level.PASSAGE) == []
    assert result.notice.startswith("No")


def test_every_copy_gets_its_passage(project):
    vita, codex = setting(project)
    twice = add(project, "Twice", [CODEX[n].content for n in (*VITA, *range(300), *VITA)])
    result = find(project, vita.text.id, [codex.text.id, twice.text.id])
    passages = of_level(project, result, Level.PASSAGE)
    assert sorted(bool(link.sides[2]) for link in passages) == [False, True, True]
    assert [link.rank for link in of_level(project, result, Level.SEGMENT)[:6]] == [1, 2, 3, 4, 5, 6]


def test_a_selection_does_not_find_itself(project):
    text = add(project, "Twice", [CODEX[n].content for n in (*VITA, *range(300), *VITA)])
    result = find(project, text.text.id, [text.text.id], segments=[text.segments[0].id])
    assert main_segment(of_level(project, result, Level.SEGMENT)[0]) == text.segments[-len(VITA)].id


def test_verdicts_survive_another_run(project):
    vita, codex = setting(project)
    result = find(project, vita.text.id, [codex.text.id])
    right, wrong = of_level(project, result, Level.SEGMENT)[:2]
    with project.edit("Judge") as editor:
        editor.update_links([replace(right, status=Status.REJECTED), replace(wrong, status=Status.CONFIRMED)])
    find_again(project, result.id)
    first, *others, last = (h for h in of_level(project, result, Level.SEGMENT) if h.sides[0] == right.sides[0])
    assert [(first.id, first.status), (last.id, last.status)] == [(wrong.id, "confirmed"), (right.id, "rejected")]
    assert not {main_segment(right), main_segment(wrong)} & set(map(main_segment, others))


def test_no_hit_points_into_a_segment_edited_meanwhile(project):
    vita, codex = setting(project)
    edited = codex.segments[VITA[5]].id

    def edit_meanwhile(stage, _):
        if stage.startswith("Indexing"):
            edit_segment(project, edited, "Short.")

    result = find(project, vita.text.id, [codex.text.id], progress=Progress(edit_meanwhile))
    assert not any(edited in link.segments for link in of_level(project, result, Level.SEGMENT))
    assert len(of_level(project, result, Level.PASSAGE)) == 1


def test_typed_words_are_found_live_and_can_be_kept(project):
    _, codex = setting(project)
    wanted = max(codex.segments, key=lambda segment: len(segment.content))
    words = " ".join(wanted.content.split()[3:9])
    (span,) = open_corpus(project, [codex.text.id]).search(words.upper())[0].sides[1]
    assert wanted.content[span.start : span.end] == words
    result = find_typed(project, words, [codex.text.id])
    assert main_segment(of_level(project, result, Level.SEGMENT)[0]) == wanted.id
    project.undo()
    assert len(project.queries.texts()) == 2


@pytest.mark.parametrize("typed", ["", "…", "a", "ab", "𐌰𐌱𐌲 " * 900])
def test_odd_queries_find_nothing_convincing(project, typed):
    links = open_corpus(project, [setting(project)[1].text.id]).search(typed)
    assert all(link.confidence < 0.5 for link in links)


def test_too_many_hits_are_refused(project):
    vita, codex = setting(project)
    with pytest.raises(HexaplaError, match="between 1 and"):
        find(project, vita.text.id, [codex.text.id], top=10_000)


def test_running_again_does_not_flatter_the_scores(project):
    vita, codex = setting(project)
    result = find(project, vita.text.id, [codex.text.id])
    set_status(project, [next(h.id for h in of_level(project, result, Level.SEGMENT) if h.rank == 2)], Status.CONFIRMED)
    before = [score.value for score in evaluate(project, result.id)]
    result = find_again(project, result.id)
    assert [score.value for score in evaluate(project, result.id)] == before
    assert before[:2] == [0, 0.5]
    with project.edit("As if by a model") as editor:
        editor.put_result(replace(result, model="some/model"))
    with pytest.raises(HexaplaError, match="under a new name"):
        evaluate(project, result.id)


def test_rejecting_a_hit_spares_another_in_the_same_segment(project):
    words = max((segment.content for segment in CODEX[:50]), key=len)
    lines = [segment.content for segment in CODEX[100:400]]
    codex = add(project, "Codex", [f"{words} {' '.join(lines[:5])} {words}", *lines[5:]])
    result = find(project, add(project, "Words", [words]).text.id, [codex.text.id])
    one, other, *_ = of_level(project, result, Level.SEGMENT)
    set_status(project, [one.id], Status.REJECTED)
    find_again(project, result.id)
    hits = of_level(project, result, Level.SEGMENT)
    assert hits[0].sides == other.sides
    assert [hit.status for hit in hits if hit.sides == one.sides] == [Status.REJECTED]


def test_equally_sure_hits_in_several_texts_go_by_similarity(project):
    vita = add(project, "Vita", [CODEX[n].content for n in VITA])
    twice = add(project, "Twice", [CODEX[n].content for n in (*VITA, *range(300), *VITA)])
    chance = random.Random(0)
    worse = add(project, "Worse", [copied(CODEX[n].content, chance) for n in (*VITA, *range(300))])
    result = find(project, vita.text.id, [worse.text.id, twice.text.id])
    hits = [hit for hit in of_level(project, result, Level.SEGMENT) if hit.sides[0][0].segment == vita.segments[9].id]
    assert hits[0].score == hits[1].score == 1 > hits[2].score


def test_every_copy_opens_with_its_own_hits(project):
    vita, codex = setting(project)
    twice = add(project, "Twice", [CODEX[n].content for n in (*VITA, *range(300), *VITA)])
    result = find(project, vita.text.id, [codex.text.id, twice.text.id])
    for passage in of_level(project, result, Level.PASSAGE):
        rows = project.queries.links(open_as_alignment(project, passage.id).id)
        assert sum(row.status is Status.PROPOSED for row in rows) > 0.9 * len(VITA)
        assert {row.rank for row in rows} == {0}


def test_a_passage_within_one_text_can_be_aligned_again(project):
    text = add(project, "Twice", [CODEX[n].content for n in (*VITA, *range(300), *VITA)])
    ours, theirs = ([segment.id for segment in part] for part in (text.segments[:60], text.segments[-60:]))
    result = find(project, text.text.id, [text.text.id], segments=ours, method="tfidf")
    assert main_segment(of_level(project, result, Level.SEGMENT)[0]) == theirs[0]
    alignment = open_as_alignment(project, of_level(project, result, Level.PASSAGE)[0].id)
    rows = project.queries.links(alignment.id)
    set_status(project, [rows[5].id], Status.CONFIRMED)
    realign(project, alignment.id, around=rows[20].id)
    assert realign(project, alignment.id).method == "auto"
    assert [tuple(row.segments) for row in project.queries.links(alignment.id)] == list(zip(ours, theirs, strict=True))


def test_editing_the_only_query_meanwhile_leaves_no_half_passage(project):
    vita, codex = setting(project, [max(VITA, key=lambda n: len(CODEX[n].content))])

    def edit_meanwhile(stage, _):
        if stage.startswith("Indexing"):
            edit_segment(project, vita.segments[0].id, "Short.")

    result = find(project, vita.text.id, [codex.text.id], progress=Progress(edit_meanwhile))
    assert project.queries.links(result.id) == []
    assert "edited during the search" in result.notice


def test_a_text_that_stands_three_times_is_found_three_times(project):
    vita, _ = setting(project)
    thrice = add(project, "Thrice", [CODEX[n].content for n in (*VITA, *range(300), *VITA, *range(300, 600), *VITA)])
    passages = of_level(project, find(project, vita.text.id, [thrice.text.id]), Level.PASSAGE)
    assert [passage.score > 0.95 for passage in passages] == [True] * 3


def test_a_collated_passage_still_opens_as_an_alignment(project):
    vita, codex = setting(project)
    passage = of_level(project, find(project, vita.text.id, [codex.text.id]), Level.PASSAGE)[0]
    collate_passages(project, [passage.id])
    assert open_as_alignment(project, passage.id).kind is ResultKind.ALIGNMENT
