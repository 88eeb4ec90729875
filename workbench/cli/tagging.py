"""The commands that link words, tag a translation with Strong's numbers, and make a dictionary of the tags."""

from typing import Annotated, Any

import typer

from workbench.cli.models import obtain_model
from workbench.cli.terminal import ProjectPath, progress_bar, warn
from workbench.engines.model_files import LABSE
from workbench.model.errors import HexaplaError


def words(
    path: ProjectPath,
    alignment: Annotated[str, typer.Argument(metavar="RESULT", help="The name of an alignment.")],
    name: Annotated[
        str, typer.Option(help="The result's name. One that exists is run again, keeping your decisions.")
    ] = "",
    translation: Annotated[int, typer.Option(min=1, max=2, help="Which translation, of a volume with two.")] = 1,
    model: Annotated[
        str, typer.Option(metavar="NAME_OR_FOLDER", help="The encoder for a short text, or none. LaBSE unless given.")
    ] = "",
) -> None:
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
        print(f"Linked “{result.name}”: {library.summary(project.queries, result)}.")
        warn(result.notice)


def tag(
    path: ProjectPath,
    translation: Annotated[str, typer.Argument(metavar="TRANSLATION", help="The name of the Bible to tag.")],
    original: Annotated[str, typer.Option(metavar="TEXT", help="The tagged Greek or Hebrew text.")],
    reference: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="A tagged translation or a dictionary. May be repeated.")
    ] = None,
    name: Annotated[
        str, typer.Option(help="The result's name. One that exists is run again, keeping your decisions.")
    ] = "",
    method: Annotated[str, typer.Option(help="auto, paper-1 or paper-2.")] = "auto",
    threshold: Annotated[float | None, typer.Option(help="Of paper-2: the edit distance to stay below.")] = None,
    position_bonus: Annotated[float | None, typer.Option(help="Of paper-2: what a similar position is worth.")] = None,
    pos: Annotated[str | None, typer.Option(help="Of the paper's methods: POS0, POS1 or none.")] = None,
    categories: Annotated[str | None, typer.Option(help="Of the paper's methods: all, none or cpp.")] = None,
) -> None:
    """Link a translation's words to those of a tagged original."""
    from workbench.engines.words.published import PaperOptions
    from workbench.tasks import library, tagging
    from workbench.tasks.opening import opened

    method = method.lower()
    asked = {
        "threshold": threshold,
        "position_bonus": position_bonus,
        "pos": pos and pos.lower().replace("pos", "POS"),
        "categories": categories and categories.lower(),
    }
    given: dict[str, Any] = {option: value for option, value in asked.items() if value is not None}
    if method == "auto" and given:
        raise HexaplaError(
            f"--{next(iter(given)).replace('_', '-')} belongs to the paper's methods. Add --method paper-2."
        )
    if method == "paper-1" and (threshold, position_bonus) != (None, None):
        raise HexaplaError("paper-1 has no threshold and no position bonus. Use --method paper-2.")
    options = PaperOptions(**given)
    with opened(path) as project:
        ours, theirs, *helps = (
            library.lookup_text(project.queries, text).id for text in (translation, original, *(reference or ()))
        )
        with progress_bar() as progress:
            result = tagging.tag(
                project, ours, theirs, references=helps, name=name, method=method, options=options, progress=progress
            )
        print(f"Tagged “{result.name}”: {library.summary(project.queries, result)}.")
        warn(result.notice)


def dictionary(
    path: ProjectPath,
    source: Annotated[str, typer.Argument(metavar="SOURCE", help="The name of a tagged Bible, or of a tagging.")],
    name: Annotated[str, typer.Option(help="The dictionary's name.")] = "",
) -> None:
    """Extract a Strong's dictionary from a tagged translation."""
    from workbench.tasks import lexicons, library
    from workbench.tasks.opening import opened

    with opened(path) as project:
        with progress_bar() as progress:
            text = lexicons.extract_dictionary(project, library.lookup(project.queries, source), progress, name=name)
        print(f"Extracted “{text.name}”: {library.summary(project.queries, text)}.")
