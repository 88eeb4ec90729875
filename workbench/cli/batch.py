"""The command that aligns many pairs of files."""

import sys
from collections import Counter
from pathlib import Path

import click

from workbench.cli.models import aligning_model
from workbench.cli.terminal import method_option, model_option, progress_bar, warn
from workbench.model.errors import HexaplaError


@click.command()
@click.argument("manifest", type=Path, help="A table with the columns source and target.")
@click.option("--output", metavar="FOLDER", type=Path, help="Where the results go; else MANIFEST-aligned.")
@click.option("--format", default="csv", show_default=True, help="The format of each pair's export.")
@method_option("As for align.")
@model_option("As for align.")
@click.option("--jobs", type=click.IntRange(0), default=0, help="How many pairs at once; else as suits the cores.")
def batch(manifest: Path, output: Path | None, format: str, method: str, model: str, jobs: int) -> None:
    """Align a list of file pairs. Run it again to resume."""
    from workbench.model.records import ResultKind
    from workbench.tasks.aligning import METHODS
    from workbench.tasks.batch import Settings, State, read_manifest, run_batch
    from workbench.tasks.exporting import writers_for
    from workbench.tasks.runs import check_method

    check_method(method, METHODS)
    suffixes = {writer.name: writer.suffix for writer in writers_for(ResultKind.ALIGNMENT)}
    if format.lower() not in suffixes:
        raise HexaplaError(f"An alignment cannot be exported as “{format}”. Choose from: {', '.join(suffixes)}.")
    pairs = read_manifest(manifest)
    chosen = aligning_model(method, model)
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
        sys.exit(1)
