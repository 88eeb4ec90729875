"""Turns sentences into vectors with a sentence-transformers model, which is loaded only if the cache falls short."""

import hashlib
import threading
import unicodedata
from collections.abc import Generator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from enum import Enum
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np
import regex

from workbench.engines.arrays import Floats
from workbench.engines.fasttext_vectors import fasttext_vectors
from workbench.engines.model_files import Model
from workbench.engines.threads import THREADS
from workbench.model.errors import HexaplaError
from workbench.model.progress import SILENT, Progress
from workbench.model.words import WORD

# Words are most alike across languages two thirds of the way up: layer 8 of BERT's 12.
_WORD_LAYER_SHARE = 2 / 3
_BATCH_CHARACTERS = 1200
_BATCH_SENTENCES = 32

_MONOTONIC = str.maketrans({"\u0300": "\u0301", "\u0342": "\u0301", "\u0313": "", "\u0314": "", "\u0345": ""})
_GREEK_WORD = regex.compile(r"\p{Greek}[\p{Greek}\p{M}]*")
_GREEK_VOWELS = regex.compile(r"(?i)[αεηιουω]+")
_UNSEEN_MARKS = regex.compile(r"(?<=[\p{Hebrew}\p{Cyrillic}])\p{Mn}+")


class Embedding(NamedTuple):
    """In half precision."""

    sentence: Floats
    words: Floats  # a row for each match of WORD; zeros past the model's length limit


class _Pooling(Enum):
    """The values keep the cache's entries apart."""

    WITH_WORDS = ""
    OWN = "\0own"
    MEAN = "\0mean"


class Cache(Protocol):
    def fetch(self, keys: Sequence[bytes]) -> Mapping[bytes, bytes]: ...
    def store(self, entries: Mapping[bytes, bytes]) -> None: ...


class Encoder:
    def __init__(self, model: Model, cache: Cache) -> None:
        self.model = model
        self._cache = cache

    def embed(self, sentences: Sequence[str], progress: Progress = SILENT) -> list[Embedding]:
        return self._embed(sentences, _Pooling.WITH_WORDS, progress)

    def sentence_vectors(
        self, sentences: Sequence[str], progress: Progress = SILENT, *, mean_pooled: bool = False
    ) -> Floats:
        """A row for each sentence, read as it is spelled: the model's own vector, or the mean of its last layer."""
        if self.model.is_fasttext:
            return fasttext_vectors(self.model.folder, sentences, progress)
        embeddings = self._embed(sentences, _Pooling.MEAN if mean_pooled else _Pooling.OWN, progress)
        return np.array([embedding.sentence for embedding in embeddings], np.float32)

    def _embed(self, sentences: Sequence[str], pooling: _Pooling, progress: Progress) -> list[Embedding]:
        reader = f"{self.model.folder}{pooling.value}"
        keys = {s: hashlib.blake2b(f"{reader}\n{s}".encode(), digest_size=16).digest() for s in sentences}
        packed = dict(self._cache.fetch(list(keys.values())))
        missing = sorted((sentence for sentence, key in keys.items() if key not in packed), key=len)
        done, total = 0, sum(map(len, missing))
        if missing:
            progress.step("Loading the language model")
            with closing(self._run(_batches(missing), pooling)) as batches:
                for batch in batches:
                    fresh = {keys[sentence]: vectors for sentence, vectors in batch.items()}
                    self._cache.store(fresh)
                    packed |= fresh
                    done += sum(map(len, batch))
                    progress.step("Reading with the language model", done / (total or 1))
        return [_unpack(packed[keys[sentence]]) for sentence in sentences]

    def _run(self, batches: Sequence[Sequence[str]], pooling: _Pooling) -> Generator[dict[str, bytes], None, None]:
        """A batch to a core. Threads that share one batch wait on each other, and crawl if a core is busy."""
        import torch

        network, tokenising = _network(self.model.folder), threading.Lock()

        def run(sentences: Sequence[str]) -> dict[str, bytes]:
            spelled = list(map(modern_spelling, sentences) if pooling is _Pooling.WITH_WORDS else sentences)
            with tokenising:
                pieces = network.tokenizer(
                    spelled, padding=True, truncation=True, return_offsets_mapping=True, return_tensors="pt"
                )
            offsets = pieces.pop("offset_mapping").numpy()
            with torch.inference_mode(), torch.autocast("cpu", torch.bfloat16, enabled=_has_bfloat16()):
                output = network(dict(pieces))
            wholes = _sentence_vectors(output, pooling)
            if pooling is not _Pooling.WITH_WORDS:
                return {sentence: _pack(wholes[row], wholes[:0]) for row, sentence in enumerate(sentences)}
            layers = output["all_layer_embeddings"]
            states = layers[round((len(layers) - 1) * _WORD_LAYER_SHARE)].float().numpy()
            return {
                sentence: _pack(wholes[row], _word_means(spelled[row], offsets[row], states[row]))
                for row, sentence in enumerate(sentences)
            }

        with ThreadPoolExecutor(THREADS, initializer=torch.set_num_threads, initargs=(1,)) as pool:
            yield from pool.map(run, batches)


@lru_cache(maxsize=1)
def _network(folder: Path) -> Any:
    """Kept loaded, so that aligning a stretch again is quick."""
    import torch
    from sentence_transformers import SentenceTransformer
    from transformers.utils import logging

    logging.disable_progress_bar()
    logging.set_verbosity_error()
    try:
        network = SentenceTransformer(str(folder), device="cpu", local_files_only=True).eval()
        network[0].model.config.output_hidden_states = True
    except Exception as error:  # each kind of damaged or foreign folder raises its own
        raise HexaplaError(f"The model in {folder} cannot be loaded: {error}") from error
    if _has_bfloat16():
        # Layer by layer, since converting the table of word pieces would read all of it into memory.
        for layer in network.modules():
            if isinstance(layer, torch.nn.Linear):
                layer.to(torch.bfloat16)
    return network


def modern_spelling(sentence: str) -> str:
    """The models know monotonic Greek and unpointed Hebrew: other spellings shatter into meaningless pieces."""

    def monotonic(match: regex.Match[str]) -> str:
        word = unicodedata.normalize("NFD", match[0]).translate(_MONOTONIC)
        bare = word.replace("\u0301", "")
        return word if len(_GREEK_VOWELS.findall(bare)) > 1 else bare

    return _UNSEEN_MARKS.sub("", unicodedata.normalize("NFC", _GREEK_WORD.sub(monotonic, sentence))).replace("ſ", "s")


def _has_bfloat16() -> bool:
    """Processors that compute in it run the model several times faster, with all but the same vectors."""
    import torch

    return bool(torch.cpu._is_avx512_bf16_supported())


def _batches(sentences: Sequence[str]) -> list[list[str]]:
    batches: list[list[str]] = []
    for sentence in sentences:
        if not batches or len(batches[-1]) >= min(_BATCH_SENTENCES, _BATCH_CHARACTERS / (len(sentence) + 1)):
            batches.append([])
        batches[-1].append(sentence)
    return batches


def _sentence_vectors(output: Mapping[str, Any], pooling: _Pooling) -> Floats:
    if pooling is not _Pooling.MEAN:
        return output["sentence_embedding"].float().numpy()
    mask = output["attention_mask"].unsqueeze(-1)
    return ((output["token_embeddings"].float() * mask).sum(1) / mask.sum(1)).numpy()


def _word_means(sentence: str, offsets: Any, states: Floats) -> Floats:
    words = np.array([match.span() for match in WORD.finditer(sentence)]).reshape(-1, 2)
    overlaps = ((offsets[:, 0] < words[:, 1:]) & (offsets[:, 1] > words[:, :1])).astype(np.float32)
    # einsum, because BLAS's threads would go on spinning against torch's.
    return np.einsum("wp,pd->wd", overlaps / np.maximum(overlaps.sum(axis=1, keepdims=True), 1), states)


def _pack(sentence: Floats, words: Floats) -> bytes:
    sizes = np.array([len(sentence), words.shape[1]], np.uint16)
    return sizes.tobytes() + np.concatenate([sentence, words.ravel()]).astype(np.float16).tobytes()


def _unpack(packed: bytes) -> Embedding:
    sentence_size, word_size = np.frombuffer(packed, np.uint16, 2).tolist()
    values = np.frombuffer(packed, np.float16, offset=4)
    return Embedding(values[:sentence_size], values[sentence_size:].reshape(-1, word_size))
