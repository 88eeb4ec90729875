"""The files and projects that the steps start from, made when one is first needed."""

import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from workbench.model.records import Status
from workbench.project.file import Project

from . import texts
from .files import FILES

HEXAPLA = (sys.executable, "-m", "workbench")
RESULT = "Result"

# Projects that hold only texts.
LIBRARIES = {
    "empty": lambda size: [],
    "edition": texts.edition,
    "volume": lambda size: texts.edition(size // 5, volume=True),
    "bibles": texts.bibles,
    "codex": texts.codex,
    "witnesses": texts.witnesses,
    "lexicon": texts.lexicon,
}


class Run(NamedTuple):
    project: str
    arguments: tuple[str, ...]


# Projects that hold a result, by its kind.
RUNS = {
    "alignment": Run("edition", ("align", "Original", "Translation", "--model", "none")),
    "retrieval": Run("codex", ("find", "Vita", "Menaion")),
    "words": Run("bibles", ("tag", "Translation", "--original", "Original")),
    "collation": Run("witnesses", ("collate", *(f"W{number}" for number in range(10)))),
}


def file_name(format):
    assert format in FILES, f"The reader “{format}” needs a maker in files.py."
    return f"{format}{FILES[format][0]}"


def make(path, size):
    """The path's name says what is wanted. Nothing is left under it unless it is whole."""
    if path.exists():
        return path
    name, draft = path.name.partition(".")[0], Path(mkdtemp(dir=path.parent), path.name)
    if name == "revised":
        write_revision(draft, size)
    elif path.suffix != ".hexapla":
        FILES[name][1](draft, size)
    elif name in LIBRARIES:
        with Project(draft, create=True, undoable=False) as project, project.edit("Import") as editor:
            for document in LIBRARIES[name](size):
                editor.add_document(document)
    elif name in RUNS:
        shutil.copy(make(path.with_stem(RUNS[name].project), size), draft)
        verb, *arguments = RUNS[name].arguments
        subprocess.run([*HEXAPLA, verb, draft, *arguments, "--name", RESULT], check=True, stdout=subprocess.DEVNULL)
    else:
        shutil.copy(make(path.with_stem(name.removeprefix("their ")), size), draft)
        review(draft)
    for made in draft.parent.glob("[!.]*"):
        made.replace(path.parent / made.name)
    shutil.rmtree(draft.parent)
    return path


def review(path):
    """A colleague confirms a tenth of the links."""
    with Project(path, undoable=False) as project, project.edit("Review") as editor:
        links = project.queries.links(project.queries.named(RESULT).id)
        editor.update_links([replace(link, status=Status.CONFIRMED, author="Colleague") for link in links[::10]])


def write_revision(path, size):
    """The edition's translation, with a word added to every twentieth sentence."""
    segments = texts.edition(size)[1].segments
    path.write_text("".join(f"{'Now ' * (n % 20 == 0)}{one.content}\n" for n, one in enumerate(segments)), "utf-8")
