"""A run's options as command-line flags."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from extraction.evidence.methods import METHODS
from extraction.evidence.options import SENSES, STARTS, Options
from lexicon_app.learning.suggestions import read_word_list
from lexicon_app.runs.forms import OptionsForm, read_seeds

#: For each list: the flag for one item, and what reads a file of them.
LISTS = {
    "words": ("--word", read_word_list),
    "concepts": ("--concept", read_word_list),
    "seeds": ("--seed", read_seeds),
}
CHOICES = {"senses": SENSES, "start": STARTS, "pmi": ["1", "2", "3"]}


def add_flags(parser: CommandParser, names: Sequence[str] = tuple(OptionsForm.base_fields)) -> None:
    parser.add_argument(
        "--method", action="append", default=[], metavar="NAME", help=f"use only these: {', '.join(METHODS)}"
    )
    for name in names:
        flag, label = "--" + name.replace("_", "-"), str(OptionsForm.base_fields[name].label).lower()
        default = getattr(Options, name)
        if name in LISTS:
            example = "HYPONYM,HYPERNYM" if name == "seeds" else "WORD"
            parser.add_argument(
                LISTS[name][0], action="append", default=[], dest=name, metavar=example, help=f"one of the {label}"
            )
            parser.add_argument(flag, type=Path, dest=f"{name}_file", metavar="FILE", help="a file of them")
        elif name == "source":
            parser.add_argument(flag, metavar="NAME", help="a search source (default: the project's corpora)")
        elif isinstance(default, bool):
            parser.add_argument(flag, action="store_true", help=label)
        else:
            choices = CHOICES.get(name)
            parser.add_argument(
                flag, choices=choices, metavar=None if choices else "N", help=f"{label} (default: {default})"
            )


def options_from(flags: dict[str, Any]) -> dict[str, Any]:
    for name, (_, read) in LISTS.items():
        if path := flags.get(f"{name}_file"):
            flags[name] = [*flags[name], *read(path, str(path))]
    return OptionsForm(flags).options()
