from workbench.model.passage_rows import passage_rows
from workbench.model.records import Link, Segment, Span


def shapes(queries, pieces):
    """Each query is matched where it stands in the pieces, which may cut it anywhere."""
    ours, theirs = [Segment(words) for words in queries], [Segment(words) for words in pieces]
    hits = []
    for query in ours:
        start, spans = " ".join(pieces).index(query.content), []
        for piece in theirs:
            first, last = max(start, 0), min(start + len(query.content), len(piece.content))
            spans += [Span(piece.id, first, last)] * (first < last)
            start -= len(piece.content) + 1
        hits.append(Link(((Span(query.id),), tuple(spans)), confidence=0.9, rank=1))
    return [tuple(map(len, row.sides)) for row in passage_rows(hits, (ours, theirs))]


def test_rows_merge_where_a_match_straddles_a_boundary():
    queries = ["the ships came in at dawn", "and the men went down to meet them", "nobody spoke"]
    pieces = ["the ships came in", "at dawn and the men went down to meet them", "nobody spoke"]
    assert shapes(queries, pieces) == [(2, 2), (1, 1)]


def test_a_stray_letter_merges_nothing():
    assert shapes(["the ships came in", "a man went down"], ["the ships came in a", "man went down"]) == [(1, 1)] * 2


def test_texts_with_no_boundary_in_common_still_get_rows_that_can_be_read():
    words = [f"word{number:03}" for number in range(600)]
    queries = [" ".join(words[at : at + 6]) for at in range(0, 600, 6)]
    pieces = [" ".join(words[max(at, 0) : at + 6]) for at in range(-2, 600, 6)]
    assert 1 < max(ours for ours, _ in shapes(queries, pieces)) <= 12
