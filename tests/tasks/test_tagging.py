from dataclasses import replace

import pytest
from invented import Polyglot, scripture

from workbench.engines.model_files import Model
from workbench.model.errors import HexaplaError
from workbench.model.progress import Progress
from workbench.model.records import Level, Status
from workbench.model.words import WORD
from workbench.project.file import Project
from workbench.tasks.tagging import tag, tag_again
from workbench.tasks.text_edits import edit_segment
from workbench.tasks.word_links import toggle_confirmed


@pytest.fixture
def project(tmp_path):
    with Project(tmp_path / "work.hexapla", create=True) as opened:
        yield opened


def prepare(project, verses=500, translated=None):
    original, gold = scripture(verses)
    with project.edit("Import") as editor:
        editor.add_document(original)
        editor.add_document(replace(gold, segments=gold.segments[:translated], annotations=[]))
    return original, gold


def word_links(project, result):
    return [link for link in project.queries.links(result.id) if link.level is Level.WORD]


def precision_and_recall(project, result, original, gold, translated=None):
    numbers = {(a.segment, a.start): a.attributes["strong"] for a in original.annotations}
    contents = {verse.id: verse.content for verse in gold.segments[:translated]}
    wanted = {(a.segment, a.start, a.attributes["strong"]) for a in gold.annotations if a.segment in contents}
    found = {
        (segment, word.start(), numbers[link.sides[0][0][:2]])
        for link in word_links(project, result)
        for segment, start, end in link.sides[1]
        for word in WORD.finditer(contents[segment], start, end)
    }
    return len(found & wanted) / max(len(found), 1), len(found & wanted) / len(wanted)


def test_a_translation_is_tagged_from_the_original_alone(project):
    original, gold = prepare(project)
    result = tag(project, gold.text.id, original.text.id)
    assert min(precision_and_recall(project, result, original, gold)) > 0.93


def test_tagging_is_deterministic(project):
    original, gold = prepare(project, 100)
    one, other = (word_links(project, tag(project, gold.text.id, original.text.id)) for _ in range(2))
    assert [(link.sides, link.confidence) for link in one] == [(link.sides, link.confidence) for link in other] != []


def test_a_reference_carries_a_short_book(project):
    original, gold = prepare(project, translated=8)
    reference = scripture(500)[1]
    with project.edit("Import") as editor:
        editor.add_document(replace(reference, text=replace(reference.text, name="Reference")))
    alone = tag(project, gold.text.id, original.text.id)
    helped = tag(project, gold.text.id, original.text.id, references=[reference.text.id])
    recalls = [precision_and_recall(project, result, original, gold, 8)[1] for result in (alone, helped)]
    assert recalls[0] < 0.9 < recalls[1]


def test_the_model_carries_a_short_book_and_is_asked_for_without_it(project, tmp_path, monkeypatch):
    original, gold = prepare(project, translated=8)
    alone = tag(project, gold.text.id, original.text.id)
    monkeypatch.setattr("workbench.tasks.tagging.encoder_for", lambda model: Polyglot())
    helped = tag(project, gold.text.id, original.text.id, model=Model("polyglot", tmp_path))
    recalls = [precision_and_recall(project, result, original, gold, 8)[1] for result in (alone, helped)]
    assert recalls[0] < 0.9 < recalls[1]
    assert "language model" in alone.notice and (helped.notice, helped.model) == ("", "polyglot")


def test_tagging_again_leaves_decisions_alone(project):
    original, gold = prepare(project, 100)
    result = tag(project, gold.text.id, original.text.id)
    first, second, third = word_links(project, result)[:3]
    decided = [
        replace(first, sides=(first.sides[0], second.sides[1]), status=Status.CONFIRMED, author="Me"),
        replace(third, status=Status.REJECTED, author="Me"),
    ]
    with project.edit("Correct") as editor:
        editor.update_links(decided)
    tag_again(project, result.id)
    links = word_links(project, result)
    assert all(link in links for link in decided)
    others = [link for link in links if link not in decided]
    assert not any(link.sides == third.sides or link.sides[0] == first.sides[0] for link in others)
    assert not any(link.sides[1] == second.sides[1] for link in others)


def test_tagging_again_adds_nothing_to_a_verse_that_was_confirmed_whole(project):
    original, gold = prepare(project, 100)
    result = tag(project, gold.text.id, original.text.id)
    rows = [link for link in project.queries.links(result.id) if link.level is Level.SEGMENT][:2]

    def within(row):
        return [link for link in word_links(project, result) if link.segments[0] in row.segments]

    with project.edit("Lose links") as editor:
        editor.delete_links([within(rows[0])[0].id, *(link.id for link in within(rows[1]))])
    for row in rows:
        toggle_confirmed(project, result.id, *row.sides)
    finished = within(rows[0])
    tag_again(project, result.id)
    assert within(rows[0]) == finished
    assert within(rows[1])  # only its pairing was confirmed


def test_a_rejection_casts_doubt_on_the_same_pair_elsewhere(project):
    original, gold = prepare(project, 100)
    result = tag(project, gold.text.id, original.text.id)
    numbers = {(a.segment, a.start): a.attributes["strong"] for a in original.annotations}
    counts = list(numbers.values())
    rare = next(number for number in counts if counts.count(number) == 4)

    def links():
        return [link for link in word_links(project, result) if numbers[link.sides[0][0][:2]] == rare]

    *rejected, other = links()
    with project.edit("Correct") as editor:
        editor.update_links([replace(link, status=Status.REJECTED, author="Me") for link in rejected])
    tag_again(project, result.id)
    assert other.confidence > 0.9
    assert [link.confidence for link in links() if link.sides == other.sides and link.confidence > 0.8] == []


def test_no_link_points_into_a_verse_edited_meanwhile(project):
    original, gold = prepare(project, 50)

    def edit_meanwhile(stage, _):
        if stage == "Judging the links":
            edit_segment(project, gold.segments[3].id, "Lo.")

    result = tag(project, gold.text.id, original.text.id, progress=Progress(edit_meanwhile))
    assert [link.level for link in project.queries.links_on([gold.segments[3].id], result.id)] == [Level.SEGMENT]


def test_one_verse_is_no_error(project):
    original, gold = prepare(project, 1)
    assert all(link.confidence < 0.95 for link in word_links(project, tag(project, gold.text.id, original.text.id)))


def test_an_untagged_original_is_refused_by_name(project):
    original, gold = prepare(project, 5)
    with pytest.raises(HexaplaError, match="“Version” has no Strong's numbers"):
        tag(project, original.text.id, gold.text.id)
