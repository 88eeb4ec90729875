"""The commands that find parallel passages and score what was found."""

from collections.abc import Sequence
from pathlib import Path

import click

from workbench.cli.models import model_option, obtain_model
from workbench.cli.terminal import name_option, progress_bar, project_argument, report, warn
from workbench.model.records import ResultKind


@click.command()
@project_argument
@click.argument("query", help="The name of the text to look for.")
@click.argument("corpus", nargs=-1, required=True, help="The names of the texts to look in.")
@name_option
@click.option("--top", metavar="K", default=3, show_default=True, help="How many hits each segment gets.")
@click.option(
    "--method",
    type=str.lower,
    metavar="METHOD",
    default="auto",
    help="auto, meaning, tfidf, difflib, fasttext, mbert or sbert.",
)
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


@click.command()
@project_argument
@click.argument("name", metavar="RESULT", help="The name of the result to score.")
@click.option(
    "--gold", metavar="NAME", default="", help="A result or tagged text. Without it, the result's own confirmed links."
)
@click.option(
    "--top", metavar="K", type=click.IntRange(1), default=3, show_default=True, help="How many of a query's hits count."
)
def evaluate(path: Path, name: str, gold: str, top: int) -> None:
    """Score a result against confirmed links or a tagged text."""
    from workbench.tasks import evaluating, library
    from workbench.tasks.opening import opened

    with opened(path) as project, progress_bar() as progress:
        result = library.lookup_result(project.queries, name)
        standard = library.lookup(project.queries, gold).id if gold else None
        scores = evaluating.evaluate(project, result.id, standard, k=top, progress=progress)
    width = max(len(score.name) for score in scores)
    for score in scores:
        print(f"{score.name:{width}}  {score.value:.3f}  {score.detail}")
    if gold and result.kind is ResultKind.WORDS:
        warn(
            "Numbers are compared as written. Where one edition numbers a form (G2258, ἦν) "
            "and the other its lemma (G1510, εἰμί), the tag counts as wrong."
        )
