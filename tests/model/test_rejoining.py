import pytest

from workbench.model.rejoining import Hyphenation, RunningText


def rejoin(raw, context=""):
    return RunningText(raw, Hyphenation(f"{raw} . {context}")).content


@pytest.mark.parametrize(
    ("raw", "context", "expected"),
    [
        ("sacri-\n  fices", "", "sacrifices"),
        ("προσευ¬\nχὴν", "", "προσευχὴν"),
        ("per- sonne", "personne", "personne"),
        ("lui- même", "lui-même", "lui-même"),
        ("sea-\nshore", "the sea and the shore", "sea-shore"),
        ("Anglo-\nSaxon", "", "Anglo-Saxon"),
        ("lands- for", "", "lands- for"),
        ("Ein-\nund Ausgang", "", "Ein- und Ausgang"),
        ("one -\ntwo 3-\n4", "", "one - two 3- 4"),
    ],
)
def test_hyphens(raw, context, expected):
    assert rejoin(raw, context) == expected


def test_a_text_that_types_hyphens_for_dashes_keeps_them():
    dashes = " ".join(f"word{letter}- and" for letter in "abcdefghijklmnop")
    assert rejoin("came in- to stay", f"{dashes} in to into") == "came in- to stay"
