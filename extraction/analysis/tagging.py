"""Word classes. spaCy tags a small text itself. For a large one it tags a sample, which teaches a linear tagger.

A tag is one ASCII letter, so that a language's noun phrase can be a regular expression over a string of tags.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np
import polars as pl

from extraction.analysis.language import Language
from extraction.analysis.pipelines import load_pipeline, locate_pipeline
from extraction.analysis.tokens import Tokens
from extraction.arrays import Floats, Ints, matrix
from extraction.files import replacing

if TYPE_CHECKING:
    from spacy.tokens import Token

NOUN, PLURAL, NAME, ADJECTIVE, ADVERB, PARTICIPLE, NUMBER, DETERMINER, OTHER = b"NSPARVQD."
# These four come from word lists, not from a tagger.
COMMA, CONJUNCTION, POSSESSIVE, LINKER = b",CGE"
CLASSES = {"NOUN": NOUN, "PROPN": NAME, "ADJ": ADJECTIVE, "ADV": ADVERB, "NUM": NUMBER, "DET": DETERMINER}

SAMPLE_TOKENS = 300_000
PASSAGE_TOKENS = 200
_FORM = pl.col("form").str.to_lowercase()
_SHAPE = (
    pl.col("form").str.replace_all(r"\p{Lu}+", "X").str.replace_all(r"\p{Ll}+", "x").str.replace_all(r"\p{N}+", "9")
)
VIEWS = {"form": _FORM, "shape": _SHAPE, "ending": _FORM.str.tail(2), "longer ending": _FORM.str.tail(3)}
VIEWS |= {"last letter": _SHAPE.str.head(1) + _FORM.str.tail(1), "longest ending": _FORM.str.tail(4)}
# Which views of which neighbours the linear tagger sees.
WINDOW = {
    -2: ["form", "last letter"],
    -1: ["form", "shape", "ending", "longer ending"],
    0: list(VIEWS),
    1: ["form", "shape", "ending", "longer ending"],
    2: ["form", "last letter"],
}


def tag_with_spacy(tokens: Tokens, language: Language, share: float = 1.0) -> tuple[Ints, Ints]:
    """Tag an evenly spread `share` of the tokens. Returns their positions and their tags."""
    from spacy.tokens import Doc

    nlp = load_pipeline(locate_pipeline(language))
    openings = np.flatnonzero(tokens.opens_sentence)
    starts = openings[np.unique(openings // PASSAGE_TOKENS, return_index=True)[1]]
    passages = np.split(np.arange(len(tokens)), starts[1:])
    chosen = np.linspace(0, len(passages) - 1, max(1, round(len(passages) * share))).round().astype(int)
    forms = tokens.forms.to_numpy()
    docs = (Doc(nlp.vocab, words=list(forms[tokens.form[passages[number]]])) for number in chosen)
    tags = [_tag_of(token) for doc in nlp.pipe(docs, batch_size=8) for token in doc]
    return np.concatenate([passages[number] for number in chosen]), np.array(tags, dtype=np.uint8)


def _tag_of(token: "Token") -> int:
    word_class = token.pos_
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


def _features(forms: pl.Series, offset: int) -> list[pl.Series]:
    """The names of the features that each form gives to the token `offset` places before it."""
    views = [(pl.lit(f"{offset} {view} ") + VIEWS[view]).alias(view) for view in WINDOW[offset]]
    return forms.to_frame("form").select(views).get_columns()


@dataclass(frozen=True)
class LinearTagger:
    """`weights` has a column for each tag. Its rows are `features`, then "opens a sentence", then the intercept."""

    features: pl.Series
    tags: Ints
    weights: Floats

    @classmethod
    def teach(cls, lessons: Sequence[pl.DataFrame]) -> Self:
        from sklearn.linear_model import SGDClassifier

        examples = pl.concat(lessons)
        columns = []
        for offset in WINDOW:
            forms = examples[str(offset)].unique(maintain_order=True)
            form = examples[str(offset)].cast(pl.Enum(forms)).to_physical()
            columns += [names.gather(form) for names in _features(forms, offset)]
        named = pl.concat(columns)
        features = named.unique(maintain_order=True)
        opening = np.flatnonzero(examples["opens"].to_numpy())
        rows = np.concatenate([np.tile(np.arange(len(examples)), len(columns)), opening])
        used = np.concatenate([named.cast(pl.Enum(features)).to_physical(), np.full(len(opening), len(features))])
        model = SGDClassifier(alpha=4e-6, max_iter=6, tol=None, average=True, random_state=0, n_jobs=-1)
        model.fit(matrix(rows, used, 1, (len(examples), len(features) + 1)), examples["tag"].to_numpy())
        weights = np.vstack([model.coef_.T, model.intercept_]).astype(np.float32)
        if len(model.classes_) == 2:
            weights = np.hstack([-weights, weights])
        return cls(features, model.classes_, weights)

    def tag(self, tokens: Tokens) -> Ints:
        # An unseen feature reads the row of zeros at the end.
        weights = np.vstack([self.weights, np.zeros_like(self.weights[:1])])
        known = pl.Enum(self.features)
        scores = np.tile(self.weights[-1], (len(tokens), 1))
        scores[tokens.opens_sentence] += self.weights[-2]
        for offset in WINDOW:
            rows = [names.cast(known, strict=False).to_physical() for names in _features(tokens.forms, offset)]
            by_form = np.sum([weights[row.cast(pl.Int32).fill_null(-1).to_numpy()] for row in rows], axis=0)
            scores += by_form.take(_neighbours(tokens, offset), axis=0)
        return self.tags[scores.argmax(axis=1)]

    def save(self, path: Path) -> None:
        names = np.frombuffer("\n".join(self.features).encode(), dtype=np.uint8)
        with replacing(path) as scratch:
            np.savez(scratch, features=names, tags=self.tags, weights=self.weights)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            return cls(pl.Series(saved["features"].tobytes().decode().split("\n")), saved["tags"], saved["weights"])


def apply_word_lists(tags: Ints, tokens: Tokens, language: Language) -> Ints:
    """Overrule the tagger for the words that give patterns and lists their shape."""
    tags = tags.copy()
    wordlike = np.isin(tags, [NOUN, PLURAL, NAME, ADJECTIVE])
    tags[wordlike & ~tokens.matches(r"^[\p{L}\p{N}].*\p{L}|^\p{L}")] = OTHER
    tags[tokens.among(language.function_words)] = OTHER
    tags[tokens.among(language.kind_nouns) & np.roll(tokens.among(language.of), -1)] = OTHER
    tags[tokens.among([","])] = COMMA
    tags[tokens.among(language.conjunctions)] = CONJUNCTION
    tags[tokens.among(["'s", "’s"])] = POSSESSIVE
    tags[tokens.among(language.linkers)] = LINKER
    return tags
