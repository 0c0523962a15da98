"""A run's methods and options. The page, the command and the API all check theirs with this form."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from django import forms

from extraction.errors import InputError
from extraction.evidence.options import SENSES, STARTS, Options
from extraction.reading.paragraphs import clean
from extraction.reading.sheets import read_sheet
from lexicon_app.learning.suggestions import distinct_words
from lexicon_app.sources.models import SearchSource

MAX_SEEDS = 200
SEED_HEADER = ["hyponym", "hypernym"]
TRAINING = ["least_pairs", "least_patterns", "senses", "known_hypernyms", "parse_words"]


class WordsField(forms.Field):
    """One word a line, or a list."""

    widget = forms.Textarea(attrs={"rows": 3, "dir": "auto"})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list | tuple) else value

    def to_python(self, value: Any) -> Any:
        lines = [str(line) for line in value] if isinstance(value, list) else str(value or "").splitlines()
        try:
            return self.read([line for line in lines if line.strip()])
        except InputError as error:
            raise forms.ValidationError(str(error)) from error

    def read(self, lines: list[str]) -> list[Any]:
        return distinct_words(lines) if lines else []


class SeedsField(WordsField):
    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, list | tuple):
            return value
        # A tab parts the two words where one holds a comma, as "2,4-D" does.
        return "\n".join(("\t" if re.search("[,;]", "".join(pair)) else ", ").join(pair) for pair in value)

    def read(self, lines: list[str]) -> list[Any]:
        pairs = [
            [clean(word) for word in re.split("\t" if "\t" in line else "[,;]", line) if word.strip()] for line in lines
        ]
        for number, pair in enumerate(pairs, 1):
            if len(pair) != len(SEED_HEADER):
                raise InputError(
                    f"Pair {number} is “{lines[number - 1][:60]}”. Write a hyponym, a comma and its hypernym."
                )
            distinct_words(pair)
        if len(pairs) > MAX_SEEDS:
            raise InputError(f"That is {len(pairs):,} seed pairs. Give at most {MAX_SEEDS}.")
        return pairs


def _source_choices() -> list[tuple[str, str]]:
    return [("", "This project’s corpora"), *SearchSource.objects.values_list("name", "name")]


class OptionsForm(forms.Form):
    """A field that is left empty keeps its default."""

    least_pairs = forms.IntegerField(
        min_value=1,
        max_value=1000,
        label="Pairs that a learned pattern needs",
        help_text="Lower it for a small corpus.",
    )
    least_patterns = forms.IntegerField(
        min_value=1,
        max_value=1000,
        label="Patterns that a pair needs",
        help_text="For the lexical and dependency methods.",
    )
    senses = forms.ChoiceField(
        choices=list(zip(SENSES, ["All senses", "First senses", "Words with one sense"], strict=True)),
        label="Train patterns on",
    )
    known_hypernyms = forms.BooleanField(label="Propose only parents that have hyponyms already")
    parse_words = forms.IntegerField(
        min_value=1000, max_value=10**10, label="Words to parse", help_text="For the dependency method."
    )
    source = forms.ChoiceField(
        choices=_source_choices,
        label="Search in",
        help_text="Any source but the corpora is sent the words that are searched for.",
    )
    budget = forms.IntegerField(min_value=1, max_value=100_000, label="Most requests to that source")
    words = WordsField(label="Words to search for", help_text="One a line. With none, the likeliest new terms.")
    seeds = SeedsField(
        label="Seed pairs",
        help_text="One a line, such as “apple, fruit”. With none, accepted relations and then the wordnet’s.",
    )
    concepts = WordsField(
        label="Concepts to find hyponyms of", help_text="One a line. With none, the seeds’ hypernyms."
    )
    pmi = forms.TypedChoiceField(
        coerce=int, choices=[(n, f"pmi{n}") for n in (1, 2, 3)], label="Measure of association"
    )
    start = forms.ChoiceField(
        choices=list(zip(STARTS, ["F-measure", "Association with the seeds"], strict=True)),
        label="First confidence of patterns",
    )
    iterations = forms.IntegerField(min_value=1, max_value=20, label="Iterations")

    def __init__(self, data: Mapping[str, Any] | None = None, options: Options | None = None) -> None:
        super().__init__(data, initial=vars(options or Options()))
        for field in self.fields.values():
            field.required = False

    def options(self) -> dict[str, Any]:
        if not self.is_valid():
            name, errors = next(iter(self.errors.items()))
            raise InputError(f"{self.fields[name].label} ({name}): {errors[0]}")
        return {name: value for name, value in self.cleaned_data.items() if value}


def read_seeds(path: Path, name: str) -> list[str]:
    """A table with the columns hyponym and hypernym, or with just two columns, as lines for the form."""

    def is_header(cells: list[str]) -> bool:
        return set(SEED_HEADER) <= {cell.lower() for cell in cells}

    columns = [0, 1]
    if rows := read_sheet(path, name, is_header):
        header = [cell.lower() for cell in rows.pop(0)[1]]
        columns = [header.index(column) for column in SEED_HEADER]
    else:
        rows = read_sheet(path, name, lambda cells: len(cells) > 1 and all(cells[:2]))
    if not rows:
        raise InputError(f"{name}: no row has a hyponym and a hypernym.")
    pairs = {
        number: [cells[column] for column in columns if column < len(cells) and cells[column]] for number, cells in rows
    }
    for number, pair in pairs.items():
        if len(pair) < len(columns):
            raise InputError(f"{name}, row {number}: it needs both a hyponym and a hypernym.")
    return ["\t".join(pair) for pair in pairs.values()]
