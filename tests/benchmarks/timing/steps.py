"""What is timed. The formats come from the product's registries, so that none can be forgotten."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from workbench.formats.readers import READERS
from workbench.formats.writing import LEXICON, WRITERS
from workbench.model.records import ResultKind

from . import window
from .inputs import RESULT, RUNS, file_name


class Step(NamedTuple):
    name: str
    project: str  # of which it gets a copy
    command: tuple[str | Path, ...] = ()  # a Path is an input's name; the project follows the first word
    script: Callable | None = None  # takes a window.User and the inputs
    leaves: str = ""  # the project that the command's outcome can serve as

    @property
    def inputs(self):
        return [argument for argument in self.command if isinstance(argument, Path)]


def imports():
    for format in READERS:
        yield Step(
            f"import {format}", "empty", ("import", Path(file_name(format))), partial(window.import_file, format)
        )
    revised = ("import", Path("revised.txt"), "--replace", "Translation")
    yield Step("import new version", "alignment", revised, window.import_version)


def engines():
    for kind, (project, arguments) in RUNS.items():
        script = partial(window.run_engine, arguments[0])
        yield Step(f"engine {arguments[0]}", project, (*arguments, "--name", RESULT), script, leaves=kind)
    yield Step("engine align volume", "volume", RUNS["alignment"].arguments, partial(window.run_engine, "align"))
    yield Step("engine words", "alignment", ("words", RESULT, "--model", "none"), window.link_words)
    yield Step("engine typed query", "codex", script=window.type_queries)
    yield Step("engine dictionary", "words", ("dictionary", RESULT), window.extract_dictionary)
    yield Step("engine evaluate sections", "alignment", ("evaluate", RESULT), window.evaluate)
    for kind in ("retrieval", "words"):
        yield Step(f"engine evaluate {kind}", f"their {kind}", ("evaluate", RESULT), window.evaluate)


def views():
    yield Step("view reader", "edition", script=window.use_reader)
    yield Step("view parallel", "alignment", script=window.use_parallel)
    yield Step("view hits", "retrieval", script=window.use_hits)
    yield Step("view collation", "collation", script=window.use_collation)
    yield Step("view interlinear", "words", script=window.use_interlinear)
    yield Step("view concordance", "words", script=window.use_concordance)
    yield Step("view lexicon", "lexicon", script=window.use_lexicon)


def exports():
    subjects = {None: ("text", "bibles", "Gold"), LEXICON: ("lexicon", "lexicon", "Lexicon")}
    for writer in WRITERS.values():
        for kind in writer.kinds:
            title, project, item = subjects.get(kind, (kind, kind, RESULT))
            command = ("export", item, f"out{writer.suffix}", "--format", writer.name)
            yield Step(f"export {title} as {writer.name}", project, command, partial(window.export, item, writer))


def exchanges():
    for kind in ResultKind:
        yield Step(f"merge {kind}", kind, ("merge", Path(f"their {kind}.hexapla")), window.merge)
    yield Step("copy", "words", ("copy", "out.hexapla"), window.save_copy)


STEPS = [
    Step("start", "alignment", ("list",), window.start),
    *imports(),
    *engines(),
    *views(),
    *exports(),
    *exchanges(),
]
