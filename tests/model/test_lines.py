import pytest

from workbench.model.lines import citation_at, cited_reach
from workbench.model.records import Annotation, Segment, Span

BREAKS = [(0, "lb", "39"), (5, "lb", "40"), (9, "lb", "1"), (9, "cb", "a"), (9, "page", "24r")]


@pytest.mark.parametrize(
    ("citation", "offset", "found"),
    [("23v b39", 4, "23v b39"), ("23v b39", 5, "23v b40"), ("23v b39", 9, "24r a1"), ("John 3", 5, "John 3")],
)
def test_a_word_is_cited_by_its_own_line(citation, offset, found):
    breaks = [Annotation(0, at, at, kind, {"n": number}) for at, kind, number in BREAKS]
    assert citation_at(Segment("Hoc erat in principio", citation), breaks, offset) == found


@pytest.mark.parametrize(
    ("citation", "marks", "reach"),
    [
        ("1.6", [("line", "7"), ("line", "8"), ("line", "9")], "1.6–1.9"),
        ("3.679", [("line", "680"), ("line", "660")], "3.679–3.660"),
        ("1.860", [("line", "860a")], "1.860–1.860a"),
        ("2.1.4", [("line", "1.5")], "2.1.4–2.1.5"),
        ("1.5", [("line", "212")], "1.5"),
        ("1.5", [("line", "")], "1.5"),
        ("43a", [("citation", "43b")], "43a–43b"),
        ("1.90", [("line", "91"), ("citation", "2.1"), ("line", "2")], "1.90–2.2"),
        ("", [("citation", "43b")], ""),
    ],
)
def test_a_sentence_is_cited_to_its_last_word(citation, marks, reach):
    segment = Segment("Hoc erat in principio", citation)
    points = [Annotation(segment.id, 4 * at, 4 * at, kind, {"n": n}) for at, (kind, n) in enumerate(marks, 1)]
    assert cited_reach([Span(segment.id)], {segment.id: segment}, {segment.id: points}) == reach
    assert cited_reach([Span(segment.id, 0, 4)], {segment.id: segment}, {segment.id: points}) == citation
