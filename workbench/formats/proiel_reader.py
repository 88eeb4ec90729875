"""PROIEL XML, the format of the PROIEL and TOROT treebanks."""

from workbench.formats.source import Source, Transcript
from workbench.formats.tokens import mark_token, reference
from workbench.formats.xml_parsing import Element, local_name, parse_xml, plain_text
from workbench.model.flow import Break, Flow
from workbench.model.progress import Progress
from workbench.model.records import Role
from workbench.model.segmenting import Segmentation

_ATTRIBUTES = {"lemma": "lemma", "morph": "morphology", "pos": "part-of-speech"}
_ATTRIBUTES |= {"n": "id", "head": "head-id", "rel": "relation"}


def read(source: Source, segmentation: Segmentation, progress: Progress) -> Transcript:
    root, notices = parse_xml(source)
    work = root.find("source")
    if work is None:
        raise source.error("has no PROIEL “source” element, so there is nothing to import.")
    flow, divisions = Flow(), list(root.iter("div"))
    has_citations = root.find(".//token[@citation-part]") is not None
    count = 0
    for number, division in enumerate(divisions):
        progress.step("Reading the words", number / len(divisions))
        flow.divide(Break.FIRM, Role.HEADING)
        flow.cite("")
        flow.write(plain_text(division.find("title")))
        flow.divide(Break.FIRM, Role.MAIN)
        for sentence in division.iterchildren("sentence"):
            count += 1
            if not has_citations:
                flow.cite(str(count))
            _write_sentence(flow, sentence)
            sentence.clear()  # freeing the whole tree at once would stall the window
    header = {local_name(field): plain_text(field) for field in work if local_name(field) != "div"}
    return Transcript(
        flow,
        title=header.get("title", ""),
        language=work.get("language", ""),
        rights=header.get("license", ""),
        metadata=header,
        notices=notices,
        has_own_sentences=True,
    )


def _write_sentence(flow: Flow, sentence: Element) -> None:
    flow.write(sentence.get("presentation-before", ""))
    for token in sentence.iterchildren("token"):
        if form := token.get("form"):
            if citation := token.get("citation-part"):
                flow.cite(reference(citation))
            flow.write(token.get("presentation-before", ""))
            start = flow.length
            flow.write(form)
            mark_token(flow, start, **{ours: token.get(theirs) for ours, theirs in _ATTRIBUTES.items()})
            flow.write(token.get("presentation-after", ""))
    flow.write(sentence.get("presentation-after", ""))
    flow.divide(Break.SENTENCE)
