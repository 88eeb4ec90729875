"""A language model as it lies on disk."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Model:
    name: str
    folder: Path
