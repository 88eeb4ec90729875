"""What the commands share: arguments, messages and the progress bar."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from workbench.model.progress import SILENT, Progress
from workbench.model.records import Result

if TYPE_CHECKING:
    from workbench.project.file import Project

Command = TypeVar("Command", bound=Callable[..., None])

project_argument = click.argument("path", metavar="PROJECT", type=Path, help="The .hexapla file.")
name_option = click.option(
    "--name", default="", help="The result's name. One that exists is run again, keeping your decisions."
)


def method_option(help: str) -> Callable[[Command], Command]:
    return click.option("--method", type=str.lower, metavar="METHOD", default="auto", help=help)


def model_option(help: str) -> Callable[[Command], Command]:
    return click.option("--model", metavar="NAME_OR_FOLDER", default="", help=help)


def warn(*messages: str) -> None:
    for message in filter(None, messages):
        print(message, file=sys.stderr)


def report(verb: str, project: "Project", result: Result) -> None:
    """What a run has made, and the engine's warning if it has one."""
    from workbench.tasks.library import summary

    print(f"{verb} “{result.name}”: {summary(project.queries, result)}.")
    warn(result.notice)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Drawn on a terminal only."""
    if not sys.stderr.isatty():
        yield SILENT
        return
    from rich import console, progress

    with progress.Progress(
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.description}", markup=False),
        console=console.Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("", total=1)
        yield Progress(lambda stage, fraction: bar.update(task, description=stage, completed=fraction))
