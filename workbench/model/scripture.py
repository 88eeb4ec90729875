"""The books of the Bible, and citations of their verses: “John.4.4”, or “Acts.1.24-25” for a bridge."""

import re
from functools import lru_cache
from typing import NamedTuple

LONGEST_BRIDGE = 200  # no chapter has more verses


class Book(NamedTuple):
    osis: str
    usfm: str
    name: str


class Verse(NamedTuple):
    book: str  # its OSIS id
    chapter: int
    verse: int

    def __str__(self) -> str:
        return f"{self.book}.{self.chapter}.{self.verse}"


# OSIS id, USFM code, name, and the English and German spellings that are no beginning of the name alone.
_TABLE = """
Gen:GEN:Genesis:gn 1mo 1mose; Exod:EXO:Exodus:2mo 2mose; Lev:LEV:Leviticus:lv 3mo 3mose;
Num:NUM:Numbers:nm 4mo 4mose; Deut:DEU:Deuteronomy:dt dtn 5mo 5mose; Josh:JOS:Joshua:josua;
Judg:JDG:Judges:ri richter; Ruth:RUT:Ruth:; 1Sam:1SA:1 Samuel:; 2Sam:2SA:2 Samuel:;
1Kgs:1KI:1 Kings:1kön 1könige; 2Kgs:2KI:2 Kings:2kön 2könige; 1Chr:1CH:1 Chronicles:1chronik;
2Chr:2CH:2 Chronicles:2chronik; Ezra:EZR:Ezra:esra; Neh:NEH:Nehemiah:; Esth:EST:Esther:ester; Job:JOB:Job:hiob ijob;
Ps:PSA:Psalms:psalm pss psalmen; Prov:PRO:Proverbs:spr sprüche; Eccl:ECC:Ecclesiastes:qoh koh pred prediger;
Song:SNG:Song of Songs:songofsolomon sol son cant hld hoheslied; Isa:ISA:Isaiah:jes jesaja; Jer:JER:Jeremiah:;
Lam:LAM:Lamentations:klgl klagelieder; Ezek:EZK:Ezekiel:hes hesekiel; Dan:DAN:Daniel:dn; Hos:HOS:Hosea:;
Joel:JOL:Joel:; Amos:AMO:Amos:; Obad:OBA:Obadiah:obd obadja; Jonah:JON:Jonah:; Mic:MIC:Micah:micha; Nah:NAM:Nahum:;
Hab:HAB:Habakkuk:habakuk; Zeph:ZEP:Zephaniah:zefanja; Hag:HAG:Haggai:; Zech:ZEC:Zechariah:sach sacharja;
Mal:MAL:Malachi:maleachi;
Matt:MAT:Matthew:mt matthäus; Mark:MRK:Mark:mk mr markus; Luke:LUK:Luke:lk lukas; John:JHN:John:jn johannes;
Acts:ACT:Acts:apg apostelgeschichte actsoftheapostles; Rom:ROM:Romans:röm römer;
1Cor:1CO:1 Corinthians:1kor 1korinther; 2Cor:2CO:2 Corinthians:2kor 2korinther; Gal:GAL:Galatians:galater;
Eph:EPH:Ephesians:epheser; Phil:PHP:Philippians:phi philipper; Col:COL:Colossians:kol kolosser;
1Thess:1TH:1 Thessalonians:1thessalonicher; 2Thess:2TH:2 Thessalonians:2thessalonicher;
1Tim:1TI:1 Timothy:1timotheus; 2Tim:2TI:2 Timothy:2timotheus; Titus:TIT:Titus:; Phlm:PHM:Philemon:;
Heb:HEB:Hebrews:hebräer; Jas:JAS:James:jak jakobus; 1Pet:1PE:1 Peter:1petr 1petrus; 2Pet:2PE:2 Peter:2petr 2petrus;
1John:1JN:1 John:1johannes; 2John:2JN:2 John:2johannes; 3John:3JN:3 John:3johannes; Jude:JUD:Jude:judas;
Rev:REV:Revelation:offb offenbarung apoc revelationofjohn;
Tob:TOB:Tobit:; Jdt:JDT:Judith:; EsthGr:ESG:Greek Esther:; AddEsth:ESG:Additions to Esther:; Wis:WIS:Wisdom:;
Sir:SIR:Sirach:; Bar:BAR:Baruch:; EpJer:LJE:Letter of Jeremiah:; PrAzar:S3Y:Prayer of Azariah:; Sus:SUS:Susanna:;
Bel:BEL:Bel and the Dragon:; 1Macc:1MA:1 Maccabees:; 2Macc:2MA:2 Maccabees:; 3Macc:3MA:3 Maccabees:;
4Macc:4MA:4 Maccabees:; 1Esd:1ES:1 Esdras:; 2Esd:2ES:2 Esdras:; PrMan:MAN:Prayer of Manasseh:; AddPs:PS2:Psalm 151:;
Odes:ODA:Odes:; PssSol:PSS:Psalms of Solomon:; DanGr:DAG:Greek Daniel:; AddDan:DAG:Additions to Daniel:;
1En:ENO:1 Enoch:; Jub:JUB:Jubilees:; EpLao:LAO:Laodiceans:
"""
_ROWS = [row.strip().split(":") for row in _TABLE.split(";")]

BOOKS = tuple(Book(*row[:3]) for row in _ROWS)  # the 66 in their English order, then the deuterocanon
NEW_TESTAMENT = frozenset(book.osis for book in BOOKS[39:66])

_CITATION = re.compile(r"(\w*[^\W\d]\w*)\.(\d{1,3})\.(\d{1,3})(?:-(\d{1,3}))?")
_REFERENCE = re.compile(r"(.*?[^\W\d_])[\s._]*(\d{1,3})\s*[:.,\s]\s*(\d{1,3})(?:\s*[-–]\s*(\d{1,3}))?")
_ROMAN = re.compile(r"i{1,3}(?=[\s.])")
_OSIS_IDS = frozenset(book.osis for book in BOOKS)


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", _ROMAN.sub(lambda numeral: str(len(numeral[0])), name.strip().lower(), count=1))


_SPELLINGS = {_key(one): row[0] for row in reversed(_ROWS) for one in (*row[:3], *row[3].split())}


@lru_cache(maxsize=1024)
def find_book(name: str) -> str | None:
    """The OSIS id for an id, a USFM code, a name, or a beginning that only one of the 66 books has."""
    if exact := next((book.osis for book in BOOKS if name in (book.osis, book.usfm)), None):
        return exact
    key = _key(name)
    if key in _SPELLINGS or len(key) < 2:
        return _SPELLINGS.get(key)
    begun = [book.osis for book in BOOKS[:66] if _key(book.name).startswith(key)]
    return begun[0] if len(begun) == 1 else None


def cite(book: str, chapter: int, first: int, last: int = 0) -> str:
    return f"{book}.{chapter}.{first}" + (f"-{last}" if first < last < first + LONGEST_BRIDGE else "")


def verses_of(citation: str) -> list[Verse]:
    """Several for a bridge; none if the citation is not that of a verse."""
    found = _CITATION.fullmatch(citation)
    if not found:
        return []
    first = int(found[3])
    return [Verse(found[1], int(found[2]), verse) for verse in range(first, max(first, int(found[4] or 0)) + 1)]


def book_of(citation: str) -> str:
    """Also of a heading, which is cited “John.4” or “John”. Empty if the citation names no book."""
    book = citation.partition(".")[0]
    return book if book in _OSIS_IDS or _CITATION.fullmatch(citation) else ""


def normalise_reference(reference: str) -> str | None:
    """“Joh 3:16” and “JHN 3,16” give “John.3.16”."""
    found = _REFERENCE.fullmatch(reference.strip())
    if found and (book := find_book(found[1])):
        return cite(book, int(found[2]), int(found[3]), int(found[4] or 0))
    return None
