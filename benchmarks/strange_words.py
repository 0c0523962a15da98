"""Hide a fifth of an English wordnet's nouns, respell them in the corpus, and print how well the text places them."""

import re
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from benchmarks.disguising import disguised, plural, strange_spellings
from benchmarks.harness import Row, quality_arguments, queue_of, show
from benchmarks.hiding import hide
from benchmarks.scoring import Truth, best_rows, harvest, judge, share
from extraction.reading.corpus import read_corpus

WORD, PARENT = "(?P<word>[a-z]+)", "(?P<parent>[a-z]+)"
# Sentences that leave no doubt: both are single words, and what follows the second can't be part of its phrase.
PLAIN_SENTENCES = [
    re.compile(rf"\b{PARENT},? (?:such as|including) (?:the |an? )?{WORD}(?=[,.]| and| or)"),
    re.compile(rf"\b{WORD},? (?:and|or) other {PARENT}(?=[,.]| (?:that|of|in|are))"),
    re.compile(rf"\b{WORD} is an? (?:(?:kind|type|form) of )?{PARENT}(?=[,.]| (?:that|which|in|used|with))"),
]


def statements(paragraph: str, real: dict[str, str]) -> Iterator[tuple[str, str]]:
    """What plain sentences say of made-up words: (the real word, its hypernym as written)."""
    for pattern in PLAIN_SENTENCES:
        for match in pattern.finditer(paragraph.lower()):
            if word := real.get(match["word"].removesuffix("s")):
                yield word, match["parent"]


def stated_hypernyms(said: Iterable[tuple[str, str]], truth: Truth) -> dict[str, set[int]]:
    """The words that a plain sentence puts under a true hypernym, each with the senses in which that is true."""
    lemmas = {plural(noun): noun for noun in truth.common} | {noun: noun for noun in truth.common}
    stated: dict[str, set[int]] = defaultdict(set)
    for word, parent in said:
        if parent in lemmas and (senses := truth.ancestors(word).intersection(truth.senses[lemmas[parent]])):
            stated[word] |= senses
    return stated


def figures(
    queue: Sequence[Row], real: dict[str, str], stated: dict[str, set[int]], truth: Truth, salt: str
) -> dict[str, float]:
    rows = best_rows(row | {"hyponym": real[row["hyponym"]]} for row in queue if row["hyponym"] in real)
    near = [judge(row, truth, salt).near for row in rows]
    heeded = {
        row["hyponym"]
        for row, is_near in zip(rows, near, strict=True)
        if is_near or truth.number.get(row["hypernym_synset"]) in stated.get(row["hyponym"], ())
    }
    return {
        "words": len(rows),
        "near": sum(near),
        "near@60%": harvest(near, 0.6),
        "stated": len(stated),
        "heeded": share([word in heeded for word in stated]),
    }


def main() -> None:
    parser = quality_arguments(__doc__, salted=True)
    parser.add_argument("--short", action="store_true", help="keep only the paragraphs that seem to state a hypernym")
    options = parser.parse_args()
    real, said = strange_spellings(options.wordnet, options.salt), []
    with tempfile.TemporaryDirectory() as scratch:
        reduced, corpus = Path(scratch) / "reduced.xml", Path(scratch) / "strange.txt"
        with corpus.open("w", encoding="utf-8") as file:
            for text in disguised((paragraph.text for paragraph in read_corpus(options.corpus)), real):
                said += (own := list(statements(text, real)))
                if own or not options.short:
                    print(text, file=file)
        if not options.candidates:
            hide(options.wordnet, reduced, options.salt)
        queue = queue_of(options, reduced, corpus)
    truth = Truth([options.wordnet], options.language)
    show(figures(queue, real, stated_hypernyms(said, truth), truth, options.salt))


if __name__ == "__main__":
    main()
