"""The files that make up one Bible."""

import re
from collections.abc import Iterator

from workbench.formats.readers import READERS
from workbench.formats.source import Source
from workbench.model.progress import Progress
from workbench.model.scripture import BOOKS, find_book

_FIRST_BOOK = re.compile(r"""(?:\\id\s+|<book\s[^>]*code=["']|osisID=["'])(\w+)""")
_PLACES = {book.osis: place for place, book in enumerate(BOOKS)}


def files_of(source: Source, format_name: str, progress: Progress) -> Iterator[Source]:
    """A file itself, or those of a folder or zip: in the order of their numbers, or else of their books."""
    reader, files = READERS[format_name], [source]
    if source.is_bundle:
        files = [one for one in source.members if one.path.suffix.lower() in reader.endings and reader.recognises(one)]
        if not all(file.path.name[:2].isdigit() for file in files):
            files.sort(key=_place)
    for number, file in enumerate(files):
        progress.step(f"Reading {file.path.name}", number / len(files))
        yield file
        file.release()


def _place(file: Source) -> int:
    found = _FIRST_BOOK.search(file.content)
    return _PLACES.get(find_book(found[1]) or "", len(BOOKS)) if found else len(BOOKS)
