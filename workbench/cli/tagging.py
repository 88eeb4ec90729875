"""The commands that link words, tag a translation with Strong's numbers, and make a dictionary of the tags."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from workbench.cli.models import obtain_model
from workbench.cli.terminal import method_option, model_option, name_option, progress_bar, project_argument, report
from workbench.engines.model_files import LABSE
from workbench.model.errors import HexaplaError

if TYPE_CHECKING:
    from workbench.engines.words.published import PaperOptions


@click.command()
@project_argument
@click.argument("alignment", metavar="RESULT", help="The name of an alignment.")
@name_option
@click.option(
    "--translation",
    type=click.IntRange(1, 2),
    default=1,
    show_default=True,
    help="Which translation, of a volume with two.",
)
@model_option("The encoder for a short text, or none. LaBSE unless given.")
def words(path: Path, alignment: str, name: str, translation: int, model: str) -> None:
    """Link the words within the rows of an alignment."""
    from workbench.tasks import library
    from workbench.tasks.opening import opened
    from workbench.tasks.words import link_words, wants_model

    with opened(path) as project:
        project.require_writable()
        aligned = library.lookup(project.queries, alignment).id
        chosen = obtain_model(model, LABSE) if wants_model(project.queries, aligned, translation - 1) else None
        with progress_bar() as progress:
            result = link_words(
                project, aligned, name=name, translation=translation - 1, model=chosen, progress=progress
            )
        report("Linked", project, result)


@click.command()
@project_argument
@click.argument("translation", help="The name of the Bible to tag.")
@click.option("--original", metavar="TEXT", required=True, help="The tagged Greek or Hebrew text.")
@click.option(
    "--reference", metavar="TEXT", multiple=True, help="A tagged translation or a dictionary. May be repeated."
)
@name_option
@method_option("auto, own, paper-1 or paper-2.")
@model_option("The encoder for a short text, or none. LaBSE if installed.")
@click.option("--threshold", type=float, help="Of paper-2: the edit distance to stay below.")
@click.option("--position-bonus", type=float, help="Of paper-2: what a similar position is worth.")
@click.option("--pos", type=str.lower, metavar="POS", help="Of the paper's methods: POS0, POS1 or none.")
@click.option("--categories", type=str.lower, metavar="CATEGORIES", help="Of the paper's methods: all, none or cpp.")
def tag(
    path: Path,
    translation: str,
    original: str,
    reference: Sequence[str],
    name: str,
    method: str,
    model: str,
    **settings: float | str | None,
) -> None:
    """Link a translation's words to those of a tagged original."""
    from workbench.tasks import library, tagging
    from workbench.tasks.models import find_model
    from workbench.tasks.opening import opened
    from workbench.tasks.runs import check_method

    check_method(method, tagging.METHODS)
    options = _paper_options(method, settings)
    with opened(path) as project:
        project.require_writable()
        ours, theirs, *helps = (
            library.lookup_text(project.queries, text).id for text in (translation, original, *reference)
        )
        chosen = None if method != "auto" else obtain_model(model, LABSE) if model else find_model()
        with progress_bar() as progress:
            result = tagging.tag(
                project,
                ours,
                theirs,
                references=helps,
                name=name,
                method=method,
                options=options,
                model=chosen,
                progress=progress,
            )
        report("Tagged", project, result)


def _paper_options(method: str, settings: Mapping[str, Any]) -> "PaperOptions":
    """A setting that the method would ignore is refused."""
    from workbench.engines.words.published import METHODS, PaperOptions

    given = {name: value for name, value in settings.items() if value is not None}
    if given and method not in METHODS:
        option = next(iter(given)).replace("_", "-")
        raise HexaplaError(f"--{option} belongs to the paper's methods. Add --method paper-2.")
    if method == "paper-1" and given.keys() & {"threshold", "position_bonus"}:
        raise HexaplaError("paper-1 has no threshold and no position bonus. Use --method paper-2.")
    if "pos" in given:
        given["pos"] = given["pos"].replace("pos", "POS")
    return PaperOptions(**given)


@click.command()
@project_argument
@click.argument("source", help="The name of a tagged Bible, or of a tagging.")
@click.option("--name", default="", help="The dictionary's name.")
def dictionary(path: Path, source: str, name: str) -> None:
    """Extract a Strong's dictionary from a tagged translation."""
    from workbench.tasks import lexicons, library
    from workbench.tasks.opening import opened

    with opened(path) as project:
        with progress_bar() as progress:
            text = lexicons.extract_dictionary(project, library.lookup(project.queries, source), progress, name=name)
        print(f"Extracted “{text.name}”: {library.summary(project.queries, text)}.")
