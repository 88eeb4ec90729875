import textwrap

import pypdfium2
import pytest
from invented import translation
from PySide6.QtCore import QPointF
from PySide6.QtGui import QFont, QFontDatabase, QPainter, QPdfWriter

from workbench import resources
from workbench.formats.reading import ReadOptions, Segmentation, read_document
from workbench.model.errors import HexaplaError
from workbench.model.records import Role

# “^” comes before a note mark, and “>” before a line of a footnote.
BOOK = [
    [
        "THE WAR.   11",
        "",
        "   It behoves all men to strive, lest they pass their",
        "lives in silence,^1 like the beasts of the ﬁeld, which na-",
        "",
        ">^1 In silence. That is, in such a way that no one",
        ">speaks of them, as the old commenta-",
    ],
    [
        "12   SALLUST.",
        "",
        "ture has formed grovelling.^2 All our power is situate in",
        "the mind and in the body, and we use both.",
        "",
        ">tors agree.",
        ">^2 Bent to the ground.",
    ],
    [
        "THE WAR.   13",
        "",
        "   Of the mind we rather employ the government, and",
        "of the body the service, as the gods have ordained.",
    ],
    [
        "14   SALLUST.",
        "",
        "   The glory of wealth is fleeting and perishable, but",
        "that of the mind is illustrious and immortal.",
    ],
]


def read(path, **options):
    return read_document(path, ReadOptions(language="en", **options)).document


def as_text(path, pages):
    path.write_text("\f".join("\r\n".join(page).replace("^", "").replace(">", "") for page in pages), "utf-8")
    return path


@pytest.fixture
def as_pdf(qapp, tmp_path):
    font = QFontDatabase.addApplicationFont(f"{resources.__path__[0]}/fonts/NotoSerif-Regular.ttf")

    def draw(painter, x, y, words, size):
        painter.setFont(QFont(QFontDatabase.applicationFontFamilies(font)[0], size))
        painter.drawText(QPointF(x, y), words.lstrip() if x == 0 else words)
        return x + painter.fontMetrics().horizontalAdvance(words)

    def make(pages, turn=0):
        writer = QPdfWriter(str(tmp_path / "book.pdf"))
        writer.setResolution(720)
        painter = QPainter(writer)
        painter.translate(3000, 4000)
        painter.rotate(turn)
        for number, page in enumerate(pages):
            if number:
                writer.newPage()
            for row, line in enumerate(page):
                x, y, size = -2200 + 200 * line.startswith(" "), 150 * row - 1000, 9 if line.startswith(">") else 11
                first, *rest = line.lstrip("> ").split("^")
                x = draw(painter, x, y, first, size)
                for piece in rest:
                    x = draw(painter, draw(painter, x, y - 40, piece[0], 6), y, piece[1:], size)
        painter.end()
        return tmp_path / "book.pdf"

    return make


@pytest.mark.parametrize("form", ["pdf", "sideways", "text"])
def test_pages_become_running_text_with_its_notes(form, as_pdf, tmp_path):
    path = as_text(tmp_path / "book.txt", BOOK) if form == "text" else as_pdf(BOOK, 90 * (form == "sideways"))
    document = read(path)
    first, silence, bent, *rest = document.segments
    assert first.content == (
        "It behoves all men to strive, lest they pass their lives in silence, "
        "like the beasts of the field, which nature has formed grovelling."
    )
    assert silence.content.endswith("speaks of them, as the old commentators agree.")
    assert (bent.content, bent.role, bent.anchor) == ("Bent to the ground.", Role.NOTE, first.id)
    assert first.content[: silence.anchor_offset].endswith("in silence,")
    assert [(one.citation, one.starts_paragraph) for one in rest] == [
        ("p. 12", False),
        ("p. 13", True),
        ("p. 14", True),
    ]
    assert [one.attributes["n"] for one in document.annotations if one.kind == "page"] == ["11", "12", "13", "14"]
    assert sum(one.kind == "fw" for one in document.annotations) == 4


def test_a_numbered_section_is_not_taken_for_the_next_note(tmp_path):
    pages = [["It behoves all men to strive.1", "", "1 As Cato says."], ["So it is.", "", "2. Kings ruled at first."]]
    roles = [one.role for one in read(as_text(tmp_path / "book.txt", pages)).segments]
    assert roles == [Role.MAIN, Role.NOTE, Role.MAIN, Role.MAIN]


def test_note_numbers_that_ocr_misread_are_restored(tmp_path):
    page = [
        "He was born in October,! in a year? that is",
        "known to Vossius® alone.",
        "",
        "! Euseb.",
        "2 Clinton.",
        "® Vit.",
    ]
    sentence, *notes, _ = read(as_text(tmp_path / "book.txt", [page, ["So it is."]])).segments
    assert sentence.content == "He was born in October, in a year that is known to Vossius alone."
    assert [(sentence.content[: note.anchor_offset].split()[-1], note.content) for note in notes] == [
        ("October,", "Euseb."),
        ("year", "Clinton."),
        ("Vossius", "Vit."),
    ]


def test_numbered_verses_under_a_quotation_are_not_notes(tmp_path):
    page = ["He said, ‘It is well,’ and alas! went home.", "", "1 In the beginning was light.", "2 And it was good."]
    segments = read(as_text(tmp_path / "book.txt", [page, ["So it is."]])).segments
    assert (segments[0].content, {one.role for one in segments}) == (page[0], {Role.MAIN})


def test_small_type_without_a_mark_stays_in_the_text(as_pdf):
    pages = [[*page, ">Sing, goddess, the wrath of Achilles."] for page in BOOK[2:]]
    assert {one.role for one in read(as_pdf(pages)).segments} == {Role.MAIN}


def test_a_pdf_that_cannot_be_read_says_why(as_pdf, tmp_path):
    whole = as_pdf(BOOK).read_bytes()
    pictures = pypdfium2.PdfDocument.new()
    pictures.new_page(400, 600)
    pictures.save(tmp_path / "pictures.pdf")
    (tmp_path / "cut.pdf").write_bytes(whole[:400])
    lock = b"/Encrypt << /Filter /Standard /V 1 /R 2 /P -1 /O (%s) /U (%s) >> /Root" % (b"o" * 32, b"u" * 32)
    (tmp_path / "locked.pdf").write_bytes(lock.join(whole.rsplit(b"/Root", 1)))
    for name, cause in (("pictures", "no text layer"), ("cut", "damaged"), ("locked", "encrypted")):
        with pytest.raises(HexaplaError, match=f"{name}.pdf is .*{cause}"):
            read(tmp_path / f"{name}.pdf")


@pytest.mark.parametrize("at_the_foot", [True, False])
def test_bare_numbers_divide_pages(tmp_path, at_the_foot):
    sentences = [one.content for one in translation(150)[1]]
    lines = textwrap.wrap(" ".join(sentences), 60)
    pages = [lines[at : at + 25] for at in range(0, len(lines), 25)]
    numbered = [[*page, "", f"- {n} -"] if at_the_foot else [str(n), "", *page] for n, page in enumerate(pages, 7)]
    (tmp_path / "book.txt").write_text("\n\n".join(map("\n".join, numbered)))
    segments = read(tmp_path / "book.txt").segments
    assert " ".join(one.content for one in segments) == " ".join(sentences)
    assert segments[0].citation == "p. 7"


def test_numbered_sections_are_not_pages(tmp_path):
    sections = [" ".join(one.content for one in translation(20, seed=seed)[1]) for seed in range(5)]
    (tmp_path / "book.txt").write_text("".join(f"{n}\n\n{textwrap.fill(one)}\n\n" for n, one in enumerate(sections, 1)))
    assert not any(one.citation.startswith("p.") for one in read(tmp_path / "book.txt").segments)


def test_only_what_is_plainly_a_note_mark_leaves_the_words(tmp_path):
    pages = [["He was a noble.12 See vol.2 and MS12, of 3.14 feet."], ["Then he died."]]
    document = read(as_text(tmp_path / "book.txt", pages))
    assert (
        " ".join(one.content for one in document.segments[:-1]) == "He was a noble. See vol.2 and MS12, of 3.14 feet."
    )
    assert [one.attributes for one in document.annotations if one.kind == "noteMark"] == [{"reading": "12"}]


def test_lines_are_left_unchanged_on_request(tmp_path):
    assert read(as_text(tmp_path / "book.txt", BOOK), segmentation=Segmentation.LINES).segments[0].content == BOOK[0][0]


def test_a_dotted_capital_i_is_no_page_number(tmp_path):
    pages = [["İ", "bir iki üç dört beş", "altı yedi"], ["sekiz dokuz on", "on bir on iki"]]
    assert read(as_text(tmp_path / "book.txt", pages)).segments[0].content.startswith("İ")
