"""The commands that give work to a colleague and take theirs in."""

from collections.abc import Sequence
from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING

import click

from workbench.cli.terminal import progress_bar, project_argument, warn
from workbench.model.errors import HexaplaError

if TYPE_CHECKING:
    from workbench.formats.reading import ReadOptions


@click.command()
@project_argument
@click.argument("file", metavar="COPY", type=Path, help="The new .hexapla file.")
@click.option("--text", metavar="NAME", multiple=True, help="Only this text; may be repeated.")
def copy(path: Path, file: Path, text: Sequence[str]) -> None:
    """Save a copy of a project: whole, or chosen texts with the results between them."""
    from workbench.tasks import copying, library
    from workbench.tasks.opening import opened

    if file.exists():
        raise HexaplaError(f"{file.name} exists already. Choose another name for the copy.")
    with progress_bar() as progress, opened(path) as project:
        texts = {library.lookup_text(project.queries, name).id for name in text} if text else None
        copying.save_copy(project, file, texts, progress)
    print(f"Saved a copy as {file}.")


@click.command()
@project_argument
@click.argument("other", type=Path, help="A colleague's project, which is only read.")
@click.option("--preview", is_flag=True, help="Say what would come in, and change nothing.")
@click.option("--theirs", is_flag=True, help="Settle every conflict their way.")
@click.option("--apart", metavar="NAME", multiple=True, help="Add this text of theirs, though it reads like ours.")
def merge(path: Path, other: Path, preview: bool, theirs: bool, apart: Sequence[str]) -> None:
    """Bring in a colleague's texts, results, decisions and notes. In a conflict, ours stays."""
    from workbench.project.backups import back_up
    from workbench.tasks import merging
    from workbench.tasks.library import counted
    from workbench.tasks.opening import opened

    losses = []
    with progress_bar() as progress, opened(path) as project:
        if not preview:
            project.require_writable()
        plan = merging.preview_merge(project, other, progress.part(0, 0.6), apart)
        if not preview:
            back_up(project, progress.part(0.6, 0.7))  # a command has no undo
            losses = merging.apply_merge(project, plan, plan.conflicts if theirs else (), progress.part(0.7, 1))
    for conflict in plan.conflicts:
        print(f"Conflict in “{conflict.name}” {conflict.citation}".rstrip())
        for whose, content in (("ours:", conflict.ours), ("theirs:", conflict.theirs)):
            print(f"  {whose:8}{indent(content, ' ' * 10).lstrip()}")
    print(*plan.remarks, *losses, *plan.arrivals or [f"Nothing else is new in {other.name}."], sep="\n")
    if preview:
        warn("This was a preview: nothing has changed.")
    elif plan.conflicts:
        advice = "Settle them one by one in the window, or take all of theirs with --theirs."
        conflicts = counted(len(plan.conflicts), "conflict")
        warn(f"Took theirs in {conflicts}." if theirs else f"Kept ours in {conflicts}. {advice}")


def replace_text(path: Path, name: str, file: Path, options: "ReadOptions") -> None:
    from workbench.project.backups import back_up
    from workbench.tasks import library, revising
    from workbench.tasks.opening import opened

    if options.name:
        raise HexaplaError("A new version keeps the text's name. Give either --replace or --name.")
    with progress_bar() as progress, opened(path) as project:
        project.require_writable()
        text = library.lookup_text(project.queries, name)
        plan = revising.preview_revision(project, text.id, file, options, progress.part(0, 0.7))
        if problem := plan.outcome.objection():
            raise HexaplaError(f"{file.name} {problem} Import it as a text of its own.")
        back_up(project, progress.part(0.7, 0.8))
        outcome = revising.apply_revision(project, plan, progress.part(0.8, 1))
    print(*outcome.report(), *outcome.losses(), sep="\n")
    warn(*plan.reading.notices)
