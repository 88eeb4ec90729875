import pytest

from workbench.formats.bible.checking import check_verses


@pytest.mark.parametrize(
    ("book", "lengths", "missing"),
    [
        ("Titus", {1: 14, 2: 15, 3: 14}, "Titus.1.15-16, Titus.3.15"),
        ("Titus", {1: 16, 2: 3}, ""),  # an excerpt
        ("Jonah", {1: 16, 2: 11, 3: 10, 4: 11}, ""),  # numbered as in Hebrew
        ("Rom", {14: 26, 15: 33, 16: 24}, ""),  # the doxology stands in chapter 14
        ("3John", {1: 14}, ""),
    ],
)
def test_verses_missing_at_the_end_of_a_chapter(book, lengths, missing):
    citations = [f"{book}.{chapter}.{verse + 1}" for chapter, last in lengths.items() for verse in range(last)]
    assert check_verses(citations, []) == ([f"Missing verses: {missing}."] if missing else [])
