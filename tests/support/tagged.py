"""A tiny tagging, with a second translation of the same original."""

from workbench.model.records import Annotation, Document, Level, Link, Result, ResultKind, Segment, Span, Text
from workbench.model.words import WORD
from workbench.project.file import Project

GREEK = ["Ἐν ἀρχῇ ἦν ὁ λόγος.", "καὶ ὁ λόγος σὰρξ ἐγένετο."]
NUMBERS = [[1722, 746, 1510, 3588, 3056], [2532, 3588, 3056, 4561, 1096]]
# For each verse, its wording and what renders each token, with the confidence.
ENGLISH = {
    "One": [
        ("In the beginning was the Word.", [("In", 0.9), ("the beginning", 0.9), ("was", 0.5), None, ("Word", 0.9)]),
        ("And the Word became flesh.", [("And", 0.9), ("the", 0.9), None, ("flesh", 0.9), ("became", 0.6)]),
    ],
    "Two": [
        ("At the beginning was the Logos.", [("At", 0.9), ("beginning", 0.9), ("was", 0.9), None, ("Logos", 0.9)]),
        ("And the Logos turned flesh.", [("And", 0.9), None, ("Logos", 0.9), ("flesh", 0.9), ("turned", 0.9)]),
    ],
}


def span_of(segment, words):
    start = segment.content.index(words)
    return Span(segment.id, start, start + len(words))


def build_tagged(path, *, numbers=True):
    citations = ["John.1.1", "John.1.14"] if numbers else ["", ""]
    greek = Document(Text("Greek", "grc"), list(map(Segment, GREEK, citations)), [])
    tokens = [[Span(verse.id, *word.span()) for word in WORD.finditer(verse.content)] for verse in greek.segments]
    for spans, tags in zip(tokens, NUMBERS if numbers else [], strict=False):
        for span, number in zip(spans, tags, strict=True):
            greek.annotations.append(Annotation(*span, "token", {"strong": f"G{number}", "morph": "robinson:N-NSM"}))
    with Project(path, create=True) as project, project.edit("Build") as editor:
        editor.add_document(greek)
        for name, verses in ENGLISH.items():
            segments = [Segment(content, cited) for (content, _), cited in zip(verses, citations, strict=True)]
            english = Document(Text(f"English {name}", "en", name), segments)
            links = [Link(((Span(a.id),), (Span(b.id),))) for a, b in zip(greek.segments, segments, strict=True)]
            for segment, spans, (_, renderings) in zip(segments, tokens, verses, strict=True):
                for token, found in zip(spans, renderings, strict=True):
                    if found:
                        links.append(Link(((token,), (span_of(segment, found[0]),)), Level.WORD, confidence=found[1]))
            result = Result(name, ResultKind.WORDS, (greek.text.id, english.text.id), "auto")
            editor.add_document(english)
            editor.put_result(result)
            editor.insert_links(result.id, links)
    return path


def word_links(project, name="One"):
    """(token, words, status or label) of every word link."""
    links = [link for link in project.queries.links(project.queries.named(name).id) if link.level == Level.WORD]
    segments = project.queries.segments_by_id(key for link in links for key in link.segments)
    return {
        (
            *(" … ".join(segments[key].content[start:end] for key, start, end in side) for side in link.sides),
            link.label or link.status.value,
        )
        for link in links
    }
