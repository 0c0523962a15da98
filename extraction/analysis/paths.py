"""Dependency paths between the heads of noun phrases, from spaCy's parser."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from extraction.analysis.language import Language
from extraction.analysis.pipelines import load_pipeline, locate_pipeline
from extraction.analysis.shard import Analysis
from extraction.analysis.tokens import Tokens
from extraction.arrays import Ints
from extraction.progress import Progress, quietly

if TYPE_CHECKING:
    from spacy.tokens import Token

MAX_NODES_BETWEEN = 3
MAX_SENTENCE_TOKENS = 60
# Universal Dependencies hang these on the noun, where other schemes put them on the path.
MARKERS = {"case", "mark", "cop", "cc"}
SCHEMA = {"first": pl.Int32, "second": pl.Int32, "infix": pl.String, "length": pl.UInt32}


def find_paths(
    tokens: Tokens, analysis: Analysis, language: Language, share: float, progress: Progress = quietly
) -> pl.DataFrame:
    """Parse a `share` of a shard. Returns a row for each two phrases that a short path joins."""
    from spacy.tokens import Doc

    nlp = load_pipeline(locate_pipeline(language), "parser", "lemmatizer")
    heads = np.searchsorted(
        tokens.end if language.head == "last" else tokens.start, analysis.phrases["anchor"].to_numpy()
    )
    bounds = np.append(np.flatnonzero(tokens.opens_sentence), len(tokens))
    sentence = np.searchsorted(bounds, heads, side="right") - 1
    chosen = _worth_parsing(sentence, np.diff(bounds), analysis, language, share)
    order = np.argsort(heads, kind="stable")
    phrases = np.split(order, np.searchsorted(sentence[order], np.arange(1, len(bounds) - 1)))
    forms = tokens.forms.to_numpy()
    texts = (list(forms[tokens.form[bounds[number] : bounds[number + 1]]]) for number in chosen)
    docs = (Doc(nlp.vocab, words=words, sent_starts=[not n for n in range(len(words))]) for words in texts)
    rows: list[tuple[int, int, str, int]] = []
    for done, (number, doc) in enumerate(zip(chosen, nlp.pipe(docs, batch_size=64), strict=True)):
        rows += _paths({int(phrase): doc[int(heads[phrase] - bounds[number])] for phrase in phrases[number]})
        progress(done / len(chosen))
    return pl.DataFrame(rows, SCHEMA, orient="row")


def path_between(first: Sequence[Token], second: Sequence[Token]) -> tuple[str, int] | None:
    """The path and its number of inner nodes, from two tokens that are each followed by their ancestors.

    "<" goes up to a head and ">" down to a dependent, so "cities in England" has the path ">prep in >pobj".
    """
    places = [token.i for token in second]
    up = next((place for place, token in enumerate(first) if token.i in places), None)
    if up is None:
        return None
    down = places.index(first[up].i)
    if up + down - 1 > MAX_NODES_BETWEEN:
        return None
    steps = [(f"<{_label(token)}", token.head) for token in first[:up]]
    steps += [(f">{_label(token)}", token) for token in reversed(second[:down])]
    parts = [part for label, reached in steps for part in (label, reached.lemma_.lower())][:-1]
    return " ".join([*parts, *_markers(first[up], "^")]), up + down - 1


def _label(token: Token) -> str:
    return "".join([token.dep_.lower(), *_markers(token, "+")])


def _markers(token: Token, sign: str) -> list[str]:
    """Those of the path's top node, which are signed "^", say something only if they are a copula."""
    kinds = {"cop"} if sign == "^" else MARKERS
    return [sign + child.lemma_.lower() for child in token.lefts if child.dep_ in kinds]


def _paths(heads: dict[int, Token]) -> Iterator[tuple[int, int, str, int]]:
    lines = {phrase: [token, *token.ancestors][: MAX_NODES_BETWEEN + 2] for phrase, token in heads.items()}
    for first, second in combinations(lines, 2):
        if path := path_between(lines[first], lines[second]):
            yield first, second, *path


def _worth_parsing(sentence: Ints, lengths: Ints, analysis: Analysis, language: Language, share: float) -> Ints:
    """Sentences with two phrases or more. Where not all fit, those with the words of a fixed pattern go first."""
    between = "|".join(pattern.between for pattern in language.patterns)
    patterned = analysis.gaps["text"].str.contains(f"^(?:{between})$").gather(analysis.links["gap"])
    promising = np.bincount(sentence[analysis.links["first"].filter(patterned).to_numpy()], minlength=len(lengths)) > 0
    possible = np.flatnonzero((np.bincount(sentence, minlength=len(lengths)) > 1) & (lengths <= MAX_SENTENCE_TOKENS))
    possible = possible[np.argsort(~promising[possible], kind="stable")]
    return np.sort(possible[np.cumsum(lengths[possible]) <= share * lengths.sum()])
