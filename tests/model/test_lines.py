import pytest

from workbench.model.lines import citation_at
from workbench.model.records import Annotation, Segment

BREAKS = [(0, "lb", "39"), (5, "lb", "40"), (9, "lb", "1"), (9, "cb", "a"), (9, "page", "24r")]


@pytest.mark.parametrize(
    ("citation", "offset", "found"),
    [("23v b39", 4, "23v b39"), ("23v b39", 5, "23v b40"), ("23v b39", 9, "24r a1"), ("John 3", 5, "John 3")],
)
def test_a_word_is_cited_by_its_own_line(citation, offset, found):
    breaks = [Annotation(0, at, at, kind, {"n": number}) for at, kind, number in BREAKS]
    assert citation_at(Segment("Hoc erat in principio", citation), breaks, offset) == found
