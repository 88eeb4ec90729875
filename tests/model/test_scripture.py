import pytest

from workbench.model.scripture import BOOKS, Verse, book_of, find_book, normalise_reference, verses_of
from workbench.model.strongs import Strongs, parse_numbers, parse_tag


@pytest.mark.parametrize(
    ("typed", "citation"),
    [
        ("Joh 3:16", "John.3.16"),
        ("JHN 3,16", "John.3.16"),
        ("1. Kor 13,1", "1Cor.13.1"),
        ("II Kings 2:1", "2Kgs.2.1"),
        ("Isa 6:1", "Isa.6.1"),
        ("song of solomon 1:1", "Song.1.1"),
        ("Acts.1.24–25", "Acts.1.24-25"),
        ("Jo 1:1", None),
        ("Thuc. 1.2", None),
    ],
)
def test_references_as_people_type_them(typed, citation):
    assert normalise_reference(typed) == citation


def test_every_book_is_found_by_its_id_and_name():
    assert all(find_book(book.osis) == find_book(book.name) == book.osis for book in BOOKS)


def test_citations():
    assert verses_of("Acts.1.24-25") == [Verse("Acts", 1, 24), Verse("Acts", 1, 25)]
    assert verses_of("1.2.3") == verses_of("John.4") == []
    assert [book_of(one) for one in ("1John.4.4", "John.4", "1.2.3")] == ["1John", "John", ""]


@pytest.mark.parametrize(
    ("raw", "numbers"),
    [
        *((raw, "G3056") for raw in ("G3056", "G03056", "3056", "g3056", "strong:G3056", "G30560")),
        ("G09760", "G976"),
        ("c:l:H5281", "H5281"),
        ("H1254,430", "H1254 H430"),
        ("G3588 G3686", "G3588 G3686"),
        ("G3004 G5719", "G3004"),
        ("G6000", "G6000"),
        ("G0", ""),
    ],
)
def test_dialects_of_strongs_numbers(raw, numbers):
    assert " ".join(map(str, parse_numbers(raw, "G"))) == numbers


def test_suffixes_and_tense_codes_are_kept_apart():
    assert parse_numbers("H1254!a") == parse_numbers("b/1254 a", "H") == [Strongs("H", 1254, "a")]
    assert parse_numbers("G2424G") == [Strongs("G", 2424, "G")]
    assert parse_tag("H1254 (H8804)") == ([Strongs("H", 1254)], [Strongs("H", 8804)])
