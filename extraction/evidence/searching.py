"""Running the methods that search, before the ranking."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from extraction.errors import InputError
from extraction.evidence.bootstrap.votes import search_instances
from extraction.evidence.findings import Finding, Findings
from extraction.evidence.votes import Material
from extraction.evidence.web import search_around
from extraction.progress import Progress, between, quietly
from extraction.ranking.model import shipped
from extraction.ranking.termhood import Termhood
from extraction.search.client import OutOfBudget
from extraction.search.passages import Nouns
from extraction.search.source import Source
from extraction.wordnet.additions import Relation
from extraction.wordnet.vocabulary import Vocabulary

SEEDS = 25
WORDS = 1500


def search(material: Material, source: Source, progress: Progress = quietly) -> tuple[Findings, list[str]]:
    """Returns the findings and any notices."""
    options, notices = material.options, []
    vocabulary = material.vocabulary()
    nouns = Nouns(vocabulary, material.language, complete=bool(material.language.pipeline) and not options.source)
    found: list[Finding] = []
    try:
        if "bootstrap" in material.methods:
            options = replace(options, seeds=options.seeds or _seeds(material, vocabulary))
            # `extend` keeps what came before the budget ran out.
            found.extend(search_instances(options, source, nouns, between(progress, 0, 0.5)))
        if "web" in material.methods:
            words = options.words or _likeliest_new_terms(material, vocabulary)
            for done, word in enumerate(words):
                progress(0.5 + 0.5 * done / len(words))
                found.extend(search_around(word, source, nouns))
    except OutOfBudget:
        notices.append(
            f"The search stopped at its budget of {options.budget:,} requests. Extract again to go on from there."
        )
    return Findings.of(found, options.seeds), notices


def _seeds(material: Material, vocabulary: Vocabulary) -> Sequence[Sequence[str]]:
    """The latest accepted pairs, and if those are few, the wordnet's pairs that fixed patterns state most often."""
    accepted = [(each.word, each.target) for each in reversed(material.additions) if each.relation == Relation.HYPERNYM]
    matches = material.evidence.matches.filter("word_whole", pl.col("fixed").is_not_null())
    stated = matches.filter(~vocabulary.is_name[matches["word"].to_numpy()]).group_by("word", "other").len()
    stated = stated.filter(vocabulary.are_hypernyms(stated)).sort("len", "word", "other", descending=True)
    lemmas = vocabulary.words["lemma"]
    known = [
        (lemmas[word], lemmas[other])
        for word, other, _ in stated.unique("other", keep="first", maintain_order=True).head(4 * SEEDS).iter_rows()
    ]
    # A head would be found inside its compound in any sentence at all.
    seeds = [pair for pair in dict.fromkeys([*accepted, *known]) if pair[1] not in pair[0]][:SEEDS]
    if not seeds:
        raise InputError(
            "The bootstrap method needs seed pairs, such as “apple, fruit”. Give some, or accept some relations first."
        )
    return seeds


def _likeliest_new_terms(material: Material, vocabulary: Vocabulary) -> list[str]:
    terms = material.evidence.terms
    if terms.is_empty():
        raise InputError("The web method needs words to search for. Give some, or add a corpus.")
    term = Termhood(material, vocabulary, shipped()).at_a_glance[: len(terms)]
    new = ~(vocabulary.known | vocabulary.is_name)[: len(terms)]
    merit = terms.select("lemma", merit=pl.lit(term**2 * np.log1p(terms["whole"].to_numpy()))).filter(new)
    return merit.sort("merit", "lemma", descending=True).head(WORDS)["lemma"].to_list()
