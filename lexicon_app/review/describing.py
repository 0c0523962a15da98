"""Definitions and examples of new synsets."""

from django.db import transaction

from extraction.errors import InputError
from extraction.wordnet.additions import MINTED, Description
from lexicon_app.projects.models import Project
from lexicon_app.review.wordnet import LivingWordnet

MAX_LENGTH = 2000


@transaction.atomic
def describe(
    *, project: Project, synset: str, description: Description, editor: str = "", replacing: Description | None = None
) -> None:
    """Store a new synset's confirmed text. With `replacing`, refuse if that is no longer what is stored."""
    project.lock()
    if not synset.startswith(MINTED) or LivingWordnet(project).synset(synset) is None:
        raise InputError(f"{synset} is not a synset that this project has added, so it can't be described here.")
    text = Description(" ".join(description.definition.split()), " ".join(description.example.split()))
    if max(len(text.definition), len(text.example)) > MAX_LENGTH:
        raise InputError(f"A definition or an example can have up to {MAX_LENGTH:,} characters.")
    wording, _ = project.wordings.get_or_create(synset=synset)
    stored = Description(wording.definition, wording.example)
    if stored == text:
        return
    if replacing not in (None, stored):
        raise InputError(f"{wording.editor or 'An import'} has changed this meanwhile, to “{stored.definition}”.")
    wording.definition, wording.example, wording.editor = text.definition, text.example, editor
    wording.save()
    project.new_synsets.filter(synset=synset).update(described=bool(text.definition and text.example))
