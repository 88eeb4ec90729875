"""Gives the witnesses of a collation short names that tell them apart."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, count

from workbench.model.errors import HexaplaError
from workbench.model.records import Text
from workbench.model.variants import FEWEST_WITNESSES, MOST_WITNESSES
from workbench.project.file import Project

_LONGEST_KEPT = 6  # an apparatus repeats a siglum in every entry


def suggested(texts: Sequence[Text]) -> list[str]:
    """A text's own, if that is short and no other's; else its initial."""
    own = [text.siglum for text in texts]
    sigla = [siglum if own.count(siglum) == 1 and len(siglum) <= _LONGEST_KEPT else "" for siglum in own]
    for place, text in enumerate(texts):
        if not sigla[place]:
            initial = next(filter(str.isalpha, text.name), "W").upper()
            candidates = chain([initial], (f"{initial}{number}" for number in count(2)))
            sigla[place] = next(candidate for candidate in candidates if candidate not in sigla)
    return sigla


def check(sigla: Sequence[str]) -> None:
    if not FEWEST_WITNESSES <= len(sigla) <= MOST_WITNESSES:
        raise HexaplaError(f"Tick from {FEWEST_WITNESSES} to {MOST_WITNESSES} witnesses.")
    if not all(sigla):
        raise HexaplaError("Give every witness a siglum.")
    if shared := next((siglum for siglum in sigla if sigla.count(siglum) > 1), ""):
        raise HexaplaError(f"Two witnesses have the siglum “{shared}”. Give each its own.")


def assign(project: Project, sigla: Mapping[int, str]) -> None:
    with project.edit("Set the sigla") as editor:
        for text in editor.texts():
            if sigla.get(text.id, text.siglum) != text.siglum:
                editor.put_text(replace(text, siglum=sigla[text.id]))
