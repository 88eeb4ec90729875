"""A file in each format that can be imported. Each maker takes the path to write and the size."""

import struct
import textwrap
import zipfile
from itertools import accumulate, groupby

from workbench.formats.writing import write
from workbench.model.records import Link, LinkedTexts, Result, ResultKind, Span
from workbench.model.tokens import by_segment

from . import texts


def each(pattern, items):
    """The pattern, filled with each item and its number `n`."""
    return "".join(pattern.format(item, n=n) for n, item in enumerate(items, 1))


def batched(items, length):
    return [items[at : at + length] for at in range(0, len(items), length)]


def paragraphs(size):
    return [" ".join(sentences) for sentences in batched(texts.prose(size), 5)]


def pages(size):
    return batched([line for paragraph in paragraphs(size) for line in textwrap.wrap(paragraph, 70)], 40)


def tokens(size):
    return [sentence.replace(".", " .").split() for sentence in texts.prose(size, texts.GREEK)]


def scripture(size, word, verse, chapter="{0}", book="{0}"):
    """A tagged Bible, from a pattern for each of its levels."""
    gold = texts.bibles(size)[-1]
    tags = by_segment(gold.annotations)

    def words(segment):
        tagged = ((segment.content[tag.start : tag.end], tag.attributes["strong"]) for tag in tags[segment.id])
        return " ".join(word.format(form, strong=strong) for form, strong in tagged) + "."

    def level(segments, depth):
        if depth == 3:
            return words(segments[0])
        runs = (list(run) for _, run in groupby(segments, lambda segment: segment.citation.split(".")[depth]))
        pattern = (book, chapter, verse)[depth]
        return "".join(
            pattern.format(level(run, depth + 1), n=n, at=run[0].citation.split(".")) for n, run in enumerate(runs, 1)
        )

    return level(gold.segments, 0)


def written(content):
    return lambda path, size: path.write_text(content(size), encoding="utf-8")


def zipped(members):
    def make(path, size):
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in members(size).items():
                archive.writestr(name, content)

    return make


def exported(subject):
    return lambda path, size: write(subject(size), path)


def alignment(size):
    both = [
        texts.document(tag, tag, texts.prose(size, words))
        for tag, words in (("grc", texts.GREEK), ("en", texts.ENGLISH))
    ]
    rows = [Link(((Span(a.id),), (Span(b.id),))) for a, b in zip(both[0].segments, both[1].segments, strict=True)]
    return LinkedTexts(Result("Rows", ResultKind.ALIGNMENT, tuple(one.text.id for one in both)), both, rows)


def tei(size):
    body = each('<div n="{n}"><p>{0}<note>See <hi rend="italic">above</hi>.</note></p></div>', paragraphs(size))
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader/><text><body>{body}</body></text></TEI>'


def page_xml(size):
    line = '<TextLine><Baseline points="9,{n}00 900,{n}00"/><TextEquiv><Unicode>{0}</Unicode></TextEquiv></TextLine>'
    page = '<PcGts xmlns="urn:page"><Page><TextRegion type="paragraph">{}</TextRegion></Page></PcGts>'
    return {f"{n}r.xml": page.format(each(line, lines)) for n, lines in enumerate(pages(size), 1)}


def alto(size):
    line = '<TextLine HPOS="9" VPOS="{n}00" WIDTH="900" HEIGHT="80">{0}</TextLine>'
    page = '<alto xmlns="urn:alto"><Layout><Page><TextBlock>{}</TextBlock></Page></Layout></alto>'
    strings = ([each('<String CONTENT="{0}"/>', words.split()) for words in lines] for lines in pages(size))
    return {f"{n}r.xml": page.format(each(line, lines)) for n, lines in enumerate(strings, 1)}


def folia(size):
    sentences = (each('<w><t>{0}</t><pos class="N"/><lemma class="{0}"/></w>', words) for words in tokens(size))
    return f'<FoLiA xmlns="http://ilk.uvt.nl/folia"><text>{each("<p><s>{0}</s></p>", sentences)}</text></FoLiA>'


def proiel(size):
    token = '<token id="{n}" form="{0}" lemma="{0}" part-of-speech="Nb" relation="sub" presentation-after=" "/>'
    sentences = each("<sentence>{0}</sentence>", (each(token, words) for words in tokens(size)))
    return f'<proiel><source language="grc"><div><title>One</title>{sentences}</div></source></proiel>'


def conllu(size):
    return "\n".join(each("{n}\t{0}\t{0}\tNOUN\t_\tCase=Nom\t0\tdep\t_\t_\n", words) for words in tokens(size))


def strongs(size):
    pattern = '<entry strongs="{n}"><greek unicode="{0[0]}"/><strongs_def>{0[1]}</strongs_def></entry>'
    entries = zip(texts.GREEK[: texts.NUMBERED], texts.prose(size), strict=False)
    return f"<strongsdictionary><entries>{each(pattern, entries)}</entries></strongsdictionary>"


def usx(size):
    from usfmtc.reference import allbooks

    word, verse = '<char style="w" strong="{strong}">{0}</char>', '<verse number="{n}" style="v"/>{0}'
    chapter = '<chapter number="{n}" style="c"/><para style="p">{0}</para>'
    books = zip(allbooks, scripture(size, word, verse, chapter, "{0}\n").splitlines(), strict=False)
    return {f"{code}.usx": f'<usx version="3.0"><book code="{code}" style="id"/>{body}</usx>' for code, body in books}


def zefania(size):
    verse, chapter = '<VERS vnumber="{n}">{0}</VERS>', '<CHAPTER cnumber="{n}">{0}</CHAPTER>'
    books = scripture(size, '<gr str="{strong}">{0}</gr>', verse, chapter, '<BIBLEBOOK bnumber="{n}">{0}</BIBLEBOOK>')
    return f"<XMLBIBLE>{books}</XMLBIBLE>"


def sword(size):
    verses = iter(scripture(size, '<w lemma="strong:{strong}">{0}</w>', "{0}\n").encode().splitlines())
    module = {"mods.d/made.conf": "[Made]\nDataPath=./made/\nModDrv=RawText\nSourceType=OSIS\nEncoding=UTF-8\n"}
    for testament, books in texts.canons["kjv"].items():
        entries = [b"", b""]  # the module, the testament, each book and each chapter has a heading
        for *_, chapters in books:
            entries.append(b"")
            for length in chapters:
                entries += [b"", *(next(verses, b"") for _ in range(length))]
        starts = accumulate(map(len, entries), initial=0)
        index = b"".join(struct.pack("<IH", start, len(entry)) for start, entry in zip(starts, entries, strict=False))
        module |= {f"made/{testament}": b"".join(entries), f"made/{testament}.vss": index}
    return module


def docx(size):
    body = each("<w:p><w:r><w:t>{0}</w:t></w:r></w:p>", paragraphs(size))
    return {"word/document.xml": f'<w:document xmlns:w="urn:word"><w:body>{body}</w:body></w:document>'}


def pdf(path, size):
    from PySide6.QtGui import QFont, QFontDatabase, QGuiApplication, QPainter, QPdfWriter

    from workbench import resources

    application = QGuiApplication([])
    QFontDatabase.addApplicationFont(f"{resources.__path__[0]}/fonts/NotoSerif-Regular.ttf")
    writer = QPdfWriter(str(path))
    with QPainter(writer) as painter:
        painter.setFont(QFont("Noto Serif", 11))
        for number, lines in enumerate(pages(size), 1):
            for row, line in enumerate([f"{number} THE HISTORY", "", *lines]):
                painter.drawText(900, 900 + 280 * row, line)
            writer.newPage()
    application.shutdown()


# By the names in READERS: the file's ending, and its maker.
FILES = {
    "hexapla": (".tei.xml", exported(alignment)),
    "tei": (".xml", written(tei)),
    "page": (".zip", zipped(page_xml)),
    "alto": (".zip", zipped(alto)),
    "tmx": (".tmx", exported(alignment)),
    "intertext": (".intertext.xml", exported(alignment)),
    "folia": (".xml", written(folia)),
    "proiel": (".xml", written(proiel)),
    "osis": (".osis.xml", exported(lambda size: texts.bibles(size)[-1])),
    "strongs": (".xml", written(strongs)),
    "usx": (".zip", zipped(usx)),
    "zefania": (".xml", written(zefania)),
    "usfm": (".usfm", exported(lambda size: texts.bibles(size)[-1])),
    "sword": (".zip", zipped(sword)),
    "docx": (".docx", zipped(docx)),
    "pdf": (".pdf", pdf),
    "conllu": (".conllu", written(conllu)),
    "table": (".csv", exported(alignment)),
    "lexicon": (".csv", exported(lambda size: texts.lexicon(size)[0])),
    "verses": (".txt", written(lambda size: scripture(size, "{0}<{strong}>", "{at[0]} {at[1]}:{n} {0}\n"))),
    "text": (".txt", written(lambda size: "\n\n".join(textwrap.fill(one) for one in paragraphs(size)))),
}
