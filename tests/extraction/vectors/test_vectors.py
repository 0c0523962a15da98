import shutil

import numpy as np
import pytest

from extraction.arrays import matrix, unit
from extraction.errors import InputError
from extraction.vectors import search
from extraction.vectors.contexts import corpus_vectors
from extraction.vectors.encoder import MODEL, TOKENIZER, WEIGHTS, load_encoder
from extraction.vectors.multilingual import load_multilingual


def test_the_approximate_search_finds_nearly_all_true_neighbours(monkeypatch):
    random = np.random.default_rng(0)
    points = unit(random.normal(size=(60, 24))[random.integers(60, size=8200)] + 0.4 * random.normal(size=(8200, 24)))
    exact, _ = search.nearest(points[:200], points[200:], 5)
    monkeypatch.setattr(search, "EXACT_COMPARISONS", 0)
    found, cosines = search.nearest(points[:200], points[200:], 5)
    assert np.mean([len(set(a) & set(b)) for a, b in zip(exact, found, strict=True)]) > 4.8
    assert np.allclose(cosines, np.einsum("ij,ikj->ik", points[:200], points[200:][found]), atol=1e-5)


def test_terms_with_like_contexts_get_like_vectors():
    random = np.random.default_rng(0)
    terms = np.repeat(np.arange(1200), 60)
    vectors = corpus_vectors(matrix(terms, terms % 10 * 30 + random.integers(30, size=len(terms)), 1, (1200, 300)))[
        "vector"
    ].to_numpy()
    assert all(set(search.nearest(vectors[[term]], vectors, 8)[0][0] % 10) == {term % 10} for term in range(20))


def test_vectors_are_kept_for_the_same_texts_only(tmp_path):
    encoder = load_encoder()
    first = encoder.encode_once(["oak", "a much longer text about " + "trees " * 50], tmp_path)
    np.save(next(tmp_path.iterdir()), -first)
    assert np.array_equal(encoder.encode_once(["oak", "a much longer text about " + "trees " * 50], tmp_path), -first)
    assert encoder.encode_once(["oak"], tmp_path)[0] @ first[0] > 0.95


def test_the_encoder_can_come_from_a_folder(tmp_path, monkeypatch):
    from huggingface_hub import try_to_load_from_cache

    expected = load_encoder().encode(["oak"])
    monkeypatch.setenv("GENUS_ENCODER", str(tmp_path))
    with pytest.raises(InputError, match="can't be loaded"):
        load_encoder()
    (tmp_path / "onnx").mkdir()
    for name in (WEIGHTS, TOKENIZER):
        shutil.copy(try_to_load_from_cache(MODEL, name), tmp_path / name)
    assert np.array_equal(load_encoder().encode(["oak"]), expected)


def test_multilingual_vectors_put_related_words_together(tmp_path, monkeypatch):
    words, others = ["queso azul", "música", ""], ["queso", "music for dancing", "caballo"]
    vectors = load_multilingual().encode([*words, *others]).astype(float)
    assert ((vectors[:2] @ vectors[3:].T).argmax(axis=1).tolist(), vectors[2].any()) == ([0, 1], False)
    monkeypatch.setenv("GENUS_MULTILINGUAL", str(tmp_path))
    with pytest.raises(InputError, match="needs model"):
        load_multilingual()
