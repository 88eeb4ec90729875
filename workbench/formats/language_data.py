"""The tables under resources/languages."""

from functools import cache
from pathlib import Path

import workbench.resources
from workbench.model.languages import primary_language

_FOLDER = Path(workbench.resources.__file__).parent / "languages"


@cache
def abbreviations(language: str) -> frozenset[str]:
    paths = [_FOLDER / "abbreviations" / f"{name}.txt" for name in ("common", primary_language(language))]
    return frozenset(word for path in paths if path.is_file() for line in _lines(path) for word in line.split())


@cache
def entities() -> dict[str, str]:
    """The characters behind the entity names that old TEI files take from their DTD."""
    from html.entities import html5

    pairs = (pair.split("=") for line in _lines(_FOLDER / "entities.txt") for pair in line.split())
    return {name.rstrip(";"): characters for name, characters in html5.items()} | dict(pairs)


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]
