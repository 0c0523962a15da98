"""What a word's spelling says: a blackbird is a bird, and a word that ends like "tonsillitis" is placed like it."""

import numpy as np
import polars as pl

from extraction.analysis.language import Language
from extraction.arrays import Matrix
from extraction.evidence.votes import Context, Role, Votes

LEAST_PREFIX = 3
LEAST_SUFFIX = 3
MAX_SUFFIX = 20
LOOKALIKES = 6
COMPARED_BYTES = 24
# The "s" of "schoolsysteem" or the "en" of "boekenkast".
MAX_LINKING_LETTERS = 2


def head_word(key: pl.Expr, language: Language) -> pl.Expr:
    return _in_order(key, language).str.extract(r"[^ -]+$" if language.head == "last" else r"^[^ -]+", 0)


def outer_word(key: pl.Expr, language: Language) -> pl.Expr:
    """The word at the other end from the head."""
    return _in_order(key, language).str.extract(r"^[^ -]+" if language.head == "last" else r"[^ -]+$", 0)


def _in_order(key: pl.Expr, language: Language) -> pl.Expr:
    """With the head at its usual end: "attack angle" for "angle of attack"."""
    key = key.str.strip_chars(" -")
    turned = key.str.replace(f"^(.+?) (?:{'|'.join(language.of)}) (.+)", "$2 $1")
    return turned if language.head == "last" and language.of else key


def heads_and_suffixes(context: Context) -> list[Votes]:
    return [
        Votes("head", Role.HYPERNYM, _part(context, head=True), trust=0.7),
        Votes("suffix", Role.HYPERNYM, longest_known_suffix(context), trust=0.3),
    ]


def negated(context: Context) -> Matrix:
    """A 1 where the row's word denies being the column's: "nonmetal" and "metal", "false teeth" and "teeth"."""
    words = _wanted(context)
    rests = [
        words.filter(pl.col("key").str.starts_with(prefix)).select(
            "word", part=pl.col("key").str.strip_prefix(prefix).str.strip_chars_start(" -")
        )
        for prefix in context.language.negating_prefixes
    ]
    parts = pl.concat([words.select("word", part="key").clear(), *rests])
    return context.weights(_look_up(context, parts).with_columns(weight=1.0))


def morphology(context: Context) -> list[Votes]:
    return [
        *heads_and_suffixes(context),
        Votes("modifier", Role.SYNONYM, _part(context, head=False) + _known_prefix(context)),
        Votes("variant", Role.SYNONYM, _variants(context)),
        Votes("ending", Role.NEIGHBOUR, _lookalikes(context, pl.col("key").str.reverse())),
        Votes("beginning", Role.NEIGHBOUR, _lookalikes(context, pl.col("key").str.replace_all("[ -]", ""))),
    ]


def longest_known_suffix(context: Context) -> Matrix:
    # A short suffix is often an accident, as "ion" is in "million".
    return context.weights(
        _suffixes(context).with_columns(weight=((pl.col("part").str.len_chars() - 2) / 5).clip(0, 1))
    )


def _suffixes(context: Context) -> pl.DataFrame:
    """The longest known `part` that a single word or a new head ends in, after a `rest` of three characters or more."""
    vocabulary, key = context.vocabulary, pl.col("key")
    words = _wanted(context).with_columns(key=head_word(key, context.language), phrase=key.str.contains("[ -]"))
    words = words.filter(~pl.col("phrase") | ~key.is_in(vocabulary.words["key"].filter(vocabulary.known).implode()))
    suffixes = pl.concat(
        words.filter(key.str.len_chars() >= LEAST_PREFIX + length).select(
            "word", part=key.str.tail(length), rest=key.str.head(-length)
        )
        for length in range(MAX_SUFFIX, LEAST_SUFFIX - 1, -1)
    )
    return _look_up(context, suffixes).filter("known").unique("word", keep="first", maintain_order=True)


def _known_prefix(context: Context) -> Matrix:
    """What is left of a compound without its known suffix, if that is known too."""
    rests, rest = _suffixes(context).select("word", "rest"), pl.col("rest")
    parts = pl.concat(
        rests.select("word", part=rest.str.head(rest.str.len_chars() - cut)) for cut in range(MAX_LINKING_LETTERS + 1)
    )
    found = _look_up(context, parts.filter(pl.col("part").str.len_chars() >= LEAST_PREFIX)).filter("known")
    return context.weights(found.unique("word", keep="first").with_columns(weight=1.0))


def _variants(context: Context) -> Matrix:
    """Known words that differ only in spaces, hyphens, accents, regional spelling or the place of "of"."""
    plain = _in_order(pl.col("key"), context.language).str.normalize("NFD").str.replace_all(r"\p{M}", "")
    for pattern, replacement in context.language.spelling_variants:
        plain = plain.str.replace_all(pattern, replacement)
    plain = plain.str.replace_all(r"'s\b|[ '.-]", "")
    known = context.vocabulary.words.select("key").with_row_index("other").filter(context.vocabulary.known)
    pairs = _wanted(context).with_columns(plain).join(known.with_columns(plain), on="key")
    return context.weights(pairs.with_columns(weight=1.0))


def _part(context: Context, *, head: bool) -> Matrix:
    """The longest known run of words at the head's end of a term, or its other end, and weakly the shorter ones."""
    from_end = head == (context.language.head == "last")
    words = (
        _wanted(context)
        .filter(pl.col("key").str.contains("[ -]"))
        .with_columns(_in_order(pl.col("key"), context.language))
    )
    patterns = [rf"^(?:[^ -]+[ -]){{{n}}}(.+)$" if from_end else rf"^(.+)(?:[ -][^ -]+){{{n}}}$" for n in (1, 2, 3, 4)]
    parts = _look_up(context, pl.concat(words.select("word", part=pl.col("key").str.extract(p)) for p in patterns))
    # A head that the wordnet lacks may become a hypernym itself.
    parts = parts.filter(pl.col("known") | (~pl.col("part").str.contains("[ -]") & head))
    return context.weights(parts.with_columns(weight=0.4 ** pl.int_range(pl.len()).over("word")))


def _lookalikes(context: Context, spelling: pl.Expr) -> Matrix:
    """The known words that come just before and after each word in alphabetical order, by how much they share."""
    vocabulary = context.vocabulary
    used = np.flatnonzero(vocabulary.known | context.wanted)
    spellings = np.zeros(len(vocabulary), dtype=f"S{COMPARED_BYTES}")
    spellings[used] = vocabulary.words.select("key")[used].select(spelling.cast(pl.Binary)).to_series().to_numpy()
    known = np.flatnonzero(vocabulary.known)
    known = known[np.argsort(spellings[known], kind="stable")]
    words = np.flatnonzero(context.wanted)
    # A known word steps over itself, so that it has as many neighbours as a new word has.
    before = np.searchsorted(spellings[known], spellings[words])[:, None] - np.arange(1, LOOKALIKES + 1)
    after = before[:, :1] + vocabulary.known[words, None] + np.arange(1, LOOKALIKES + 1)
    places = np.hstack([before, after])
    row, column = np.nonzero((places >= 0) & (places < len(known)))
    word, other = words[row], known[places[row, column]]
    letters = spellings.view(np.uint8).reshape(len(spellings), COMPARED_BYTES)
    lengths = np.char.str_len(spellings)
    differs = letters.take(word, axis=0) != letters.take(other, axis=0)
    first = differs.argmax(axis=1)
    shared = np.where(differs[np.arange(len(first)), first], first, lengths[word])
    longer = np.maximum(lengths[word], lengths[other])
    weight = np.minimum(shared / 8, 1) * (shared / longer) ** 2
    return context.weights(pl.DataFrame({"word": word, "other": other, "weight": weight}).filter(shared >= 3))


def _wanted(context: Context) -> pl.DataFrame:
    return context.spelled_out.to_frame("key").with_row_index("word").filter(context.wanted)


def _look_up(context: Context, parts: pl.DataFrame) -> pl.DataFrame:
    words = context.vocabulary.words.select(part="key", known=context.vocabulary.known).with_row_index("other")
    return parts.join(words, on="part", maintain_order="left")
