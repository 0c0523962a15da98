import shutil
from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.files import File
from django.db import IntegrityError, transaction

from extraction.analysis.language import get_language
from extraction.errors import InputError
from extraction.progress import Progress
from lexicon_app.projects.forms import LexiconForm
from lexicon_app.projects.models import Project, Wordnet
from lexicon_app.projects.wordnets import free_lexicon_id, import_wordnets
from lexicon_app.teams.models import Role


def create_project(
    *,
    slug: str,
    language: str,
    name: str = "",
    files: Sequence[File[Any]] = (),
    wordnet_ids: Sequence[str] = (),
    base: str = "",
    owner: User | None = None,
) -> Project:
    """Create a project on wordnets from files or from wn's index. If anything is wrong, nothing is kept.

    `base` names the wordnet to grow, if several are in the project's language.
    """
    project = Project(slug=slug, name=name or slug, language_code=get_language(language.lower()).code)
    taken = InputError(f"There is already a project called '{slug}'. Choose another name.")
    if Project.objects.filter(slug=slug).exists():
        raise taken
    try:
        project.clean_fields()
    except ValidationError as error:
        raise InputError(
            f"'{slug}' can't name a project. Use up to 50 letters, digits, hyphens and underscores."
        ) from error
    try:
        wordnets = import_wordnets(project, files, wordnet_ids, base)
        project.lexicon_id, project.lexicon_label = free_lexicon_id(f"genus-{slug}", wordnets), project.name
        project.license = wordnets[0].license[:500] if wordnets else ""
        with transaction.atomic():
            project.save()
            Wordnet.objects.bulk_create(wordnets)
            if owner:
                project.memberships.create(user=owner, role=Role.OWNER)
    except BaseException as error:
        shutil.rmtree(project.folder, ignore_errors=True)
        if isinstance(error, IntegrityError):
            raise taken from error
        raise
    return project


def set_lexicon(*, project: Project, **fields: str) -> None:
    """Set any of `LexiconForm`'s fields: lexicon_id, lexicon_label, license, email and url."""
    stored = Project.objects.get(pk=project.pk)
    form = LexiconForm({name: getattr(stored, name) for name in LexiconForm.base_fields} | fields, instance=stored)
    for name, errors in form.errors.items():
        raise InputError(f"{name}: {errors[0]}")
    form.save(commit=False).save(update_fields=list(form.fields))
    project.refresh_from_db()


def prepare_vectors(project: Project, progress: Progress) -> None:
    """Fetch the encoder and encode the project's wordnet, unless that was done before."""
    from extraction.vectors.encoder import load_encoder
    from extraction.vectors.wordnet import encode_wordnet

    encode_wordnet(project.open_index(), load_encoder(), settings.VECTOR_CACHE, progress)
