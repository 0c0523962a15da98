"""Hide a fifth of a wordnet's nouns, extract from a corpus, and print the quality, the speed-up and the memory."""

import tempfile
import time
from pathlib import Path

from threadpoolctl import threadpool_limits

from benchmarks.harness import Row, candidate_rows, create_project, exported, genus, quality_arguments, show
from benchmarks.hiding import hide
from benchmarks.scoring import Truth, best_rows, figures, judge
from extraction.analysis.language import get_language
from extraction.analysis.pipelines import locate_pipeline
from extraction.evidence.methods import METHODS, choose_methods
from extraction.progress import cores
from extraction.reading.corpus import read_corpus

BASELINE_SAMPLE_WORDS = 150_000


def parsing_seconds(corpus: Path, language: str) -> float:
    """What spaCy would need to tag and parse the corpus if it used every core perfectly, judged from an even sample."""
    import spacy

    texts = [paragraph.text for paragraph in read_corpus(corpus)]
    sizes = [text.count(" ") + 1 for text in texts]
    stride = max(1, sum(sizes) // BASELINE_SAMPLE_WORDS)
    nlp = spacy.load(locate_pipeline(get_language(language)), exclude=["ner"])
    with threadpool_limits(1):
        start = time.perf_counter()
        sum(1 for _ in nlp.pipe(texts[::stride], batch_size=64))
        return (time.perf_counter() - start) * sum(sizes) / sum(sizes[::stride]) / cores()


def main() -> None:
    parser = quality_arguments(__doc__, salted=True)
    parser.add_argument("--links", action="store_true", help="hide senses and links too")
    parser.add_argument(
        "--without", action="append", default=[], choices=METHODS, help="then extract again without this"
    )
    options = parser.parse_args()
    truth = Truth([options.wordnet, *options.lender], options.language)

    def quality(queue: list[Row]) -> dict[str, float]:
        return figures([judge(row, truth, options.salt) for row in best_rows(queue)])

    if options.candidates:
        show(quality(candidate_rows(options.candidates)))
        return
    with tempfile.TemporaryDirectory() as scratch:
        home, reduced = options.home or Path(scratch), Path(scratch) / "reduced.xml"
        slug = f"{options.language}-{options.salt}{'-links' * options.links}"
        hide(options.wordnet, reduced, options.salt, links=options.links)
        creating = create_project(home, slug, options, reduced)
        costs = [genus(home, "add_corpus", slug, options.corpus), genus(home, "extract", slug)]
        retraining = genus(home, "retrain", slug)
        baseline, seconds = parsing_seconds(options.corpus, options.language), sum(cost.seconds for cost in costs)
        show(quality(exported(home, slug)))
        show(
            {
                "seconds for spaCy to parse": baseline,
                "seconds for add_corpus and extract": seconds,
                "speed-up": baseline / seconds,
                "speed-up counting create_project": baseline / (seconds + creating.seconds),
                "retrain, as a share of that extraction": retraining.seconds / seconds,
                "peak memory, GB": max(cost.peak_bytes for cost in costs) / 1e9,
            }
        )
        for left_out in options.without:
            others = [name for name in choose_methods((), get_language(options.language)) if name != left_out]
            genus(home, "extract", slug, *(f"--method={name}" for name in others))
            show(
                {
                    f"without {left_out}: {name}": value
                    for name, value in quality(exported(home, slug)).items()
                    if name in ("near@60%", "exact@60%")
                }
            )


if __name__ == "__main__":
    main()
