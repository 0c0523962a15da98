"""Taking in the wordnets that a project is given, and finding them again."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.core.files import File

from extraction.errors import InputError
from extraction.wordnet.choosing import choose_base, extensions_of, lenders_of, missing_lenders, require_lenders
from extraction.wordnet.document import Source
from extraction.wordnet.indexing import write_index
from extraction.wordnet.packages import MAX_UNPACKED_BYTES, read_package
from extraction.wordnet.reader import Lexicon, read_lexicons
from lexicon_app.projects.models import Project, Wordnet
from lexicon_app.projects.uploads import name_of, opened, store


def import_wordnets(
    project: Project,
    files: Sequence[File[Any]],
    wordnet_ids: Sequence[str],
    wanted_base: str = "",
    carried: Sequence[Wordnet] = (),
) -> list[Wordnet]:
    """Write the project's index, and keep the documents that went into it. The rows are not saved, and the base's is
    first. `carried` are extensions and lenders to go on with, unless others with their ids are given."""
    project.folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=project.folder) as scratch:
        folder = Path(scratch)
        lexicons = [lexicon for file in files for lexicon in _read_upload(file, folder)] + _download(
            wordnet_ids, folder
        )
        # The same wordnet may come twice, say packed and unpacked.
        lexicons = list({lexicon.specifier: lexicon for lexicon in lexicons}.values())
        for wordnet in carried:
            if all(lexicon.id != wordnet.lexicon_id for lexicon in lexicons):
                stored = read_lexicons(Path(wordnet.file.path), wordnet.specifier)
                lexicons += [lexicon for lexicon in stored if lexicon.specifier == wordnet.specifier]
        base = choose_base(lexicons, project.language_code, wanted_base)
        if base and wordnet_ids:
            lexicons += _download(missing_lenders(base, lexicons), folder)
        elif base:
            require_lenders(base, lexicons)
        write_index(project.index_path, base, lexicons)
        used = [base, *extensions_of(base, lexicons), *lenders_of(base, lexicons)] if base else []
        return [_keep(project, lexicon, is_base=lexicon is base) for lexicon in used]


def sources_of(project: Project) -> list[Source]:
    """The base and then its extensions, or nothing."""
    own = (wordnet for wordnet in project.wordnets.all() if wordnet.is_base or wordnet.is_extension)
    return [Source(Path(wordnet.file.path), wordnet.lexicon_id, wordnet.version) for wordnet in own]


def free_lexicon_id(wanted: str, wordnets: Sequence[Wordnet]) -> str:
    """An extension can't have the id of its base, as it would if the base is an export of ours."""
    while any(wordnet.lexicon_id == wanted and not wordnet.is_extension for wordnet in wordnets):
        wanted += "-x"
    return wanted


def _read_upload(file: File[Any], folder: Path) -> list[Lexicon]:
    name = name_of(file)
    if file.size > MAX_UNPACKED_BYTES:
        raise InputError(f"{name}: it is larger than the limit of {MAX_UNPACKED_BYTES // 2**20:,} MB for wordnets.")
    with tempfile.NamedTemporaryFile(dir=folder, delete=False) as copy:
        copy.writelines(file.chunks())
    return read_package(Path(copy.name), name, folder)


def _download(wordnet_ids: Sequence[str], folder: Path) -> list[Lexicon]:
    lexicons = []
    for wordnet_id in wordnet_ids:
        from extraction.wordnet.catalogue import download

        lexicons += read_package(download(wordnet_id), wordnet_id, folder)
    return lexicons


def _keep(project: Project, lexicon: Lexicon, *, is_base: bool) -> Wordnet:
    with opened([lexicon.path]) as (file,):
        stored = store(project, file).stored
    return Wordnet(
        project=project,
        file=stored,
        is_base=is_base,
        is_extension=bool(lexicon.extends),
        lexicon_id=lexicon.id,
        version=lexicon.version,
        label=lexicon.label,
        language=lexicon.language,
        license=lexicon.license,
        noun_synsets=len(lexicon.synsets),
    )
