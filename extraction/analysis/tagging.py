"""Word classes. spaCy tags a small text itself. For a large one it tags a sample, which teaches a linear tagger.

A tag is one ASCII letter, so that a language's noun phrase can be a regular expression over a string of tags.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np
import polars as pl

from extraction.analysis.language import Language
from extraction.analysis.pipelines import load_pipeline, locate_pipeline
from extraction.analysis.tokens import Tokens
from extraction.arrays import Flags, Floats, Ints, matrix, slices
from extraction.files import replacing
from extraction.progress import cores

if TYPE_CHECKING:
    from spacy.tokens import Token

NOUN, PLURAL, NAME, ADJECTIVE, ADVERB, PARTICIPLE, NUMBER, DETERMINER, OTHER = b"NSPARVQD."
# These four come from word lists, not from a tagger.
COMMA, CONJUNCTION, POSSESSIVE, LINKER = b",CGE"
# And these from the words around a token. A modifier is a participle before its noun, a label is the K of "vitamin K",
# and a hanging adjective is the "red" of "red and green lentils".
VERB, AUXILIARY, MODIFIER, LABEL, HANGING = b"FXMLH"
NOUNS = [NOUN, PLURAL, NAME]
CLASSES = {"NOUN": NOUN, "PROPN": NAME, "ADJ": ADJECTIVE, "ADV": ADVERB, "NUM": NUMBER, "DET": DETERMINER}

PASSAGE_TOKENS = 200
# The scores of this many stay in the processor's cache.
CACHED_TOKENS = 8000
_LOWER = pl.col("form").str.to_lowercase()
_SHAPE = (
    pl.col("form").str.replace_all(r"\p{Lu}+", "X").str.replace_all(r"\p{Ll}+", "x").str.replace_all(r"\p{N}+", "9")
)
VIEWS = {
    "form": pl.col("lower"),
    "shape": pl.col("shape"),
    "ending": pl.col("lower").str.tail(2),
    "longer ending": pl.col("lower").str.tail(3),
    "last letter": pl.col("shape").str.head(1) + pl.col("lower").str.tail(1),
    "longest ending": pl.col("lower").str.tail(4),
}
# Which views of which neighbours the linear tagger sees.
WINDOW = {
    -2: ["form", "last letter"],
    -1: ["form", "shape", "ending", "longer ending"],
    0: list(VIEWS),
    1: ["form", "shape", "ending", "longer ending"],
    2: ["form", "last letter"],
}


def one_of(tags: Ints, kinds: Sequence[int]) -> Flags:
    return reduce(np.logical_or, (tags == kind for kind in kinds))


def tag_with_spacy(tokens: Tokens, language: Language, share: float = 1.0) -> tuple[Ints, Ints]:
    """Tag an evenly spread `share` of the tokens. Returns their positions and their tags."""
    if not language.pipeline:
        positions = np.arange(max(1, round(len(tokens) * min(share, 1))))
        return positions, np.full(len(positions), OTHER, dtype=np.uint8)
    from spacy.tokens import Doc

    nlp = load_pipeline(locate_pipeline(language))
    openings = np.flatnonzero(tokens.opens_sentence)
    starts = openings[np.unique(openings // PASSAGE_TOKENS, return_index=True)[1]]
    passages = np.split(np.arange(len(tokens)), starts[1:])
    chosen = np.linspace(0, len(passages) - 1, max(1, round(len(passages) * share))).round().astype(int)
    forms = tokens.forms.to_numpy()
    docs = (Doc(nlp.vocab, words=list(forms[tokens.form[passages[number]]])) for number in chosen)
    tags = [_tag_of(token, language) for doc in nlp.pipe(docs, batch_size=8) for token in doc]
    return np.concatenate([passages[number] for number in chosen]), np.array(tags, dtype=np.uint8)


def _tag_of(token: Token, language: Language) -> int:
    word_class = token.pos_
    # With no word lists, the pipeline has to say which words join lists, and which carry patterns ("other").
    if word_class == "CCONJ" and not language.conjunctions:
        return CONJUNCTION
    if word_class in ("ADJ", "DET") and token.is_stop and not language.function_words:
        return DETERMINER if "PronType=Art" in token.morph else OTHER
    if word_class == "NOUN" and "Number=Plur" in token.morph:
        return PLURAL
    if word_class == "VERB" and "VerbForm=Part" in token.morph:
        return PARTICIPLE
    if word_class == "PRON" and "Poss=Yes" in token.morph:
        return DETERMINER
    return CLASSES.get(word_class, OTHER)


def lesson(tokens: Tokens, language: Language, share: float) -> pl.DataFrame:
    """A row for each sampled token: spaCy's tag, and the forms around it."""
    positions, tags = tag_with_spacy(tokens, language, share)
    around = {str(offset): tokens.forms.gather(_neighbours(tokens, offset)[positions]) for offset in WINDOW}
    return pl.DataFrame({"tag": tags, "opens": tokens.opens_sentence[positions], **around})


def _neighbours(tokens: Tokens, offset: int) -> Ints:
    return np.roll(tokens.form, -offset)


def _features(forms: pl.Series) -> pl.DataFrame:
    """A column for each view, with the name of the feature that it gives each form."""
    table = forms.to_frame("form").select(lower=_LOWER, shape=_SHAPE)
    return table.select((pl.lit(f"{view} ") + VIEWS[view]).alias(view) for view in VIEWS)


def _look_up(features: pl.Series, forms: pl.Series) -> dict[str, Ints]:
    """For each view, each form's place in `features`, or -1."""
    names = pl.concat(_features(forms).get_columns())
    places = names.replace_strict(features, np.arange(len(features)), default=-1, return_dtype=pl.Int32)
    return dict(zip(VIEWS, np.split(places.to_numpy(), len(VIEWS)), strict=True))


@dataclass(frozen=True)
class LinearTagger:
    """`weights` is indexed by place in the window, feature and tag, and `starts` by "opens a sentence" and tag."""

    features: pl.Series
    tags: Ints
    weights: Floats
    starts: Floats

    @classmethod
    def teach(cls, lessons: Sequence[pl.DataFrame]) -> Self:
        from sklearn.linear_model import SGDClassifier

        examples = pl.concat(lessons)
        if examples["tag"].n_unique() == 1:
            zeros = np.zeros((len(WINDOW), 2, 1), dtype=np.float32)
            return cls(pl.Series([""]), examples["tag"][:1].to_numpy(), zeros, zeros[0])
        forms = pl.concat(examples[str(offset)] for offset in WINDOW).unique(maintain_order=True)
        features = pl.concat(_features(forms).get_columns()).unique(maintain_order=True)
        places = _look_up(features, forms)
        columns = []
        for slot, (offset, views) in enumerate(WINDOW.items()):
            form = examples[str(offset)].cast(pl.Enum(forms)).to_physical().to_numpy()
            columns += [slot * len(features) + places[view][form] for view in views]
        size = len(WINDOW) * len(features)
        columns.append(size + examples["opens"].to_numpy())
        rows = np.tile(np.arange(len(examples)), len(columns))
        model = SGDClassifier(alpha=2e-6, max_iter=9, tol=None, average=True, random_state=0, n_jobs=cores())
        model.fit(matrix(rows, np.concatenate(columns), 1, (len(examples), size + 2)), examples["tag"].to_numpy())
        weights = np.vstack([model.coef_.T[:size], model.coef_.T[size:] + model.intercept_]).astype(np.float32)
        # With only two classes, scikit-learn keeps the weights of the second.
        weights = np.hstack([-weights, weights]) if len(model.classes_) == 2 else weights
        # A feature of -1 reads the added row of zeros.
        by_slot = np.pad(weights[:size].reshape(len(WINDOW), len(features), -1), [(0, 0), (0, 1), (0, 0)])
        return cls(features, model.classes_, by_slot, weights[size:])

    def tag(self, tokens: Tokens) -> Ints:
        places = _look_up(self.features, tokens.forms)
        by_form = [
            reduce(np.add, (weights.take(places[view], axis=0) for view in views))
            for weights, views in zip(self.weights, WINDOW.values(), strict=True)
        ]
        around = [_neighbours(tokens, offset) for offset in WINDOW]

        def best(part: slice) -> Ints:
            scores = self.starts.take(tokens.opens_sentence[part], axis=0)
            for weights, forms in zip(by_form, around, strict=True):
                scores += weights.take(forms[part], axis=0)
            return self.tags.take(scores.argmax(axis=1))

        return np.concatenate([best(part) for part in slices(len(tokens), CACHED_TOKENS)])

    def save(self, path: Path) -> None:
        names = np.frombuffer("\n".join(self.features).encode(), dtype=np.uint8)
        with replacing(path) as scratch:
            np.savez(scratch, features=names, tags=self.tags, weights=self.weights, starts=self.starts)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            features = pl.Series(saved["features"].tobytes().decode().split("\n"))
            return cls(features, saved["tags"], saved["weights"], saved["starts"])
