import numpy as np
import pytest

from workbench.engines.encoder import Encoder, modern_spelling
from workbench.engines.model_files import Model
from workbench.model.errors import HexaplaError
from workbench.project.embedding_cache import EmbeddingCache


def test_each_word_gets_a_vector_until_the_model_is_full(tiny_model):
    short, long, wordless = Encoder(tiny_model, EmbeddingCache()).embed(["arma virumque", "cano " * 40, "* *"])
    assert (short.sentence.shape, short.words.shape, wordless.words.shape) == ((32,), (2, 32), (0, 32))
    assert long.words[0].any() and not long.words[-1].any()


def test_cached_sentences_need_no_model(tiny_model, monkeypatch):
    (first,) = Encoder(tiny_model, EmbeddingCache()).embed(["arma virumque"])
    monkeypatch.delattr("workbench.engines.encoder._network")
    (second,) = Encoder(tiny_model, EmbeddingCache()).embed(["arma virumque"])
    assert np.array_equal(first.words, second.words)


def test_a_damaged_cache_only_costs_time(tiny_model, tmp_path):
    (tmp_path / "embeddings").mkdir()
    (tmp_path / "embeddings" / "embeddings.sqlite").write_text("not a database")
    assert Encoder(tiny_model, EmbeddingCache()).embed(["arma"])[0].sentence.any()


def test_a_folder_with_no_model_is_named(tmp_path):
    with pytest.raises(HexaplaError, match=tmp_path.name):
        Encoder(Model("none", tmp_path), EmbeddingCache()).embed(["arma"])


def test_old_spellings_are_modernised_for_the_model():
    assert modern_spelling("τὴν ἑαυτῶν γῆν, בְּרֵאשִׁית, café") == "την εαυτών γην, בראשית, café"
