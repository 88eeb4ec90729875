"""The five systems of Lendvai et al., and search by meaning. They compare whole segments, unfolded."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from workbench.engines.model_files import GLOTLID, LABSE, MBERT
from workbench.engines.retrieval.hits import Hit
from workbench.model.errors import HexaplaError
from workbench.model.progress import SILENT, Progress

if TYPE_CHECKING:
    from workbench.engines.encoder import Encoder


@dataclass(frozen=True)
class Method:
    title: str
    system: str  # a function in `systems`, which is imported when needed
    default_model: str = ""

    def run(
        self,
        queries: Sequence[str],
        corpus: Sequence[str],
        top: int,
        encoder: "Encoder | None" = None,
        progress: Progress = SILENT,
        own_segments: Sequence[int] = (),
    ) -> list[Hit]:
        """Queries that are taken from the corpus say in `own_segments` where, so as not to find themselves."""
        if self.default_model and not encoder:
            raise HexaplaError(f"The method “{self.title}” needs a model, such as {self.default_model}.")
        if not (queries and corpus):
            return []
        from workbench.engines.retrieval import ranking, systems

        models = [encoder] if self.default_model else []
        count = top + ranking.RIVALS + bool(own_segments)
        neighbours = getattr(systems, self.system)(queries, corpus, count, *models, progress)
        if own_segments:
            neighbours = (
                [pair for pair in found if pair[0] != own] for found, own in zip(neighbours, own_segments, strict=True)
            )
        return ranking.ranked_hits(neighbours, corpus, top)


PUBLISHED = {
    "meaning": Method("By meaning, across languages", "meaning", LABSE),
    "tfidf": Method("TF-IDF of 3-grams, with kNN", "tfidf"),
    "difflib": Method("3-gram index, with difflib's ratio", "difflib_ratio"),
    "fasttext": Method("fastText (GlotLID), with PCA", "fasttext", GLOTLID),
    "mbert": Method("Mean-pooled mBERT, with PCA", "mbert", MBERT),
    "sbert": Method("A sentence-transformers model", "sbert", LABSE),
}
