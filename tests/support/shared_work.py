"""A small project with three kinds of result, and what two colleagues do to it."""

from collections import Counter
from dataclasses import replace

from workbench.model.records import Document, Level, Link, Result, ResultKind, Segment, Span, Status, Text
from workbench.model.rows import merged
from workbench.model.versions import quoted
from workbench.model.words import WORD
from workbench.tasks.merging import apply_merge, preview_merge

LATIN = [f"Alpha{n} beta{n} et gamma{n} delta{n}." for n in range(8)]
ENGLISH = [f"One{n} two{n} and three{n} four{n}." for n in range(8)]


def words(segment):
    return [Span(segment.id, *match.span()) for match in WORD.finditer(segment.content)]


def fill(project, latin=LATIN, english=ENGLISH, names=("Latin", "English")):
    """An alignment, a tagging and a search of the same two texts."""
    texts = Text(names[0], "la"), Text(names[1], "en")
    columns = [Segment(line) for line in latin], [Segment(line) for line in english]
    pairs = list(zip(*columns, strict=True))

    def rows():
        return [Link(((Span(a.id),), (Span(b.id),)), confidence=0.9) for a, b in pairs]

    tags = [Link(((x,), (y,)), Level.WORD) for a, b in pairs for x, y in zip(words(a), words(b), strict=False)]
    hits = [
        Link(((Span(a.id, 0, len(a.content)),), (Span(b.id, 0, len(b.content)),)), rank=rank)
        for n, a in enumerate(columns[0])
        for rank, b in enumerate(columns[1][n : n + 2], 1)
    ]
    with project.edit("Fill") as editor:
        for text, column in zip(texts, columns, strict=True):
            editor.add_document(Document(text, column))
        for kind, links in (("alignment", rows()), ("words", rows() + tags), ("retrieval", hits)):
            editor.put_result(result := Result(kind, ResultKind(kind), (texts[0].id, texts[1].id)))
            editor.insert_links(result.id, links)


def links(project, name="alignment"):
    return project.queries.links(project.queries.named(name).id)


def segments(project, name="Latin"):
    return project.queries.segments(project.queries.named(name).id)


def change(project, name, index, **fields):
    with project.edit("Decide") as editor:
        editor.update_links([replace(links(project, name)[index], **fields)])


def confirm(project, name, index, author, **fields):
    change(project, name, index, status=Status.CONFIRMED, author=author, **fields)


def join_rows(project, index, author):
    rows = links(project)[index : index + 2]
    with project.edit("Merge rows") as editor:
        editor.delete_links(row.id for row in rows[1:])
        editor.update_links([replace(merged(rows), author=author)])


def merge(ours, theirs, take=False):
    plan = preview_merge(ours, theirs.path)
    apply_merge(ours, plan, plan.conflicts if take else ())
    return plan


def state(project):
    queries = project.queries
    return [queries.document(t.id) for t in queries.texts()], [(r, queries.links(r.id)) for r in queries.results()]


def said(project, link):
    known = project.queries.segments_by_id(link.segments)
    return tuple(quoted(side, known) for side in link.sides)


def assert_sound(project):
    rows = links(project)
    for side, name in enumerate(("Latin", "English")):
        assert Counter(span.segment for row in rows for span in row.sides[side]) == Counter(
            segment.id for segment in segments(project, name)
        )
    for name in ("words", "retrieval"):
        for link in links(project, name):
            known = project.queries.segments_by_id(link.segments)
            assert all(
                end is None or start < end <= len(known[key].content) for s in link.sides for key, start, end in s
            )
    levels = [link.level for link in links(project, "words")]
    assert levels == sorted(levels)


def everything(project):
    return [link for result in project.queries.results() for link in project.queries.links(result.id)]
