"""The command that finds parallel passages."""

from collections.abc import Sequence
from pathlib import Path

import click

from workbench.cli.models import obtain_model
from workbench.cli.terminal import (
    method_option,
    model_option,
    name_option,
    progress_bar,
    project_argument,
    report,
    warn,
)


@click.command()
@project_argument
@click.argument("query", help="The name of the text to look for.")
@click.argument("corpus", nargs=-1, required=True, help="The names of the texts to look in.")
@name_option
@click.option("--top", metavar="K", default=3, show_default=True, help="How many hits each segment gets.")
@method_option("auto, meaning, tfidf, difflib, fasttext, mbert or sbert.")
@model_option("The model, in place of the method's own; or none.")
def find(path: Path, query: str, corpus: Sequence[str], name: str, top: int, method: str, model: str) -> None:
    """Find where a text stands in other texts."""
    from workbench.tasks import finding, library
    from workbench.tasks.opening import opened
    from workbench.tasks.runs import check_method

    check_method(method, finding.METHODS)
    with opened(path) as project:
        project.require_writable()
        sought, *texts = (library.lookup_text(project.queries, text) for text in (query, *corpus))
        needed = finding.model_needed(method, sought, texts)
        chosen = obtain_model(model, needed, optional=method == "auto") if needed else None
        if model and not needed:
            warn("This search compares letters, so it uses no model.")
        searched = list(dict.fromkeys(text.id for text in texts))
        with progress_bar() as progress:
            result = finding.find(
                project, sought.id, searched, name=name, top=top, method=method, model=chosen, progress=progress
            )
        report("Found", project, result)
