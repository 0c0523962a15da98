"""The corpus's terms: every shard's spellings, merged by lemma."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np
import polars as pl

from extraction.analysis.counting import add_up, in_groups
from extraction.analysis.language import Language
from extraction.analysis.lemmas import only_looks_plural, singular, singulars_by_pipeline
from extraction.analysis.shard import Analysis
from extraction.analysis.spellings import COUNTS
from extraction.arrays import Ints

# In a corpus of more tokens than this, a phrase that occurs once is not worth an editor's time.
SMALL_CORPUS_TOKENS = 400_000
# In a very large one it has to occur once in this many tokens, which keeps the number of terms in bounds.
TOKENS_PER_USE = 12_000_000
SPELLINGS_PER_TERM = 2
MAX_TERM_CHARACTERS = 80


def key_of(text: pl.Expr) -> pl.Expr:
    """`extraction.wordnet.index.word_key` for a column."""
    return text.str.to_lowercase().str.replace_many(["’", "_"], ["'", " "])


def merge_terms(
    analyses: Sequence[Path], known: pl.Series, decided: Collection[str], language: Language
) -> tuple[pl.DataFrame, list[Ints]]:
    """The terms, and for each shard the term that each of its spellings stands for, or -1.

    A term has a key, a lemma as a dictionary would spell it, its other spellings, its plural and counts of its uses.
    `known` holds the keys of the wordnet's nouns.
    """
    tokens = sum(int(Analysis.read(folder, "forms")["count"].sum()) for folder in analyses)
    least = 1 if tokens < SMALL_CORPUS_TOKENS else max(2, tokens // TOKENS_PER_USE)
    is_known = key_of(pl.col("text")).is_in(known.implode())
    spellings = add_up(analyses, "spellings", least // SPELLINGS_PER_TERM, is_known | (pl.col("defined") > 0))
    forms = add_up(analyses, "forms", least // SPELLINGS_PER_TERM, is_known)
    forms = forms.group_by(word=key_of(pl.col("text"))).agg(pl.col("count").cast(pl.Int64).sum())
    spellings = spellings.filter(pl.col("text").str.len_chars() <= MAX_TERM_CHARACTERS)
    spellings = _frequent(_lemmatise(spellings, forms, known, language), least, known)
    # Without its namesake a phrase may be too rare after all.
    spellings = _frequent(_without_namesakes(spellings), least, known)
    words = _merge_variants(
        spellings.group_by("key").agg(pl.col(COUNTS).sum()).join(_best_spelling(spellings), on="key"),
        known,
        decided,
        language,
    )
    variants = pl.col("lemma").filter(pl.col("key") != pl.col("main")).sort().str.join(", ")
    terms = words.group_by("main").agg(pl.col(COUNTS).sum(), variants=variants).rename({"main": "key"})
    terms = terms.join(words.select("key", "lemma"), on="key").sort("key")
    spellings = spellings.join(words.select("key", "main"), on="key").with_columns(key="main")
    terms = _add_word_counts(terms, spellings, forms).join(
        _plural_forms(spellings), on="key", how="left", maintain_order="left"
    )
    numbers = spellings.join(terms.select("key").with_row_index("term"), on="key").select(
        "text", pl.col("term").cast(pl.Int32)
    )
    by_shard = []
    for group in in_groups(analyses, "spellings", ["text"]):
        found = pl.concat(group).join(numbers, on="text", how="left", maintain_order="left")
        by_shard += np.split(found["term"].fill_null(-1).to_numpy(), np.cumsum([len(table) for table in group])[:-1])
    return terms, by_shard


def _frequent(spellings: pl.DataFrame, least: int, known: pl.Series) -> pl.DataFrame:
    """Leave out rare phrases that neither the wordnet nor the text vouches for. Most "X of Y" are no terms."""
    uses = spellings.select("key", pl.col("count", "defined", "complemented").sum().over(pl.col("key").hash()))
    needed = pl.when(pl.col("complemented") > 0).then(2 * least).otherwise(least)
    single = ~pl.col("key").str.contains(" ", literal=True)
    kept = (pl.col("count") >= needed) | (pl.col("defined") > 0) | single | pl.col("key").is_in(known.implode())
    return spellings.filter(uses.select(kept).to_series())


def _lemmatise(spellings: pl.DataFrame, forms: pl.DataFrame, known: pl.Series, language: Language) -> pl.DataFrame:
    """Add each spelling's `lemma`, with its head in the singular, and its `key`."""
    head_pattern = r"[^ -]+$" if language.head == "last" else r"^[^ ]+"
    complement = rf" (?:{'|'.join(language.complements) or ' '}) .*"
    spellings = spellings.with_columns(complement=pl.col("text").str.extract(complement, 0).fill_null(""))
    core = pl.col("text").str.strip_suffix(pl.col("complement"))
    spellings = spellings.with_columns(head=core.str.extract(head_pattern, 0))
    is_name = (2 * pl.col("name") > pl.col("count")) & pl.col("head").str.contains(r"^\p{Lu}[^\p{Lu}]*$")
    spellings = spellings.with_columns(is_name=is_name)
    common = (
        spellings.filter(~pl.col("is_name"))
        .group_by(lower=pl.col("head").str.to_lowercase())
        .agg(pl.col("count", "plural").sum())
    )
    singulars = common.filter(2 * pl.col("plural") <= pl.col("count"))
    attested: dict[str, float] = dict(singulars.select("lower", "count").iter_rows())
    nouns = set(known.filter(~known.str.contains(" ", literal=True)).to_list())
    for key in nouns:
        attested[key] = attested.get(key, 0) + 2
    endings = "|".join(re.escape(rule[0]) for rule in language.plural_endings)
    # Most nouns are singular, and end as no plural does.
    may_change = pl.col("lower").str.contains(f"(?:{endings})$") | pl.col("lower").is_in(list(language.irregular))
    common = common.filter(may_change | (pl.col("plural") > 0))
    common = common.join(forms.select(lower="word", uses="count"), on="lower", how="left").fill_null(0)
    lemmas = {
        form: other
        for form, count, plural, uses in common.iter_rows()
        if (other := singular(form, 2 * plural > count, attested, language)) != form
        and (
            form in language.irregular or other in nouns or not only_looks_plural(plural, uses, attested.get(other, 0))
        )
    }
    if not language.plural_endings:
        plurals = (
            spellings.group_by("head")
            .agg(pl.col("count", "plural").sum())
            .filter(2 * pl.col("plural") > pl.col("count"))
        )
        lemmas = singulars_by_pipeline(sorted(plurals["head"]), language)
    heads = spellings["head"].unique()
    respelled = {head: _respell(head, lemmas[head.lower()]) for head in heads.to_list() if head.lower() in lemmas}
    # The plural of an acronym shows by its letter case: "CPUs", but not "campus".
    respelled |= {head: head[:-1] for head in heads.filter(heads.str.contains(r"^\p{Lu}{2,}s$"))}
    lemma_head = pl.col("head").replace(respelled) if respelled else pl.col("head")
    if language.head == "last":
        lemma = core.str.strip_suffix(pl.col("head")) + lemma_head + pl.col("complement")
    else:
        rest = pl.col("text").str.strip_prefix(pl.col("head"))
        lemma = lemma_head + pl.when(lemma_head != pl.col("head")).then(_agreeing(rest, spellings, language)).otherwise(
            rest
        )
    # "Beatles" and "AIDS" keep their s.
    unchanged = pl.col("is_name") | pl.col("head").str.contains(r"^\p{Lu}+$")
    # So do "pons" and "Maxwell's equations", if the wordnet has them like that and lacks the singular.
    listed = key_of(pl.col("text")).is_in(known.implode()) & ~key_of(lemma).is_in(known.implode())
    unchanged |= listed & ~pl.col("head").str.to_lowercase().is_in(list(language.irregular))
    # Most spellings are their own lemma.
    changing = spellings["head"].is_in(list(respelled))
    spellings = pl.concat(
        [
            spellings.filter(changing).with_columns(lemma=pl.when(unchanged).then("text").otherwise(lemma)),
            spellings.filter(~changing).with_columns(lemma="text"),
        ]
    )
    return spellings.with_columns(
        pl.col("lemma").str.replace_all("’", "'", literal=True),
        key=key_of(pl.col("lemma")),
        capitalised_name=pl.col("is_name") & (pl.col("opening") < pl.col("count")),
    ).drop("head", "complement", "is_name")


def _agreeing(rest: pl.Expr, spellings: pl.DataFrame, language: Language) -> pl.Expr:
    """The words after a head, with its adjectives in the singular: "ácidos grasos de cadenas" keeps only "cadenas"."""
    linked = rf" (?:{'|'.join(language.linkers)}) .*"
    words = spellings.select(pl.col("text").str.split(" ").alias("word"), "count").explode("word")
    attested = dict(words.group_by("word").sum().iter_rows())
    singulars = {word: singular(word, True, attested, language) for word in attested if word.islower()}
    adjectives = rest.str.replace(linked, "").str.split(" ").list.eval(pl.element().replace(singulars)).list.join(" ")
    return adjectives + rest.str.extract(linked, 0).fill_null("")


def _respell(form: str, lemma: str) -> str:
    """The lemma in the form's letter case: "CPUs" gives "CPU"."""
    shared = next((place for place, (a, b) in enumerate(zip(form.lower(), lemma, strict=False)) if a != b), len(lemma))
    return form[:shared] + lemma[shared:] if len(form.lower()) == len(form) else lemma


def _without_namesakes(spellings: pl.DataFrame) -> pl.DataFrame:
    """Where a word is in real use in lower case, leave out the name: sentences on Turkey say nothing about turkeys."""
    lower, total = pl.col("lower"), pl.col("total")
    in_lower_case = pl.col("count") * ~pl.col("text").str.contains(r"\p{Lu}")
    uses = spellings.select("key", lower=in_lower_case, total="count").group_by("key").sum()
    in_use = uses.filter((2 * lower >= total) | ((lower >= 3) & (50 * lower >= total)), lower < total)["key"]
    return spellings.filter(~(pl.col("capitalised_name") & pl.col("key").is_in(in_use.implode())))


def _best_spelling(spellings: pl.DataFrame) -> pl.DataFrame:
    """The commonest spelling, where a capital that only opens a sentence doesn't count."""
    lemma = pl.col("lemma")
    plain_capital = lemma.str.contains(r"^\p{Lu}[^\p{Lu}.]+(?: [\p{Lu}0-9]+\b[^\p{Lu}]*)?$") & (
        2 * pl.col("name") <= pl.col("count")
    )
    lowered = pl.when(plain_capital).then(lemma.str.head(1).str.to_lowercase() + lemma.str.slice(1)).otherwise(lemma)
    votes = pl.concat(
        [
            spellings.select("key", "lemma", votes=(pl.col("count") - pl.col("opening")).cast(pl.Float64)),
            spellings.filter(pl.col("opening") > 0).select("key", lemma=lowered, votes=pl.col("opening") / 1000),
        ]
    )
    tally = votes.group_by("key", "lemma").agg(pl.col("votes").sum().round(3))
    return tally.sort("votes", "lemma", descending=True).unique("key", keep="first").select("key", "lemma")


def _merge_variants(
    words: pl.DataFrame, known: pl.Series, decided: Collection[str], language: Language
) -> pl.DataFrame:
    """Add `main`: the key under which a new word and its other spellings ("ice-cream", "ice cream") are one term.

    A spelling that the wordnet has stays apart, so that a new spelling of it can be proposed as a synonym.
    """
    plain = pl.col("key")
    for pattern, replacement in language.spelling_variants:
        plain = plain.str.replace_all(pattern, replacement)
    words = words.with_columns(plain=plain.str.replace_all("[ -]", ""), decided=pl.col("key").is_in(list(decided)))
    mergeable = ~pl.col("key").is_in(known.implode()) & (2 * pl.col("name") <= pl.col("count"))
    best = words.filter(mergeable).sort("decided", "count", "key", descending=True).unique("plain", keep="first")
    words = words.join(best.select("plain", main="key"), on="plain", how="left")
    return words.with_columns(main=pl.when(mergeable, ~pl.col("decided")).then("main").otherwise("key"))


def _add_word_counts(terms: pl.DataFrame, spellings: pl.DataFrame, forms: pl.DataFrame) -> pl.DataFrame:
    """How often a term's first and last words occur at all, in any word class."""
    inflected = spellings.select("key", word=key_of(pl.col("text"))).unique().join(forms, on="word")
    uses = pl.concat([inflected.group_by(word="key").agg(pl.col("count").sum()), forms]).group_by("word").max()

    def uses_of(pattern: str) -> pl.Expr:
        return pl.col("key").str.extract(pattern, 0).replace_strict(uses["word"], uses["count"], default=1)

    return terms.with_columns(first_uses=uses_of(r"^[^ ]+"), last_uses=uses_of(r"[^ ]+$"))


def _plural_forms(spellings: pl.DataFrame) -> pl.DataFrame:
    """Each term's commonest plural, as a key."""
    forms = spellings.select("key", "plural", plural_form=key_of(pl.col("text")), lemma=key_of(pl.col("lemma")))
    inflected = forms.filter(pl.col("plural_form") != pl.col("lemma"), pl.col("lemma") == pl.col("key"))
    return (
        inflected.sort("plural", "plural_form", descending=True)
        .unique("key", keep="first")
        .select("key", "plural_form")
    )
