"""Time and memory as a corpus grows, and what a small upload costs."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from benchmarks.harness import Cost, arguments, genus, home_of, show_table
from extraction.reading.corpus import read_corpus

SMALL_UPLOAD_WORDS = 10_000


def write_text(path: Path, paragraphs: Sequence[str], times: float) -> int:
    """An even sample of the paragraphs, or several copies of them. A copy's number keeps it from being a repeat."""
    sample = paragraphs[:: max(1, round(1 / times))]
    copies = max(1, round(times))
    with path.open("w", encoding="utf-8") as file:
        for copy in range(copies):
            file.writelines(f"{paragraph} [{copy}]\n" if copy else f"{paragraph}\n" for paragraph in sample)
    return copies * sum(paragraph.count(" ") + 1 for paragraph in sample)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument(
        "--times", type=float, nargs="+", default=[0.01, 0.1, 1, 10], help="sizes, where 1 is the corpus"
    )
    options = parser.parse_args()
    paragraphs = [paragraph.text for paragraph in read_corpus(options.corpus)]
    small = SMALL_UPLOAD_WORDS / sum(paragraph.count(" ") + 1 for paragraph in paragraphs)
    with home_of(options) as home:
        rows, wordnets = [], [f"--wordnet={path}" for path in (options.wordnet, *options.lender)]
        for number, times in enumerate([small, *options.times]):
            slug, text = f"size-{number}", home / "text.txt"
            words = write_text(text, paragraphs, times)
            genus(home, "create_project", slug, "--language", options.language, *wordnets)
            costs: list[Cost] = [genus(home, "add_corpus", slug, text), genus(home, "extract", slug)]
            text.unlink()
            seconds, peak = sum(cost.seconds for cost in costs), max(cost.peak_bytes for cost in costs)
            rows.append({"words": f"{words:,}", "seconds": seconds, "peak GB": peak / 1e9})
            show_table("add_corpus and extract", pl.DataFrame(rows))


if __name__ == "__main__":
    main()
