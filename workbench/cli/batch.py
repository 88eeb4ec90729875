"""The command that aligns many pairs of files."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from workbench.cli.models import obtain_model
from workbench.cli.terminal import progress_bar, warn
from workbench.engines.model_files import LABSE
from workbench.model.errors import HexaplaError


def batch(
    manifest: Annotated[Path, typer.Argument(metavar="MANIFEST", help="A table with the columns source and target.")],
    output: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Where the results go; else MANIFEST-aligned.")
    ] = None,
    format: Annotated[str, typer.Option(help="The format of each pair's export.")] = "csv",
    method: Annotated[str, typer.Option(help="As for align.")] = "auto",
    model: Annotated[str, typer.Option(metavar="NAME_OR_FOLDER", help="As for align.")] = "",
    jobs: Annotated[int, typer.Option(min=0, help="How many pairs at once; else as suits the cores.")] = 0,
) -> None:
    """Align a list of file pairs. Run it again to resume."""
    from workbench.model.records import ResultKind
    from workbench.tasks.aligning import METHODS
    from workbench.tasks.batch import Settings, State, read_manifest, run_batch
    from workbench.tasks.exporting import writers_for
    from workbench.tasks.runs import check_method

    method = method.lower()
    check_method(method, METHODS)
    suffixes = {writer.name: writer.suffix for writer in writers_for(ResultKind.ALIGNMENT)}
    if format.lower() not in suffixes:
        raise HexaplaError(f"An alignment cannot be exported as “{format}”. Choose from: {', '.join(suffixes)}.")
    pairs = read_manifest(manifest)
    chosen = None if method == "rows" else obtain_model(model, LABSE, optional=method == "auto")
    folder = output or manifest.with_name(f"{manifest.stem}-aligned")
    tally = Counter[State]()
    with progress_bar() as progress:
        progress.step("Aligning")
        for pair, state, message in run_batch(pairs, Settings(folder, suffixes[format.lower()], method, chosen), jobs):
            tally[state] += 1
            line = f"Row {pair.row}, {pair.name}, {state}: {message}"
            if state is State.FAILED:
                warn(line)
            else:
                print(line, flush=True)
            progress.step("Aligning", tally.total() / len(pairs))
    print(f"{', '.join(f'{tally[state]:,} {state}' for state in State if tally[state])}. The results are in {folder}.")
    if tally[State.FAILED]:
        raise typer.Exit(1)
