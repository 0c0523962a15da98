"""Rebuild extraction/ranking/model.npz from public corpora and wordnets, and the labels in this folder."""

import argparse
import tempfile
from pathlib import Path

from extraction.ranking.model import SHIPPED
from training.examples import play
from training.fitting import fit_model
from training.scenes import scenes
from training.sources import Sources

FILES = {
    "--english": "English Wikipedia text, a paragraph a line",
    "--dutch": "Dutch Wikipedia text, likewise",
    "--oewn": "Open English WordNet 2024",
    "--omw-en": "Princeton WordNet 3.0, as omw-en 1.4",
    "--omw-nl": "Open Dutch WordNet, as omw-nl 1.4",
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    for option, meaning in FILES.items():
        parser.add_argument(option, type=Path, required=True, metavar="FILE", help=meaning)
    parser.add_argument("--work", type=Path, help="a folder that keeps the analysed corpora for the next run")
    parser.add_argument("--output", type=Path, default=SHIPPED)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        sources = Sources(
            {"en": given.english, "nl": given.dutch},
            {"en": [given.oewn], "princeton": [given.omw_en], "nl": [given.omw_nl, given.omw_en]},
            given.work or Path(scratch),
        )
        examples = []
        for scene in scenes():
            print(scene.language, scene.field, scene.kind.name.lower(), flush=True)
            examples.append(play(scene, sources))
    fit_model(examples).save(given.output)


if __name__ == "__main__":
    main()
