"""The files that make up one Bible."""

from collections.abc import Callable, Iterator

from workbench.formats.source import Source
from workbench.model.progress import Progress


def files_of(
    source: Source, format_name: str, progress: Progress, order: Callable[[Source], int] | None = None
) -> Iterator[Source]:
    """A file itself, or those of a folder or zip that are in this format."""
    from workbench.formats.reading import READERS

    reader = READERS[format_name]
    files = [one for one in source.members if one.path.suffix.lower() in reader.endings and reader.recognises(one)]
    if order:
        files.sort(key=order)
    for number, file in enumerate(files if source.is_bundle else [source]):
        progress.step(f"Reading {file.path.name}", number / max(1, len(files)))
        yield file
        file.release()
