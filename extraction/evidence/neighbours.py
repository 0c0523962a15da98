"""The known words nearest in meaning, by four kinds of vector, and the synsets whose glosses are nearest."""

from collections.abc import Callable

import numpy as np
import polars as pl

from extraction.analysis.pipelines import has_vectors, load_pipeline, locate_pipeline
from extraction.arrays import Flags, Floats, Ints, Matrix, matrix, strongest, unit
from extraction.errors import InputError
from extraction.evidence.votes import Context, Role, Votes
from extraction.vectors.encoder import Encoder, load_encoder
from extraction.vectors.multilingual import load_multilingual
from extraction.vectors.search import nearest
from extraction.vectors.space import Space
from extraction.vectors.wordnet import encode_wordnet

NEIGHBOURS = 16
LEAST_NEIGHBOUR_COUNT = 5


def by_corpus_vectors(context: Context) -> list[Votes]:
    table = context.evidence.vectors
    if table.is_empty():
        return []
    space = Space(len(context.vocabulary), table["word"].to_numpy(), table["vector"].to_numpy())
    reliable = context.vocabulary.words["count"].to_numpy() >= LEAST_NEIGHBOUR_COUNT
    return [_neighbours("contexts", context, space, power=4, eligible=reliable)]


def by_pipeline_vectors(context: Context) -> list[Votes]:
    """The word vectors that come with a medium or large spaCy pipeline. A term's vector is the sum of its words'."""
    if not has_vectors(context.language):
        return []
    words = np.flatnonzero(context.listed | context.vocabulary.known)
    lemmas = context.vocabulary.words["lemma"].gather(words)

    def look_up(places: Ints) -> Floats:
        table = load_pipeline(locate_pipeline(context.language)).vocab.vectors
        tokens = lemmas.gather(places).str.split(" ").to_frame().with_row_index().explode("lemma")
        rows = np.asarray(table.find(keys=tokens["lemma"].to_list()))
        sums = matrix(tokens["index"].filter(rows >= 0), rows[rows >= 0], 1, (len(places), table.shape[0]))
        return unit(sums @ unit(table.data - table.data.mean(axis=0))).astype(np.float16)

    space = Space(len(context.vocabulary), words, context.memo.rows("pipeline vectors", lemmas, look_up))
    return [_neighbours("pipeline", context, space, power=4)]


def by_encoder(context: Context) -> list[Votes]:
    return _by_meaning(context, load_encoder, "encoder", "gloss")


def by_multilingual_vectors(context: Context) -> list[Votes]:
    return _by_meaning(context, load_multilingual, "multilingual", "multilingual gloss")


def _by_meaning(context: Context, load: Callable[[], Encoder], name: str, gloss_name: str) -> list[Votes]:
    vocabulary = context.vocabulary
    try:
        wordnet = encode_wordnet(vocabulary.taxonomy.index, load(), context.material.vector_cache, context.progress)
    except InputError as error:
        context.notices.append(f"{error} The candidates were ranked without it, and are less accurate.")
        return []
    others = np.flatnonzero((context.listed | vocabulary.known) & ~vocabulary.established)
    keys, texts = vocabulary.words["key"].gather(others), context.spelled_out.gather(others)
    vectors = context.memo.rows(
        f"{name} vectors", keys, lambda places: wordnet.encode(texts.gather(places).to_list(), context.progress)
    )
    # Evaluation and training hide some words, and some glosses with them.
    own = wordnet.keys.to_frame("key").select(vocabulary.number(pl.col("key"))).to_series()
    words = np.concatenate([own.drop_nulls(), others])
    vectors = np.vstack([wordnet.words[own.is_not_null().to_numpy()], vectors])
    glosses = wordnet.glosses
    if glosses[(gone := (vocabulary.taxonomy.synsets["gloss"][: len(glosses)] == "").to_numpy())].any():
        glosses = glosses * ~gone[:, None]
    space = Space(len(vocabulary), words, vectors, glosses, wordnet.encoder, wordnet.axes)
    asked = np.flatnonzero(context.wanted)
    found = _search(f"nearest {gloss_name}", context, space, asked, glosses)
    shape = (len(vocabulary), len(vocabulary.taxonomy))
    by_gloss = matrix(
        np.repeat(asked, found[0].shape[1]), found[0].ravel(), np.maximum(found[1].ravel(), 0) ** 5, shape
    )
    return [_neighbours(name, context, space, power=6), Votes(gloss_name, Role.NEIGHBOUR, by_gloss, for_synsets=True)]


def _neighbours(name: str, context: Context, space: Space, power: int, eligible: Flags | bool = True) -> Votes:
    """The base wordnet's nearest words are remembered. Words that editors have added are searched afresh."""
    vocabulary = context.vocabulary
    asked = np.flatnonzero(context.wanted & space.has)
    base = np.flatnonzero(vocabulary.established & space.has & eligible)
    added = np.flatnonzero(vocabulary.known & ~vocabulary.established & space.has & eligible)
    found = [
        (base, _search(f"nearest by {name}", context, space, asked, space.of(base))),
        (added, nearest(space.of(asked) if len(added) else space.vectors[:0], space.of(added), NEIGHBOURS)),
    ]
    weights: Matrix = matrix([], [], 1, (len(vocabulary),) * 2)
    for items, (rows, cosines) in found:
        if rows.size:
            word, other = np.repeat(asked, rows.shape[1]), items[rows.ravel()]
            weights += matrix(word, other, np.maximum(cosines.ravel(), 0) ** power * (word != other), weights.shape)
    return Votes(name, Role.NEIGHBOUR, strongest(weights, NEIGHBOURS), trust=0.25, space=space)


def _search(name: str, context: Context, space: Space, asked: Ints, items: Floats) -> tuple[Ints, Floats]:
    """One more than is needed, since a known word finds itself."""

    def search(places: Ints) -> Floats:
        return np.hstack(nearest(space.of(asked[places]), items, NEIGHBOURS + 1), dtype=np.float32)

    rows, cosines = np.hsplit(context.memo.rows(name, context.vocabulary.words["key"].gather(asked), search), 2)
    return rows.astype(np.int32), cosines
