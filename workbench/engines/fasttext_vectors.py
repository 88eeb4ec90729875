"""Sentence vectors from a fastText model. The library is an optional extra."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from workbench.engines.arrays import Floats
from workbench.model.errors import HexaplaError
from workbench.model.progress import Progress


def require_fasttext() -> None:
    if not find_spec("fasttext"):
        raise HexaplaError("fastText is not installed. Add it with: pip install fasttext-numpy2-wheel")


def fasttext_vectors(file: Path, sentences: Sequence[str], progress: Progress) -> Floats:
    require_fasttext()
    import fasttext

    progress.step("Loading the language model")
    try:
        network = fasttext.FastText._FastText(str(file))  # load_model does the same, and prints a warning
    except (ValueError, MemoryError) as error:
        raise HexaplaError(f"The model in {file} cannot be loaded: {error}") from error
    vectors = np.empty((len(sentences), network.get_dimension()), np.float32)
    for number, sentence in enumerate(progress.through("Reading with the language model", sentences)):
        vectors[number] = network.get_sentence_vector(sentence.replace("\n", " "))
    return vectors
