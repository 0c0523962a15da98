import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.files import File
from django.db import IntegrityError, transaction

from extraction.analysis.language import get_language
from extraction.errors import InputError
from extraction.progress import Progress
from extraction.wordnet.indexing import choose_base, missing_lenders, write_index
from extraction.wordnet.reader import Lexicon, read_lexicons
from lexicon_app.projects.models import Project, Wordnet
from lexicon_app.projects.uploads import Upload, opened, store
from lexicon_app.teams.models import Role


def create_project(
    *,
    slug: str,
    language: str,
    name: str = "",
    files: Sequence["File[Any]"] = (),
    wordnet_ids: Sequence[str] = (),
    owner: User | None = None,
) -> Project:
    """Create a project on wordnets from files or from wn's index. If anything is wrong, nothing is kept."""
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
        wordnets = _import_wordnets(project, files, wordnet_ids)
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


def prepare_vectors(project: Project, progress: Progress) -> None:
    """Fetch the encoder and encode the project's wordnet, unless that was done before."""
    from extraction.vectors.encoder import load_encoder
    from extraction.vectors.wordnet import encode_wordnet

    encode_wordnet(project.open_index(), load_encoder(), settings.VECTOR_CACHE, progress)


def _import_wordnets(project: Project, files: Sequence["File[Any]"], wordnet_ids: Sequence[str]) -> list[Wordnet]:
    lexicons: list[Lexicon] = []
    stored: list[str] = []

    def read(uploads: Sequence[Upload]) -> None:
        for upload in uploads:
            if upload.stored not in stored:
                found = read_lexicons(upload.path, upload.name)
                lexicons.extend(found)
                stored.extend([upload.stored] * len(found))

    read([store(project, file) for file in files] + _download(project, wordnet_ids))
    base = choose_base(lexicons, project.language_code)
    if base and (lenders := missing_lenders(base, lexicons)):
        if not wordnet_ids:
            raise InputError(
                f"{base.source}: this wordnet borrows its relations from {lenders[0]}. Give that as a second wordnet."
            )
        read(_download(project, lenders))
    write_index(project.index_path, base, lexicons)
    return [
        Wordnet(
            project=project,
            file=name,
            is_base=lexicon is base,
            lexicon_id=lexicon.id,
            version=lexicon.version,
            label=lexicon.label,
            license=lexicon.license,
            noun_synsets=len(lexicon.synsets),
        )
        for lexicon, name in zip(lexicons, stored, strict=True)
    ]


def _download(project: Project, wordnet_ids: Sequence[str]) -> list[Upload]:
    from extraction.wordnet.catalogue import download

    uploads = []
    for wordnet_id in wordnet_ids:
        with tempfile.TemporaryDirectory() as folder, opened(list(download(wordnet_id, Path(folder)))) as files:
            uploads += [store(project, file)._replace(name=wordnet_id) for file in files]
    return uploads
