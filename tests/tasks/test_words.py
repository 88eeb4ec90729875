from dataclasses import replace
from itertools import permutations

import pytest
from invented import Polyglot, scripture

from workbench.engines.model_files import Model
from workbench.model.errors import HexaplaError
from workbench.model.records import Document, Segment, Text
from workbench.model.rows import merged
from workbench.project.file import Project
from workbench.tasks.aligning import align
from workbench.tasks.exporting import export
from workbench.tasks.library import delete
from workbench.tasks.tagging import tag_again
from workbench.tasks.words import link_words


@pytest.fixture
def project(tmp_path):
    with Project(tmp_path / "work.hexapla", create=True) as opened:
        yield opened


def aligned(project, name, verses, seed=0, step=1):
    """An alignment of untagged texts, and the true pairs of each row."""
    bibles = scripture(verses, seed)
    with project.edit("Import") as editor:
        for bible in bibles:
            editor.add_document(Document(replace(bible.text, name=name + bible.text.name, metadata={}), bible.segments))
    tags = [
        [
            {verse.content[: a.start].count(" "): a.attributes for a in bible.annotations if a.segment == verse.id}
            for verse in bible.segments[:6]
        ]
        for bible in bibles
    ]
    truth = [
        {f"{i}-{j}" for i in ours for j in theirs if ours[i] == theirs[j]} for ours, theirs in zip(*tags, strict=True)
    ]
    return align(project, *(bible.text.id for bible in bibles[::step]), method="rows"), truth


def right_pairs(project, result, truth):
    path = project.path.with_suffix(".pharaoh")
    export(project, result, path)
    return sum(len(set(line.split()) & true) for line, true in zip(path.read_text().splitlines(), truth, strict=True))


def test_an_encoder_carries_a_short_text(project, tmp_path, monkeypatch):
    alignment, truth = aligned(project, "Short ", 6)
    alone = link_words(project, alignment.id)
    monkeypatch.setattr("workbench.tasks.words.encoder_for", lambda model: Polyglot())
    helped = link_words(project, alignment.id, model=Model("polyglot", tmp_path))
    words = sum(len(verse.content.split()) for verse in project.queries.segments(alignment.texts[0]))
    assert right_pairs(project, alone, truth) < 0.9 * words < right_pairs(project, helped, truth)


def test_other_alignments_of_the_two_languages_teach_it_whichever_way_round(project):
    alignment, truth = aligned(project, "Short ", 6)
    before = right_pairs(project, link_words(project, alignment.id), truth)
    aligned(project, "Long ", 600, seed=1, step=-1)
    taught = link_words(project, alignment.id)
    assert right_pairs(project, taught, truth) > before + 10
    own = {segment.id for text in alignment.texts for segment in project.queries.segments(text)}
    assert all(own.issuperset(link.segments) for link in project.queries.links(taught.id))


def test_a_note_on_a_row_outlives_the_row(project):
    alignment, _ = aligned(project, "", 20)
    result = link_words(project, alignment.id)
    rows = project.queries.links(alignment.id)[:2]
    with project.edit("Note and merge") as editor:
        editor.update_links([replace(editor.links(result.id)[1], note="Compare 2.1"), merged(rows)])
        editor.delete_links([rows[1].id])
    tag_again(project, result.id)
    first = project.queries.links(result.id)[0]
    assert (len(first.sides[0]), first.note) == (2, "Compare 2.1")


def test_it_runs_again_after_its_alignment_is_gone(project):
    alignment, _ = aligned(project, "", 60)
    result = link_words(project, alignment.id)
    before = [link.sides for link in project.queries.links(result.id)]
    delete(project, alignment)
    tag_again(project, result.id)
    assert [link.sides for link in project.queries.links(result.id)] == before


def test_punctuation_set_apart_is_counted_but_not_linked(project, tiny_model):
    lines = {"la": "{} , {} , {} .", "en": "{} {} and {} ."}
    trios = list(permutations(["Caesar", "Pompeius", "Crassus", "Lepidus"], 3))
    texts = [Text(language, language, metadata={"tokenized": True}) for language in lines]
    with project.edit("Import") as editor:
        for text in texts:
            editor.add_document(Document(text, [Segment(lines[text.language].format(*trio)) for trio in trios]))
    result = link_words(project, align(project, *(text.id for text in texts), method="rows").id, model=tiny_model)
    export(project, result, path := project.path.with_suffix(".pharaoh"))
    assert set(path.read_text().split()) - {"2-2", "4-2"} == {"0-0", "2-1", "4-3"}  # “and” may join either name


def test_only_an_alignment_is_taken(project):
    alignment, _ = aligned(project, "", 2)
    with pytest.raises(HexaplaError, match="not an alignment"):
        link_words(project, alignment.texts[0])
