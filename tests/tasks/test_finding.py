import random
from dataclasses import replace

import pytest
from invented import translation

from workbench.model.errors import HexaplaError
from workbench.model.progress import Progress
from workbench.model.records import Document, Level, Segment, Status, Text
from workbench.project.file import Project
from workbench.tasks.finding import find, find_again, find_typed, open_corpus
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
