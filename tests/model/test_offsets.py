from hypothesis import given
from hypothesis import strategies as st

from workbench.model.offsets import Place, Revision

wordings = st.text("abλ𐌰\u0301 .", min_size=1, max_size=24)
words = st.lists(st.text("abλ𐌰", min_size=1, max_size=4), min_size=2, max_size=8, unique=True)


def test_a_word_is_not_found_in_a_new_one_that_starts_alike():
    revision = Revision("the cat", ["the cow cat"])
    assert revision.stretch(4, 7) == [Place(0, 8, 11)]
    assert not revision.alters(4, 7)


def test_what_is_typed_onto_a_word_belongs_to_it():
    revision = Revision("ὁ λόγ ἦν", ["ὁ λόγος ἦν"])
    assert revision.stretch(2, 5) == [Place(0, 2, 7)]
    assert revision.alters(2, 5)


def test_a_page_break_stays_between_its_letters():
    assert Revision("superficiem", ["ſſuperficiem"]).point(5) == Place(0, 6, 6)


def test_a_stretch_across_a_split_lies_in_both_parts():
    assert Revision("one two three", ["one two", "three"]).stretch(4, 13) == [Place(0, 4, 7), Place(1, 0, 5)]


@given(wordings, st.lists(wordings, min_size=1, max_size=3))
def test_offsets_stay_in_order_and_inside_their_parts(old, parts):
    revision = Revision(old, parts)
    points = [revision.point(offset) for offset in range(len(old) + 1)]
    assert points == sorted(points)
    stretches = [place for start in range(len(old)) for place in revision.stretch(start, start + 1)]
    assert stretches == sorted(stretches)
    assert all(0 <= start <= end <= len(parts[part]) for part, start, end in points + stretches)


@given(words, st.data())
def test_rewriting_one_word_and_splitting_leave_the_others_alone(old, data):
    changed, cut = (data.draw(st.integers(low, len(old) - 1)) for low in (0, 1))
    new = [*old[:changed], data.draw(st.text("xyz", min_size=1, max_size=5)), *old[changed + 1 :]]
    parts = [" ".join(new[:cut]), " ".join(new[cut:])]
    revision, start = Revision(" ".join(old), parts), 0
    for before, after in zip(old, new, strict=True):
        (place,) = revision.stretch(start, start + len(before))
        assert parts[place.part][place.start : place.end] == after
        assert revision.alters(start, start + len(before)) == (before != after)
        start += len(before) + 1
