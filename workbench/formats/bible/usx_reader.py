"""USX, which is USFM as XML."""

from workbench.formats.bible import styles
from workbench.formats.bible.builder import Builder
from workbench.formats.bible.files import files_of
from workbench.formats.bible.paratext import Paratext
from workbench.formats.source import Source, Transcript
from workbench.formats.xml_parsing import Element, attributes_of, local_name, parse_xml, plain_text
from workbench.model.progress import Progress
from workbench.model.records import Role
from workbench.model.segmenting import Segmentation


def read(source: Source, segmentation: Segmentation, progress: Progress) -> Transcript:
    builder = Builder(source)
    for file in files_of(source, "usx", progress):
        root, notices = parse_xml(file)
        builder.notices += notices
        _children(root, Paratext(builder))
    return builder.transcript()


def _children(parent: Element, paratext: Paratext) -> None:
    paratext.builder.write(parent.text or "")
    for child in parent:
        _element(child, paratext)
        paratext.builder.write(child.tail or "")


def _element(element: Element, paratext: Paratext) -> None:
    builder, name, style = paratext.builder, local_name(element), element.get("style", "")
    attributes = attributes_of(element)
    if name == "book":
        paratext.book(element.get("code", ""), plain_text(element))
    elif name in ("chapter", "verse"):
        if number := element.get("number"):
            paratext.end_paragraph()
            (builder.begin_verse if name == "verse" else builder.begin_chapter)(number)
            for attribute, letter in (("altnumber", "a"), ("pubnumber", "p")):
                if attribute in attributes:
                    builder.remark(name[0] + letter, attributes[attribute])
    elif styles.REMARK_STYLES.fullmatch(style):
        builder.remark(style, plain_text(element))
    elif name in ("para", "row") and style.isalnum():
        paratext.paragraph(style)
        _children(element, paratext)
        paratext.end_paragraph()
    elif name == "ms":
        paratext.milestone(style, attributes)
    elif name in ("note", "figure") or style in styles.NOTE_STYLES:
        caller = element.get("caller", "+")
        builder.begin_aside(Role.NOTE, style if style in styles.NOTE_STYLES else "f", "" if caller == "+" else caller)
        _children(element, paratext)
        builder.end_aside()
    elif name == "char" and style.isalnum():
        builder.open(style)
        _children(element, paratext)
        if style == "w":
            paratext.end_word(attributes)
        else:
            builder.close(style)
    else:
        builder.write(" " * (name in ("optbreak", "cell")))
        _children(element, paratext)
