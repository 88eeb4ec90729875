import textwrap

import pytest

from workbench.formats.reading import ReadOptions, Segmentation, read_document
from workbench.model.errors import HexaplaError

PROSE = "The ships came in at dawn, and the men of the town went down to meet them. Nobody spoke of the war at all."


@pytest.fixture
def read(tmp_path):
    def read(content, encoding="utf-8", **options):
        path = tmp_path / "voyage.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return read_document(path, ReadOptions(**options))

    return read


def cited(reading):
    return [(segment.citation, segment.content) for segment in reading.document.segments]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_wrapping_makes_no_difference(read, line_end):
    wrapped = "\n\n".join([textwrap.fill(PROSE, 40)] * 3).replace("\n", line_end)
    assert cited(read(wrapped)) == cited(read("\n".join([PROSE] * 3)))
    assert cited(read(wrapped))[-1] == ("3", "Nobody spoke of the war at all.")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_encodings(read, encoding):
    words = "Корабли пришли на рассвете, и жители города спустились к морю, чтобы встретить их."
    reading = read(words, encoding)
    assert cited(reading) == [("1", words)]
    assert reading.document.text.language == "ru"


def test_lines_are_kept_unchanged(read):
    reading = read(" One. Two \r\n\n  \nsplit-\ra\u2028b\x0cc\n", segmentation=Segmentation.LINES, tokenized=True)
    assert cited(reading) == [("1", " One. Two "), ("2", "split-"), ("3", "a\u2028b\x0cc")]
    assert reading.document.text.metadata == {"tokenized": True}


def test_verse_is_cut_at_sentences_and_cited_by_line(read):
    reading = read(
        "BOOK II\n\nThe wind is up, the sail\nIs full. We leave the land\nBehind us, and the night\nComes on."
    )
    assert cited(reading) == [
        ("2", "BOOK II"),
        ("2.1", "The wind is up, the sail Is full."),
        ("2.2", "We leave the land Behind us, and the night Comes on."),
    ]
    assert [one.attributes["n"] for one in reading.document.annotations] == ["1", "2", "3", "4"]


def test_a_gutenberg_book(read):
    marker = "*** {} OF THE PROJECT GUTENBERG EBOOK ***"
    parts = ["Title: The Voyage", marker.format("START"), "CHAPTER IV.", PROSE, marker.format("END")]
    document = read("\n\n".join(parts)).document
    assert document.text.name == "The Voyage"
    assert [(one.role, one.citation) for one in document.segments] == [
        ("front", ""), ("front", ""), ("heading", "4"), ("main", "4.1"), ("main", "4.1"), ("back", "")
    ]  # fmt: skip


def test_a_guessed_language_is_reported_and_a_given_one_obeyed(read):
    assert read(PROSE).notices == ["The language was taken to be English (en)."]
    given = read(PROSE, language="LAT")
    assert (given.document.text.language, given.notices) == ("la", [])


def test_an_editors_bracket_does_not_make_xml(read):
    assert read("<Quo> usque tandem?").format == "text"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "has no text"),
        (b" \n\n", "has no text"),
        (b"%PDF-1.7", "is a PDF that is damaged"),
        (b"PK\x03\x04", "zip archive"),
        (b'<?xml version="1.0"?><!-- <TEI> --><recipe/>', "root element “recipe”"),
        (bytes(range(256)) * 4, "not text"),
    ],
)
def test_what_cannot_be_read_is_named(read, content, cause):
    with pytest.raises(HexaplaError, match=f"voyage.txt .*{cause}"):
        read(content)


def test_a_missing_file(tmp_path):
    with pytest.raises(HexaplaError, match=r"absent\.txt cannot be read"):
        read_document(tmp_path / "absent.txt", ReadOptions())


def test_one_sentence_to_a_line_is_kept_unless_sentences_are_asked_for(read):
    content = "He came; he saw.\nHe won.\nThey went home.\n"
    assert cited(read(content)) == [("1", "He came; he saw."), ("2", "He won."), ("3", "They went home.")]
    assert cited(read(content, segmentation=Segmentation.SENTENCES))[:2] == [("1", "He came;"), ("1", "he saw.")]


@pytest.mark.parametrize(
    ("words", "encoding", "language"),
    [
        ("Il était une fois, à côté de la forêt, un élève qui aimait sa sœur.", "cp1252", ""),
        ("Così parlò Socrate, perché non può lasciare la città.", "cp1252", ""),
        ("Poëta cælum videt, sed præterea nihil.", "cp1252", ""),
        ("Città più bella.", "cp1252", "it"),
        ("Lodě připluly za svítání a měšťané šli k moři.", "iso8859_2", ""),
        ("Statki przybyły o świcie, a mieszkańcy wyszli na brzeg z pieśnią.", "iso8859_2", ""),
        ("Die Schiffe kamen früh, und die Bürger grüßten sie fröhlich.", "cp850", ""),
        ("Il était une fois, à côté de la forêt, un élève.", "cp850", "fr"),
        ("He said “no” — and paid £5.", "mac_roman", ""),
        ("The word λόγος is not the same as the word μύθος.", "cp1253", ""),
        ("A hajók hajnalban érkeztek, és a város lakói üdvözölték őket.", "cp1250", "hu"),
        ("Příliš žluťoučký kůň úpěl a to se mu nelíbilo, protože o tom nevěděl a do města nešel.", "cp1250", ""),
        ("În zori au venit corăbiile şi oamenii s-au dus la mare.", "cp1250", "ro"),
        ("Корабли пришли на рассвете (the end), и жители города спустились к морю.", "cp1251", ""),
    ],
)
def test_the_language_decides_between_older_encodings(read, words, encoding, language):
    assert cited(read(words, encoding, language=language)) == [("1", words)]


def test_the_segments_of_a_very_long_paragraph_are_numbered(read):
    citations = [citation for citation, _ in cited(read(f"{PROSE}\n\n{f'{PROSE} ' * 20}"))]
    assert citations == ["1", "1", *(f"2 §{number}" for number in range(1, 41))]


def test_unpunctuated_verse_is_cut_at_the_ends_of_lines(read):
    lines = ["И рече имъ идѣте въ градъ конецъ", "И обрѧщете человѣка конецъ", "И по немь идѣта въ домъ его конецъ"]
    segments = read("\n".join(lines * 9), language="cu").document.segments
    assert len(segments) > 9
    assert all(segment.content.endswith("конецъ") for segment in segments)
