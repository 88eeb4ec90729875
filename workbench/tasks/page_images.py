"""Finds a manuscript's page images on this machine. They are never copied into a project."""

from contextlib import suppress
from pathlib import Path, PureWindowsPath

from workbench.formats.source import Source
from workbench.model.errors import HexaplaError
from workbench.model.flow import PAGE
from workbench.model.records import Document

_ENDINGS = (".jpg", ".jpeg", ".png", ".tif", ".tiff", ".webp")
_FOLDERS_OF_PAGES = ("page", "alto", "xml")  # an export keeps its images one level above these


def _key(name: str) -> str:
    return PureWindowsPath(name).stem.casefold()  # which takes either kind of slash


class PageImages:
    """The images in a folder or zip, by name alone: a transcription often names another format than was kept."""

    def __init__(self, place: Path) -> None:
        images = (file for file in Source(place).members if file.path.suffix.lower() in _ENDINGS)
        deepest_first = sorted(images, key=lambda file: -len(file.path.parts))
        self._files = {_key(file.path.name): file for file in deepest_first}

    def __contains__(self, name: str) -> bool:
        return _key(name) in self._files

    def read(self, name: str) -> bytes:
        file = self._files[_key(name)]
        data = file.data
        file.release()
        return data


def place_of_images(imported: Path, document: Document) -> Path | None:
    """The folder or zip that has images of the document's pages, if they came with the transcription."""
    names = [one.attributes["facs"] for one in document.annotations if one.kind == PAGE and "facs" in one.attributes]
    place = (imported if Source(imported).is_bundle else imported.parent).resolve()
    place = place.parent if place.name.lower() in _FOLDERS_OF_PAGES else place
    with suppress(HexaplaError):  # such as a folder too large to look through
        if names and any(map(PageImages(place).__contains__, names)):
            return place
    return None
