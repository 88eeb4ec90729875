"""A language model as it lies on disk."""

from dataclasses import dataclass
from pathlib import Path

LABSE = "sentence-transformers/LaBSE"
MBERT = "google-bert/bert-base-multilingual-uncased"
GLOTLID = "cis-lmu/glotlid"
FASTTEXT_ENDINGS = (".bin", ".ftz")


@dataclass(frozen=True)
class Model:
    name: str
    folder: Path  # a fastText model is a single file

    @property
    def is_fasttext(self) -> bool:
        return self.folder.suffix.lower() in FASTTEXT_ENDINGS
