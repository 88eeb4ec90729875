"""The command that scores an alignment, a search or a tagging."""

from pathlib import Path

import click

from workbench.cli.terminal import progress_bar, project_argument, warn
from workbench.model.records import ResultKind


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
