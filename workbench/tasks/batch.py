"""Aligns a list of file pairs side by side, each into a project of its own."""

import hashlib
import os
import re
import shutil
import signal
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, replace
from enum import StrEnum
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

from workbench.engines.model_files import Model
from workbench.formats.reading import ReadOptions, Segmentation
from workbench.formats.source import Source
from workbench.formats.tables import OPENING_ROWS, heading_key, read_rows
from workbench.model.errors import HexaplaError
from workbench.project.file import SUFFIX
from workbench.tasks import exporting, importing, library
from workbench.tasks.opening import opened

_SIDES = ("source", "target")
_HEADINGS = {
    **{side: re.compile(f"{side}(file|path)?") for side in _SIDES},
    **{f"{side}_lang": re.compile(f"{side}lang(uage)?") for side in _SIDES},
    "name": re.compile("name"),
    "segment": re.compile("segment(ation)?"),
}
_LONGEST_NAME = 200  # bytes
_WORKERS_WITH_A_MODEL = 2  # each loads its own copy, and spreads its work over the cores


class State(StrEnum):
    ALIGNED = "aligned"
    DONE_BEFORE = "done before"
    FAILED = "failed"


@dataclass(frozen=True)
class Pair:
    row: int
    name: str
    files: tuple[Path, ...]
    languages: tuple[str, ...]
    segment: str
    fault: str = ""  # what is wrong with its row


@dataclass(frozen=True)
class Settings:
    folder: Path
    suffix: str = ".csv"
    method: str = "auto"
    model: Model | None = None


class Outcome(NamedTuple):
    pair: Pair
    state: State
    message: str


def read_manifest(path: Path) -> list[Pair]:
    """Paths are relative to the manifest."""
    source = Source(path)
    rows = read_rows(source)
    for start, row in enumerate(rows[:OPENING_ROWS], 1):  # noqa: B007
        keys = list(map(heading_key, row))
        columns = {name: at for at, key in enumerate(keys) for name, one in _HEADINGS.items() if one.fullmatch(key)}
        if columns.keys() >= set(_SIDES):
            break
    else:
        raise source.error("needs a row of headings with “source” and “target”, above the names of the files.")
    pairs, taken = [], dict[str, int]()
    for number, row in enumerate(rows[start:], start + 1):
        cells = {name: row[columns[name]].strip() if name in columns else "" for name in _HEADINGS}
        if not any(cells.values()):
            continue
        files = [Path(cells[side].replace("\\", "/")) for side in _SIDES]
        name = _file_name(cells["name"] or "_".join(f"{file.parent.name}-{file.stem}".strip("-.") for file in files))
        fault = "" if all(cells[side] for side in _SIDES) else "It needs both a source and a target."
        if (first := taken.setdefault(name.casefold(), number)) != number:
            fault = fault or f"Row {first} has the same name. Tell them apart in a column “name”."
        languages = tuple(cells[f"{side}_lang"] for side in _SIDES)
        segment = cells["segment"].lower() or Segmentation.AUTO
        if segment not in tuple(Segmentation):
            fault = f"“{segment}” is not a way to segment. Choose from: {', '.join(Segmentation)}."
        pairs.append(Pair(number, name, tuple(path.parent / file for file in files), languages, segment, fault))
    if not pairs:
        raise source.error("lists no files.")
    return pairs


def _file_name(name: str) -> str:
    safe = re.sub(r'[\\/:*?"<>|\x00-\x1f]', "-", name).strip(". ")
    return safe.encode()[:_LONGEST_NAME].decode(errors="ignore") or "pair"


def run_batch(pairs: Sequence[Pair], settings: Settings, workers: int = 0) -> Iterator[Outcome]:
    """Outcomes come as the pairs finish."""
    try:
        settings.folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise HexaplaError(f"The folder {settings.folder} cannot be made: {error.strerror}.") from error
    cores = os.cpu_count() or 1
    workers = workers or (min(cores, _WORKERS_WITH_A_MODEL) if settings.model else cores)
    interrupted = []
    # Ids come from a counter in each process, which a forked one would repeat.
    pool = ProcessPoolExecutor(min(workers, len(pairs)), get_context("spawn"), _end_at_once_on_interrupt)
    try:
        running = {pool.submit(_attempt, pair, settings): pair for pair in pairs}
        for future in as_completed(running):
            try:
                yield future.result()
            except BrokenProcessPool:
                interrupted.append(running[future])
    finally:
        pool.shutdown(cancel_futures=True)
    if len(pairs) == 1 and interrupted:
        yield Outcome(pairs[0], State.FAILED, "Its process was ended, perhaps for want of memory.")
        return
    for half in filter(None, (interrupted[::2], interrupted[1::2])):  # one dead process stops all; halving finds it
        yield from run_batch(half, settings, workers)


def _end_at_once_on_interrupt() -> None:
    """Else Ctrl-C would only send a worker on to its next pair."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def _attempt(pair: Pair, settings: Settings) -> Outcome:
    try:
        return Outcome(pair, State.FAILED, pair.fault) if pair.fault else _finish(pair, settings)
    except HexaplaError as error:
        return Outcome(pair, State.FAILED, str(error))
    except Exception as error:  # no pair may stop the others
        return Outcome(pair, State.FAILED, f"{type(error).__name__}: {error}")


def _finish(pair: Pair, settings: Settings) -> Outcome:
    """A project that exists is never replaced, since someone may have corrected it."""
    path, export = (settings.folder / f"{pair.name}{suffix}" for suffix in (SUFFIX, settings.suffix))
    fingerprint = _fingerprint(pair)
    is_new = not path.exists()
    if is_new:
        if export.exists():
            raise HexaplaError(f"{export} exists already, without its project. Move it away, or choose another folder.")
        _build(pair, settings, path, fingerprint)
    with opened(path) as project:
        result = next((one for one in project.queries.results() if one.parameters.get("batch") == fingerprint), None)
        if result is None:
            raise HexaplaError(f"{path.name} was made from other files or settings. Move it and its export away.")
        if not export.exists():
            exporting.export(project, result, export)
        summary = f"{library.summary(project.queries, result)}. {result.notice}".strip()
    return Outcome(pair, State.ALIGNED if is_new else State.DONE_BEFORE, summary)


def _fingerprint(pair: Pair) -> str:
    digest = hashlib.sha256(repr((pair.languages, str(pair.segment))).encode())
    for file in pair.files:
        source = Source(file)
        for part in source.members if file.is_dir() else [source]:
            digest.update(hashlib.sha256(part.data).digest())
            part.release()
    return digest.hexdigest()


def _build(pair: Pair, settings: Settings, path: Path, fingerprint: str) -> None:
    """The project takes its name only once it is complete."""
    from workbench.tasks.aligning import align

    readings = [
        importing.preview(file, ReadOptions(language=language, segmentation=Segmentation(pair.segment)))
        for file, language in zip(pair.files, pair.languages, strict=True)
    ]
    for file, reading in zip(pair.files, readings, strict=True):
        if reading.others:
            raise HexaplaError(f"{file.name} holds several texts, not one.")
    workshop = path.with_name(f".{path.stem}.partial")
    shutil.rmtree(workshop, ignore_errors=True)
    workshop.mkdir()
    try:
        with opened(workshop / path.name, create=True) as project:
            source, target = (importing.store(project, reading).id for reading in readings)
            result = align(project, source, target, method=settings.method, model=settings.model)
            with project.edit("Record the files") as editor:
                editor.put_result(replace(result, parameters={**result.parameters, "batch": fingerprint}))
        (workshop / path.name).replace(path)
    finally:
        shutil.rmtree(workshop, ignore_errors=True)
