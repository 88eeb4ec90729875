"""The command that aligns two texts."""

from pathlib import Path

import click

from workbench.cli.models import aligning_model
from workbench.cli.terminal import method_option, model_option, name_option, progress_bar, project_argument, report


@click.command()
@project_argument
@click.argument("source", help="The name of the original.")
@click.argument("target", help="The name of the translation.")
@name_option
@method_option("auto; rows, to pair segment 1 with 1 and so on; or runs, after Craig et al.")
@model_option("The language model, or none. LaBSE unless given.")
def align(path: Path, source: str, target: str, name: str, method: str, model: str) -> None:
    """Align two texts sentence by sentence."""
    from workbench.tasks import aligning, library
    from workbench.tasks.opening import opened
    from workbench.tasks.runs import check_method

    check_method(method, aligning.METHODS)
    with opened(path) as project:
        project.require_writable()
        texts = [library.lookup_text(project.queries, text).id for text in (source, target)]
        chosen = aligning_model(method, model)
        with progress_bar() as progress:
            result = aligning.align(project, *texts, name=name, method=method, model=chosen, progress=progress)
        report("Aligned", project, result)
