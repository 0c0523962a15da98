from collections.abc import Mapping
from typing import Any

from django import forms

from extraction.errors import InputError
from lexicon_app.sources.models import SearchSource


class SourceForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = SearchSource
        fields = ["name", "kind", "url", "pause", "contact"]


def add_source(fields: Mapping[str, Any]) -> SearchSource:
    form = SourceForm(fields)
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise InputError(f"{form.fields[name].label}: {errors[0]}")
    return form.save()


def source_named(name: str) -> SearchSource:
    if source := SearchSource.objects.filter(name=name).first():
        return source
    raise InputError(f"There is no search source '{name}'. Choose another, or ask an administrator to add it.")
