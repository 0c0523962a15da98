"""The tables of Tjong Kim Sang, Hofmann and de Rijke, on any wordnet and corpus. docs/studies.md has the results."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from benchmarks.harness import arguments, extracted, home_of, show_table
from extraction.analysis.plurals import Plurals
from extraction.arrays import Flags, Ints, Matrix, matrix, row_numbers, strongest
from extraction.evidence.combined import combined_score
from extraction.evidence.conjunctions import sibling_pairs
from extraction.evidence.findings import Findings
from extraction.evidence.morphology import heads_and_suffixes
from extraction.evidence.options import TEST_FOLDS
from extraction.evidence.pair_patterns import PairPatterns
from extraction.evidence.regression import Lessons, cap_negatives, lessons, out_of_fold
from extraction.evidence.supervised import STRENGTH
from extraction.evidence.votes import Context, Material
from extraction.evidence.web import AND, SUCH_AS, search_around
from extraction.progress import quietly
from extraction.ranking.evaluation import bootstrap_p, scores
from extraction.ranking.job import Job
from extraction.ranking.validation import distances
from extraction.reading.corpus import read_corpus
from extraction.search.passages import Nouns
from extraction.search.source import Source
from extraction.wordnet.vocabulary import Vocabulary

WEB_WORDS = 1500
THRESHOLD = 0.5
# The paper lists patterns that place more than 46 words of a corpus many times as large.
LEAST_HYPONYMS = 10
Row = dict[str, Any]


def context_of(material: Material) -> Context:
    """For every lower-case noun that the wordnet gives a hypernym, whether or not the corpus has it."""
    job = Job(replace(material, methods=["hearst"], memo_folder=None))
    lower = job.vocabulary.words["lemma"].str.contains(r"^\p{Ll}").to_numpy()
    job.vote(lower & (np.diff(job.vocabulary.parent_words.indptr) > 0), quietly)
    return job.context


def by_word(method: str, weights: Matrix, words: Ints, vocabulary: Vocabulary) -> Row:
    """Each word's best known hypernym, which is right if it is any ancestor."""
    best = weights[words].multiply(vocabulary.known).tocsr()
    best.eliminate_zeros()
    best = strongest(best, 1)
    steps = distances(words[row_numbers(best)], best.indices, vocabulary)
    figures = scores(int((steps > 0).sum()), len(steps), len(words))._asdict()
    return {"method": method, **figures, "distance": float(steps.sum() / max(1, int((steps > 0).sum())))}


def morphology(context: Context) -> Matrix:
    return sum(strongest(vote.weights, 1).sign() for vote in heads_and_suffixes(context))


def table_1(context: Context) -> pl.DataFrame:
    table, vocabulary = context.material.pair_patterns["lexical"], context.vocabulary
    plain = table.feature_texts.str.contains(r"^HYP\w+-(sg|pl) .*HYP\w+-(sg|pl)$").to_numpy()
    uses = table.ordered.filter(plain[table.ordered["feature"].to_numpy()])
    uses = uses.filter(context.wanted[uses["word"].to_numpy()] & vocabulary.known[uses["other"].to_numpy()])
    right = vocabulary.are_hypernyms(uses)
    steps = np.zeros(len(uses))
    steps[right] = distances(uses["word"].to_numpy()[right], uses["other"].to_numpy()[right], vocabulary)
    found = (
        uses.with_columns(right=right, steps=steps)
        .group_by("feature")
        .agg(
            precision=pl.col("right").mean(),
            recall=pl.col("word").filter("right").n_unique() / int(context.wanted.sum()),
            distance=pl.col("steps").filter("right").mean(),
        )
    )
    found = (
        found.filter(pl.col("recall") * int(context.wanted.sum()) > LEAST_HYPONYMS)
        .sort("precision", descending=True)
        .head(10)
    )
    return found.select(table.feature_texts.gather(found["feature"]), pl.exclude("feature"))


def table_2(context: Context) -> Iterator[Row]:
    vocabulary, matches, words = context.vocabulary, context.evidence.matches, np.flatnonzero(context.wanted)
    matches = matches.filter("word_whole", vocabulary.known[matches["other"].to_numpy()]).with_columns(weight=1.0)
    such_as, g = context.weights(matches.filter(fixed=0)), context.weights(sibling_pairs(context))
    yield by_word(context.language.patterns[0].name, such_as, words, vocabulary)
    word, other, features = context.material.pair_patterns["lexical"].features()
    fitted = out_of_fold(features, lessons(vocabulary, word, other, "all"), word % TEST_FOLDS, STRENGTH)
    accepted = fitted.probabilities * (fitted.probabilities >= THRESHOLD) if fitted else 0
    yield by_word("combined patterns", matrix(word, other, accepted, such_as.shape), words, vocabulary)
    yield by_word("conjunctions", combined_score(0 * g, g, vocabulary.parent_words), words, vocabulary)
    yield by_word("s(h, w)", combined_score(such_as, g, vocabulary.parent_words), words, vocabulary)
    yield by_word("morphology", morphology(context), words, vocabulary)


def table_3(context: Context, source: Source) -> Iterator[Row]:
    vocabulary, parents = context.vocabulary, context.vocabulary.parent_words
    words = np.sort(np.random.default_rng(0).permutation(np.flatnonzero(context.wanted))[:WEB_WORDS])
    nouns = Nouns(vocabulary, context.language)
    found = Findings.of(
        each for word in vocabulary.words["lemma"].gather(words) for each in search_around(word, source, nouns)
    )
    context = replace(context, material=replace(context.material, findings=found))
    f, g, spelled = context.weights(context.found(SUCH_AS)), context.weights(context.found(AND)), morphology(context)
    yield by_word("search: such as", f, words, vocabulary)
    yield by_word("search: and", combined_score(0 * g, g, parents), words, vocabulary)
    yield by_word("morphology", spelled, words, vocabulary)
    yield by_word("search: and + morphology", combined_score(spelled, g, parents), words, vocabulary)


def predicted(features: Matrix, taught: Lessons, word: Ints, other: Ints) -> Flags:
    """By 10-fold cross-validation over pairs. The two orders of a pair share a fold."""
    fitted = out_of_fold(features, taught, (word + other) % TEST_FOLDS, STRENGTH)
    return fitted.probabilities >= THRESHOLD if fitted else np.zeros(len(word), dtype=bool)


def by_pair(proposed: Flags, related: Flags) -> Row:
    figures = scores(int((proposed & related).sum()), int(proposed.sum()), int(related.sum()))
    return {"pairs": len(related), "positive": int(related.sum()), **figures._asdict()}


def table_5(table: PairPatterns, vocabulary: Vocabulary) -> Iterator[Row]:
    word, other, features = table.features()
    sets = {
        senses: cap_negatives(lessons(vocabulary, word, other, senses)) for senses in ("all", "first", "monosemous")
    }
    size = sets["monosemous"].labelled.sum()
    for name, senses, limit in zip("abcde", [*sets, "all", "first"], [size] * 3 + [None] * 2, strict=True):
        rows = np.random.default_rng(0).permutation(np.flatnonzero(sets[senses].labelled))[:limit]
        taught = Lessons(sets[senses].related[rows], np.ones(len(rows), dtype=bool))
        proposed = predicted(features[rows], taught, word[rows], other[rows])
        yield {"set": f"{name}: {senses}", **by_pair(proposed, taught.related)}


def tables_6_and_7(material: Material, vocabulary: Vocabulary, senses: str) -> None:
    """Tested on every pair of known words whose hypernym has hyponyms."""
    has_hyponyms = np.bincount(vocabulary.parent_words.indices, minlength=len(vocabulary)) > 0
    rows, answers = [], []
    for name, table in material.pair_patterns.items():
        word, other, features = table.features()
        taught = lessons(vocabulary, word, other, senses)
        tested = vocabulary.known[word] & has_hyponyms[other]
        proposed, related = predicted(features, taught, word, other)[tested], taught.related[tested]
        rows.append({"patterns": name, **by_pair(proposed, related)})
        answers.append(pl.DataFrame({"word": word[tested], "other": other[tested], name: proposed, "related": related}))
        uses, hits = features[tested].sum(axis=0), related.astype(np.float32) @ features[tested]
        best = np.argsort(-hits / (uses + related.sum()), kind="stable")[:5]
        if senses == "all":
            top = [
                {
                    "pattern": table.feature_texts[int(n)],
                    "positive": int(hits[n]),
                    **scores(float(hits[n]), float(uses[n]), int(related.sum()))._asdict(),
                }
                for n in best
            ]
            show_table(f"Table 7: {name}", pl.DataFrame(top))
    both = answers[0].join(answers[1], on=["word", "other", "related"], how="full", coalesce=True).fill_null(False)
    related = both["related"].to_numpy()
    lexical, dependency = (
        (both[name].to_numpy(), both[name].to_numpy() & related) for name in ("lexical", "dependency")
    )
    p = bootstrap_p(dependency, lexical, related)
    show_table(
        f"Table 6, trained on {senses} senses. Over the pairs of both, p for dependency > lexical is {p:.4f}",
        pl.DataFrame(rows),
    )


def plural_accuracy(context: Context) -> float:
    """By 10-fold cross-validation on the plurals that the corpus has for the wordnet's single words."""
    words = context.vocabulary.words.filter(context.vocabulary.known, ~pl.col("key").str.contains(" "))
    pairs, right = words.select("key", "plural_form").drop_nulls().rows(), 0
    for fold in range(TEST_FOLDS):
        learner = Plurals(dict(pair for n, pair in enumerate(pairs) if n % TEST_FOLDS != fold), context.language)
        right += sum(learner.guess(singular) == plural for singular, plural in pairs[fold::TEST_FOLDS])
    return right / len(pairs)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--study", choices=["search", "parse"], required=True, help="Tables 1 to 3, or 5 to 7")
    options = parser.parse_args()
    with home_of(options) as home:
        from lexicon_app.runs.gathering import material_of, source_of

        if options.study == "parse":
            run = extracted(
                home, options, options.corpus, "--method=lexical", "--method=dependency", f"--parse-words={10**10}"
            )
            material = material_of(run)
            vocabulary = context_of(material).vocabulary
            show_table("Table 5", pl.DataFrame(table_5(material.pair_patterns["dependency"], vocabulary)))
            for senses in ("monosemous", "all"):
                tables_6_and_7(material, vocabulary, senses)
            return
        run = extracted(home, options, options.corpus, "--method=lexical", "--method=web", "--word=example")
        context = context_of(material_of(run))
        print(f"{int(context.wanted.sum()):,} nouns. The plural learner is right for {plural_accuracy(context):.1%}.")
        show_table("Table 1", table_1(context))
        show_table("Table 2", pl.DataFrame(table_2(context)))
        with source_of(run) as source:
            show_table("Table 3: a search of the whole corpus", pl.DataFrame(table_3(context, source)))
        part = Path(home) / f"twentieth-{options.corpus.stem}.txt"
        part.write_text(
            "\n".join([paragraph.text for paragraph in read_corpus(options.corpus)][::20]), encoding="utf-8"
        )
        context = context_of(material_of(extracted(home, options, part, "--method=lexical")))
        show_table("Table 3: a twentieth of the corpus", pl.DataFrame(table_2(context)))


if __name__ == "__main__":
    main()
