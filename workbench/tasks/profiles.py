"""Chooses a text's folding profile. An edited one is kept with the text, so it travels with the project."""

from dataclasses import replace
from functools import lru_cache
from importlib.resources import files

from workbench.model.errors import HexaplaError
from workbench.model.languages import primary_language
from workbench.model.profiles import Profile, parse_profile
from workbench.model.progress import SILENT, Progress
from workbench.model.records import Text
from workbench.model.strays import Stray, strays
from workbench.project.file import Project
from workbench.project.queries import Queries

GENERAL = "General"
_LANGUAGES = {
    "Church Slavic": ("cu", "orv"),
    "Greek": ("grc", "el"),
    "Hebrew": ("hbo", "he", "arc"),
    "Latin": ("la",),
    GENERAL: (),
}
_RULES_KEY = "folding rules"

_parsed = lru_cache(maxsize=32)(parse_profile)


def is_built_in(name: str) -> bool:
    return name in _LANGUAGES


def available_profiles(queries: Queries) -> list[Profile]:
    edited = {text.folding: profile_of(text) for text in queries.texts() if _RULES_KEY in text.metadata}
    return [*map(_built_in, _LANGUAGES), *edited.values()]


def profile_of(text: Text) -> Profile:
    if _RULES_KEY in text.metadata:
        return _parsed(text.folding, text.metadata[_RULES_KEY])
    return _built_in(text.folding if is_built_in(text.folding) else _name_by_language(text))


def same_language(one: Text, other: Text) -> bool:
    """Near enough for their letters to be compared: stages of Church Slavic are, and Latin and English are not."""
    families = [
        name if (name := _name_by_language(text)) != GENERAL else primary_language(text.language)
        for text in (one, other)
    ]
    return families[0] == families[1] or "und" in families or (bool(one.folding) and one.folding == other.folding)


def strays_in(project: Project, text: int, progress: Progress = SILENT) -> list[Stray]:
    with project.snapshot() as queries:
        segments = queries.segments(text)
    progress.step("Looking for odd characters")
    return strays(segment.content for segment in segments)


def use_profile(project: Project, text: int, profile: Profile) -> None:
    """Other texts that use an edited profile of this name get its new rules too."""
    built_in = is_built_in(profile.name)
    if not profile.name.strip() or (built_in and profile.source != _built_in(profile.name).source):
        raise HexaplaError("Give the edited profile a name of its own.")
    with project.edit("Set the folding profile") as editor:
        for each in editor.texts():
            if each.id == text or (each.folding == profile.name and not built_in):
                metadata = {key: value for key, value in each.metadata.items() if key != _RULES_KEY}
                rules = {} if built_in else {_RULES_KEY: profile.source}
                editor.put_text(replace(each, folding=profile.name, metadata=metadata | rules))


def _name_by_language(text: Text) -> str:
    return next(
        (name for name, languages in _LANGUAGES.items() if primary_language(text.language) in languages), GENERAL
    )


@lru_cache
def _built_in(name: str) -> Profile:
    path = files("workbench.resources") / "profiles" / f"{name.lower().replace(' ', '-')}.txt"
    return parse_profile(name, path.read_text(encoding="utf-8"))
