import random
import re
from dataclasses import replace

import pytest

from workbench.model.records import Link, Segment, Span, Status, Text
from workbench.tasks.verses import pair_verses


def chapter(book, number, last):
    """Verses that differ in words and length, and are the same at every call."""
    dice = random.Random(f"{book}{number}")
    words = ["".join(dice.choices("abcdefghiklmnoprstu", k=6)) for _ in range(300)]
    return [
        Segment(" ".join(dice.choices(words, k=dice.randint(8, 30))) + ".", f"{book}.{number}.{verse}")
        for verse in range(1, last + 1)
    ]


def cited(verses, book, number, first=1):
    return [replace(one, citation=f"{book}.{number}.{verse}") for verse, one in enumerate(verses, first)]


def pairs(ours, theirs):
    beads = pair_verses(Text("A", "grc"), ours, Text("B", "en"), theirs)
    assert sorted(i for bead in beads for i in bead.source) == list(range(len(ours)))
    assert sorted(j for bead in beads for j in bead.target) == list(range(len(theirs)))
    return {
        (" ".join(ours[i].citation for i in bead.source), " ".join(theirs[j].citation for j in bead.target))
        for bead in beads
    }


def unlike(ours, theirs):
    return {(left, right) for left, right in pairs(ours, theirs) if left != right}


def twins(ours, theirs):
    places = {one.content: one.citation for one in theirs}
    return {(one.citation, places.get(one.content, "")) for one in ours}


def test_books_may_stand_in_another_order_or_be_missing():
    james, titus = chapter("Jas", 1, 27), chapter("Titus", 1, 16)
    assert unlike(titus + james + chapter("Jude", 1, 1), james + titus) == {("Jude.1.1", "")}


@pytest.mark.parametrize("missing", [0, 10, 26])
def test_a_missing_verse_stays_unpaired(missing):
    verses = chapter("Jas", 1, 27) + chapter("Jas", 2, 26)
    assert unlike(verses[:missing] + verses[missing + 1 :], verses) == {("", f"Jas.1.{missing + 1}")}


@pytest.mark.parametrize("part", [slice(1), slice(3), slice(4, 9), slice(35)])
def test_a_draft_that_breaks_off_is_paired_by_number(part):
    verses = chapter("Jas", 1, 27) + chapter("Jas", 2, 26)
    draft = [replace(verse, content="Other words, far from these.") for verse in verses[part]]
    assert all(not right for _, right in unlike(verses, draft))


def test_a_bridge_takes_all_its_verses():
    verses = chapter("Acts", 1, 26)
    bridge = Segment(f"{verses[23].content} {verses[24].content}", "Acts.1.24-25")
    assert unlike(verses, [*verses[:23], bridge, verses[25]]) == {("Acts.1.24 Acts.1.25", "Acts.1.24-25")}


def test_a_lone_chapter_may_be_numbered_zero():
    verses = chapter("Jude", 1, 25)
    assert pairs(cited(verses, "Jude", 0), verses) == twins(cited(verses, "Jude", 0), verses)


def test_english_and_hebrew_numbers_meet_by_table():
    hebrew = chapter("Mal", 3, 24)
    english = hebrew[:18] + cited(hebrew[18:], "Mal", 4)
    assert pairs(hebrew, english) == twins(hebrew, english)
    assert pairs(english, hebrew) == twins(english, hebrew)


def test_a_psalm_title_may_be_two_verses_or_absent():
    hebrew = chapter("Ps", 51, 21)
    english = cited(hebrew[2:], "Ps", 51)
    assert pairs(hebrew, english) == twins(hebrew, english)
    assert ("Ps.51.1 Ps.51.2", "Ps.51.0") in pairs(hebrew, [Segment("A title", "Ps.51.0"), *english])


def test_verses_divided_otherwise_are_aligned_by_their_words():
    ours = chapter("Gal", 1, 24) + chapter("Gal", 2, 21)
    joined = Segment(f"{ours[9].content} {ours[10].content}")
    theirs = cited([*ours[:9], joined, *ours[11:24]], "Gal", 1) + ours[24:]
    shifted = {(f"Gal.1.{verse + 1}", f"Gal.1.{verse}") for verse in range(11, 24)}
    assert unlike(ours, theirs) == {("Gal.1.10 Gal.1.11", "Gal.1.10"), *shifted}


def test_a_moved_ending_is_followed():
    fourteen, fifteen, sixteen = chapter("Rom", 14, 23), chapter("Rom", 15, 33), chapter("Rom", 16, 27)
    ours = fourteen + fifteen + sixteen
    theirs = cited(fourteen + sixteen[24:], "Rom", 14) + fifteen + sixteen[:24]
    assert pairs(ours, theirs) == twins(ours, theirs)
    assert pairs(ours, [*theirs, Segment("", "Rom.16.25")]) == twins(ours, theirs) | {("", "Rom.16.25")} | {
        ("", "Rom.16.25")
    }


def test_chapters_numbered_otherwise_throughout():
    psalms = [chapter("Ps", number, last) for number, last in enumerate((9, 14, 7, 7, 12, 20, 6, 11), 10)]
    ours = [verse for psalm in psalms for verse in psalm]
    theirs = [verse for number, psalm in enumerate(psalms, 9) for verse in cited(psalm, "Ps", number)]
    assert pairs(ours, theirs) == twins(ours, theirs)


def test_a_text_without_verse_numbers_is_aligned():
    ours = chapter("Gal", 1, 24)
    theirs = [Segment(one.content, str(number)) for number, one in enumerate(ours)]
    assert pairs(ours, theirs) == twins(ours, theirs)


def test_the_hebrew_bible_against_an_english_one(shared_data):
    import gzip

    def verses(name):
        xml = gzip.decompress((shared_data / "bibles" / f"{name}.osis.xml.gz").read_bytes()).decode()
        found = re.findall(r'<verse osisID="([^"]+)">(.*?)</verse>', xml, re.DOTALL)
        return [Segment(re.sub("<.*?>", "", content), citation) for citation, content in found]

    found = pairs(verses("hbo-wlc"), verses("en-bsb-ot"))
    assert {("Gen.32.1", "Gen.31.55"), ("Ps.51.4", "Ps.51.2"), ("Ps.23.2", "Ps.23.2"), ("Ps.23.1", "")} <= found
    assert all(hebrew for hebrew, _ in found)


def test_rows_that_a_person_has_decided_outweigh_the_numbers():
    ours, theirs = chapter("Jude", 1, 6), chapter("Jude", 1, 6)

    def row(left, right, **review):
        return Link((tuple(Span(ours[i].id) for i in left), tuple(Span(theirs[j].id) for j in right)), **review)

    earlier = [row([0], [1], status=Status.CONFIRMED), row([2], [3]), row([4, 5], [], author="Me")]
    beads = pair_verses(Text("A", "grc"), ours, Text("B", "en"), theirs, earlier=earlier)
    assert [bead[:2] for bead in beads if bead.source] == [
        ((0,), (1,)),
        ((1,), ()),
        ((2,), (2,)),
        ((3,), (3,)),
        ((4, 5), ()),
    ]
    assert [bead.target for bead in beads if not bead.source] == [(0,), (4,), (5,)]
