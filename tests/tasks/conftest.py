from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import count

import pytest
from shared_work import fill

from workbench.model.records import Document, Link, Result, ResultKind, Role, Segment, Span, Text
from workbench.project.file import Project
from workbench.tasks.copying import save_copy


@dataclass
class Table:
    project: Project
    result: Result

    def links(self):
        return self.project.queries.links(self.result.id)

    def at(self, index):
        """The first arguments of a row edit."""
        return self.project, self.result.id, self.links()[index].id

    def segments(self):
        return [segment for text in self.result.texts for segment in self.project.queries.segments(text)]

    def id(self, content):
        return next(segment.id for segment in self.segments() if segment.content == content)

    def change(self, index, **fields):
        with self.project.edit("Prepare") as editor:
            editor.update_links([replace(self.links()[index], **fields)])

    def shape(self):
        contents = {segment.id: segment.content.replace(" ", "+") for segment in self.segments()}
        return " ".join(
            "|".join("".join(contents[span.segment] for span in side) for side in link.sides)
            + "'" * link.rank
            + "?" * bool(link.label and link.confidence)
            for link in self.links()
        )


@pytest.fixture
def aligned(tmp_path):
    """Makes a project from rows written as "ab|x |# c|y": a letter is a sentence, and "#" a heading.

    A row that ends in "'" is of a second translation, and one that ends in "?" is proposed as a note.
    The sentences of such a volume stand in alphabetical order.
    """
    numbers = count()

    def make(shape):
        project = projects.enter_context(Project(tmp_path / f"{next(numbers)}.hexapla", create=True))
        texts, columns, links = (Text("Source", "la"), Text("Target", "en")), ([], []), []
        for row in shape.split():
            role = Role.HEADING if "#" in row else Role.MAIN
            cells = [[Segment(letter, role=role) for letter in cell] for cell in row.rstrip("'?").split("|")]
            for column, cell in zip(columns, cells, strict=True):
                if column is columns[0]:
                    cell[:] = [next((old for old in column if old.content == new.content), new) for new in cell]
                column += [segment for segment in cell if segment not in column]
            sides = tuple(tuple(Span(segment.id) for segment in cell) for cell in cells)
            links.append(Link(sides, label="" if role == Role.MAIN else role.value, rank=int("'" in row)))
            if "?" in row:
                links[-1] = replace(links[-1], label="note", confidence=0.9)
        if "'" in shape or "?" in shape:
            columns[1].sort(key=lambda segment: segment.content)
        result = Result("Rows", ResultKind.ALIGNMENT, tuple(text.id for text in texts))
        with project.edit("Prepare") as editor:
            for text, column in zip(texts, columns, strict=True):
                editor.add_document(Document(text, column))
            editor.put_result(result)
            editor.insert_links(result.id, links)
        return Table(project, result)

    with ExitStack() as projects:
        yield make


@pytest.fixture
def new(tmp_path):
    """Opens or creates the project of this name."""
    with ExitStack() as stack:
        yield lambda name: stack.enter_context(Project(tmp_path / f"{name}.hexapla", create=True))


@pytest.fixture
def pair(new, tmp_path):
    """A project and a colleague's copy of it."""
    fill(ours := new("ours"))
    save_copy(ours, tmp_path / "theirs.hexapla")
    return ours, new("theirs")
