"""What can be done with a search's result: reviewing, scoring, opening, exporting and editing its texts."""

import csv
from dataclasses import replace
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from workbench.model.errors import HexaplaError
from workbench.model.passage_rows import passage_rows
from workbench.model.records import Document, Level, Link, Result, ResultKind, Role, Segment, Span, Status, Text
from workbench.project import hit_lists
from workbench.project import queries as project_queries
from workbench.project.file import Project
from workbench.tasks import exporting, library, text_edits
from workbench.tasks.evaluating import evaluate
from workbench.tasks.passages import open_as_alignment
from workbench.tasks.reviewing import set_status

QUERIES = ["arma virumque cano", "troiae qui primus", "ab oris", "italiam fato"]
CODEX = ["=aliud", "arma uirumque", "cano troiae qui primus ab oris", "glossa", "italiam fato", "arma virosque"]


@pytest.fixture
def search(tmp_path):
    queries = [Segment(words, str(n)) for n, words in enumerate(QUERIES, 1)]
    codex = [Segment(words, f"{n}r") for n, words in enumerate(CODEX, 1)]
    codex[3] = replace(codex[3], role=Role.MARGIN)
    texts = [Text("Vita", "la"), Text("Other", "la"), Text("Codex", "la", "C")]

    def hit(query, rank, *spans):
        match = tuple(Span(codex[place].id, start, end) for place, start, end in spans)
        return Link(((Span(queries[query].id),), (), match), confidence=0.9 / rank, rank=rank, score=0.8)

    sides = tuple(Span(one.id) for one in queries), (), tuple(Span(one.id) for one in codex[1:5])
    passage = Link(sides, Level.PASSAGE, confidence=0.9, score=0.75)
    hits = [hit(0, 1, (1, 0, 13), (2, 0, 4)), hit(0, 2, (5, 0, 13)), hit(1, 1, (2, 5, 22)), hit(2, 1, (2, 23, 30))]
    hits += [hit(3, 1, (0, 0, 6)), hit(3, 2, (4, 0, 12))]
    result = Result("Search", ResultKind.RETRIEVAL, tuple(text.id for text in texts))
    with Project(tmp_path / "search.hexapla", create=True) as project:
        with project.edit("Prepare") as editor:
            for text, segments in zip(texts, (queries, [Segment("nihil")], codex), strict=True):
                editor.add_document(Document(text, segments))
            editor.put_result(result)
            editor.insert_links(result.id, [passage, *hits])
        ids = [hit.id for hit in hits]
        yield SimpleNamespace(
            project=project, result=result, passage=passage.id, hits=ids, queries=queries, codex=codex
        )


def table(search, path, **options):
    exporting.export(search.project, search.result, path, **options)
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def test_csv_gives_the_hits_or_the_passages(search, tmp_path):
    set_status(search.project, search.hits[1:2], Status.REJECTED)
    rows = table(search, tmp_path / "hits.csv")
    assert [(row["source_segments"], row["rank"], row["target_segments"]) for row in rows[:3]] == [
        ("1", "1", "2"), ("1", "2", "6"), ("2", "1", "3"),
    ]  # fmt: skip
    assert (rows[0]["matched_text"], rows[0]["target_name"]) == ("arma uirumque cano", "Codex")
    assert (rows[1]["status"], rows[4]["matched_text"]) == ("rejected", "'=aliud")
    (passage,) = table(search, tmp_path / "passages.csv", level=Level.PASSAGE)
    assert (passage["target_citation"], passage["coverage"]) == ("C 2r–5r", "0.7500")


def test_every_pointer_of_the_tei_has_its_target(search, tmp_path):
    set_status(search.project, search.hits[2:3], Status.CONFIRMED)
    exporting.export(search.project, search.result, tmp_path / "out.tei.xml")
    tree = etree.parse(tmp_path / "out.tei.xml")
    pointers = {word[1:] for value in tree.xpath("//@target|//@from|//@to|//@ana") for word in value.split()}
    assert pointers <= set(tree.xpath("//@xml:id"))
    assert tree.xpath("//*[local-name()='link']/@n") == list("121112")
    assert tree.xpath("//@corresp") == ["#t3.3", "#t1.2"]


def test_a_decision_can_be_withdrawn(search):
    set_status(search.project, search.hits[:2], Status.CONFIRMED)
    set_status(search.project, search.hits[1:2], Status.PROPOSED)
    assert [link.decided for link in search.project.queries.links_by_id(search.hits[:2])] == [True, False]
    assert library.summary(search.project.queries, search.result) == "1 passage, 4 hits and 2 weak, 1 accepted"


def test_scores_count_the_queries_with_an_accepted_hit(search):
    with pytest.raises(HexaplaError, match="accepted yet"):
        evaluate(search.project, search.result.id)
    set_status(search.project, [search.passage], Status.CONFIRMED)
    with pytest.raises(HexaplaError, match="Only whole passages"):
        evaluate(search.project, search.result.id)
    set_status(search.project, [search.hits[0], search.hits[5]], Status.CONFIRMED)
    scores = {name: value for name, value, _ in evaluate(search.project, search.result.id)}
    assert scores == {"MRR@1": 0.5, "MRR@3": 0.75, "Recall@3": 1, "Localign": pytest.approx((1 + 3 / 12) / 2)}


def test_an_alignment_can_be_the_gold(search):
    gold = open_as_alignment(search.project, search.passage)
    assert evaluate(search.project, search.result.id, gold.id)[0][:2] == ("MRR@1", 0.75)


def test_a_passage_opens_as_rows_of_whole_segments_and_only_once(search):
    result = open_as_alignment(search.project, search.passage)
    places = {one.id: place for text in (search.queries, search.codex) for place, one in enumerate(text)}
    rows = search.project.queries.links(result.id)
    assert [[[places[span.segment] for span in side] for side in row.sides] for row in rows] == [
        [[0, 1, 2], [1, 2]], [[], [3]], [[3], [4]],
    ]  # fmt: skip
    assert (result.name, rows[1].label, rows[2].status) == ("Vita ‖ Codex 2r–5r", "margin", Status.NEEDS_REVIEW)
    assert open_as_alignment(search.project, search.passage) == result


@given(st.lists(st.lists(st.integers(0, 7), max_size=3, unique=True), min_size=1, max_size=8))
def test_every_segment_stands_in_one_row_whatever_the_hits(matches):
    ours, theirs = [Segment("query") for _ in matches], [Segment("words") for _ in range(8)]
    hits = [
        Link(((Span(query.id),), tuple(Span(theirs[place].id, 0, 1 + place % 5) for place in match)), rank=1)
        for query, match in zip(ours, matches, strict=True)
    ]
    rows = passage_rows(hits, (ours, theirs))
    for side, segments in enumerate((ours, theirs)):
        assert [span for row in rows for span in row.sides[side]] == [Span(one.id) for one in segments]


def test_text_edits_never_treat_hits_as_rows(search):
    project = search.project
    with project.edit("Prepare") as editor:
        hits = editor.links_by_id(search.hits)
        editor.update_links([replace(hit, sides=(hit.sides[0], (), (Span(hit.sides[2][0].segment),))) for hit in hits])
    text_edits.join_with_previous(project, search.queries[1].id)
    text_edits.set_role(project, [search.queries[2].id], Role.HEADING)
    assert [link.id for link in project.queries.links(search.result.id)] == [search.passage, *search.hits]
    text_edits.delete_segment(project, search.codex[5].id)
    assert not project.queries.links_by_id(search.hits[1:2])


def test_the_search_tells_of_an_accepted_hit_that_went_with_its_sentence(search):
    project = search.project
    set_status(project, [search.hits[1], search.hits[5]], Status.CONFIRMED)
    text_edits.delete_segment(project, search.codex[0].id)
    assert project.queries.result(search.result.id).notice == ""
    text_edits.delete_segment(project, search.codex[5].id)
    assert "accepted hit for “arma virumque cano”" in project.queries.result(search.result.id).notice
    text_edits.delete_segment(project, search.queries[3].id)
    assert project.queries.result(search.result.id).notice.endswith("deleted. So did others.")
    project.undo()
    project.undo()
    assert project.queries.result(search.result.id).notice == ""
    assert project.queries.links_by_id(search.hits[1:2])[0].status is Status.CONFIRMED


def test_a_long_result_and_a_long_text_are_read_whole_in_batches(search, monkeypatch):
    queries = search.project.queries
    links = queries.links(search.result.id)
    for module in (hit_lists, project_queries):
        monkeypatch.setattr(module, "IDS_AT_ONCE", 4)
    assert queries.links(search.result.id) == links
    ids, citations = hit_lists.cited_segments(queries, search.result.texts[-1])
    assert list(zip(ids, citations, strict=True)) == [(one.id, one.citation) for one in search.codex]
