import subprocess
import sys

import numpy as np
import pytest

from workbench.engines.encoder import Encoder
from workbench.engines.hit_scores import localign, mean_reciprocal_rank, recall
from workbench.engines.retrieval.published import PUBLISHED
from workbench.model.errors import HexaplaError
from workbench.project.embedding_cache import EmbeddingCache
from workbench.tasks.models import download_model, find_model

CORPUS = ["arma virumque cano", "troiae qui primus ab oris", "italiam fato profugus", "laviniaque venit litora"]


@pytest.fixture
def tiny_fasttext(tmp_path):
    """Trained in a process of its own: the trainer counts on fresh memory being zero."""
    (tmp_path / "lines.txt").write_text("".join(f"__label__{n} {line}\n" for n, line in enumerate(CORPUS)) * 20)
    options = "dim=16, minn=2, maxn=4, bucket=20000, epoch=20, lr=0.5, thread=1, verbose=0"
    script = f"import fasttext; fasttext.train_supervised('lines.txt', {options}).save_model('tiny.bin')"
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    return find_model(str(tmp_path / "tiny.bin"))


@pytest.mark.parametrize("method", ["tfidf", "difflib"])
def test_letters_find_a_variant_spelling_and_nothing_for_a_stranger(method):
    hits = PUBLISHED[method].run(["Troie qui primus ab horis", "zzzz", ""], CORPUS, 2, None)
    assert hits[0][:6] == (0, 1, 1, 0, 1, len(CORPUS[1])) and hits[0].confidence > 0.9
    assert {hit.query for hit in hits} == {0}


def test_equal_rivals_share_their_confidence():
    first, second = PUBLISHED["tfidf"].run(CORPUS[:1], CORPUS + CORPUS[:1], 2, None)
    assert first.confidence == pytest.approx(second.confidence) == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize("method", ["fasttext", "mbert", "sbert", "meaning"])
def test_vectors_find_each_line_again(method, request):
    model = request.getfixturevalue("tiny_fasttext" if method == "fasttext" else "tiny_model")
    encoder = Encoder(model, EmbeddingCache())
    assert [hit.first for hit in PUBLISHED[method].run(CORPUS[::-1], CORPUS, 1, encoder)] == [3, 2, 1, 0]
    assert [hit.first for hit in PUBLISHED[method].run(CORPUS[:1], CORPUS[:1], 3, encoder)] == [0]


def test_mean_pooling_ignores_padding(tiny_model, monkeypatch, tmp_path):
    together = Encoder(tiny_model, EmbeddingCache()).sentence_vectors(["ab", CORPUS[1]], mean_pooled=True)
    monkeypatch.setenv("HEXAPLA_EMBEDDING_CACHE", str(tmp_path / "empty"))
    alone = Encoder(tiny_model, EmbeddingCache()).sentence_vectors(["ab"], mean_pooled=True)
    assert np.allclose(together[0], alone[0], atol=0.02)


def test_what_is_missing_is_named(tiny_model, monkeypatch, tmp_path):
    with pytest.raises(HexaplaError, match="needs a model"):
        PUBLISHED["mbert"].run(CORPUS, CORPUS, 1, None)
    with pytest.raises(HexaplaError, match="not a fastText model"):
        PUBLISHED["fasttext"].run(CORPUS, CORPUS, 1, Encoder(tiny_model, EmbeddingCache()))
    (tmp_path / "broken.bin").write_text("no model at all")
    with pytest.raises(HexaplaError, match="cannot be loaded"):
        Encoder(find_model(str(tmp_path / "broken.bin")), EmbeddingCache()).sentence_vectors(CORPUS)
    monkeypatch.setitem(sys.modules, "fasttext", None)
    with pytest.raises(HexaplaError, match="pip install"):
        download_model(PUBLISHED["fasttext"].default_model)


def test_the_measures():
    assert (mean_reciprocal_rank([1, 2, 4, None], 3), recall([1, 2, 4, None], 3)) == (0.375, 0.5)
    assert localign("abcd", "xxabcdxx") == 1
    assert localign("abcdefgh", "abcdxxxxxxxxxxefgh") == 1
    assert localign("abcdefgh", "fghabcde") == 5 / 8  # alignments do not cross
    assert (localign("abcde", "abxde"), localign("", "a"), localign("a", "")) == (0.8, 0, 0)
