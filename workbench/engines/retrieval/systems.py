"""How each of the published systems represents a segment. Each gives `count` neighbours for every query."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any

import numpy as np
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

from workbench.engines.arrays import Floats
from workbench.engines.encoder import Encoder, modern_spelling
from workbench.engines.retrieval.ranking import Neighbours, blocks, nearest
from workbench.model.errors import HexaplaError
from workbench.model.progress import Progress

Lines = Sequence[str]

_TRIGRAMS = {"analyzer": "char", "ngram_range": (3, 3), "dtype": np.float32}
_VARIANCE_KEPT = 0.95
_CANDIDATES = 500  # the paper gives no number; fewer would sell its system short
_READING = 0.9  # the model's share of the time


def tfidf(queries: Lines, corpus: Lines, count: int, progress: Progress) -> Iterator[Neighbours]:
    return nearest(*_trigrams(TfidfVectorizer(**_TRIGRAMS), queries, corpus, progress), count, progress)


def difflib_ratio(queries: Lines, corpus: Lines, count: int, progress: Progress) -> Iterator[Neighbours]:
    asked, held = _trigrams(CountVectorizer(binary=True, **_TRIGRAMS), queries, corpus, progress)
    index = held.T.tocsr()
    for block in blocks(len(queries), len(corpus), progress):
        for number, shared in enumerate(asked[block] @ index, block.start):
            progress.step("Ranking the segments", number / len(queries))
            best = np.lexsort((shared.indices, -shared.data))[: max(_CANDIDATES, count)]
            matcher = SequenceMatcher(b=queries[number].lower(), autojunk=False)
            found = []
            for segment in shared.indices[best].tolist():
                matcher.set_seq1(corpus[segment].lower())
                found.append((segment, matcher.ratio()))
            yield found


def fasttext(queries: Lines, corpus: Lines, count: int, encoder: Encoder, progress: Progress) -> Iterator[Neighbours]:
    if not encoder.model.is_fasttext:
        raise HexaplaError(f"{encoder.model.name} is not a fastText model. Choose a .bin or .ftz file.")
    return _by_vectors(queries, corpus, count, encoder, progress, reduced=True)


def mbert(queries: Lines, corpus: Lines, count: int, encoder: Encoder, progress: Progress) -> Iterator[Neighbours]:
    return _by_vectors(queries, corpus, count, encoder, progress, reduced=True, mean_pooled=True)


def sbert(queries: Lines, corpus: Lines, count: int, encoder: Encoder, progress: Progress) -> Iterator[Neighbours]:
    return _by_vectors(queries, corpus, count, encoder, progress)


def meaning(queries: Lines, corpus: Lines, count: int, encoder: Encoder, progress: Progress) -> Iterator[Neighbours]:
    asked, held = ([modern_spelling(line) for line in lines] for lines in (queries, corpus))
    return _by_vectors(asked, held, count, encoder, progress)


def _trigrams(vectorizer: Any, queries: Lines, corpus: Lines, progress: Progress) -> tuple[Any, Any]:
    progress.step("Indexing the corpus")
    try:
        held = vectorizer.fit_transform(corpus)
    except ValueError as error:
        raise HexaplaError("This method needs segments of three letters or more, and the corpus has none.") from error
    return vectorizer.transform(queries), held


def _by_vectors(
    queries: Lines,
    corpus: Lines,
    count: int,
    encoder: Encoder,
    progress: Progress,
    *,
    reduced: bool = False,
    mean_pooled: bool = False,
) -> Iterator[Neighbours]:
    vectors = encoder.sentence_vectors([*queries, *corpus], progress.part(0, _READING), mean_pooled=mean_pooled)
    if reduced:
        vectors = _principal_components(vectors, vectors[len(queries) :])
    return nearest(vectors[: len(queries)], vectors[len(queries) :], count, progress.part(_READING, 1))


def _principal_components(vectors: Floats, corpus: Floats) -> Floats:
    has_variance = np.ptp(corpus, axis=0).any()
    return PCA(_VARIANCE_KEPT, svd_solver="covariance_eigh").fit(corpus).transform(vectors) if has_variance else vectors
