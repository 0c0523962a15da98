import time
from typing import NamedTuple

from django.db import transaction

from extraction.errors import InputError
from extraction.evidence.options import typed_pattern
from lexicon_app.corpora.models import Shard
from lexicon_app.projects.models import Project
from lexicon_app.review.sentences import Sentence, SentenceReader
from lexicon_app.runs.models import Kind, State
from lexicon_app.runs.renewal import unrenewed
from lexicon_app.runs.services import NotReady, renew_if_due, start_extraction

MATCHES_SHOWN = 20
PATIENCE_SECONDS = 0.7


class Trial(NamedTuple):
    text: str
    matches: int
    #: How many words were looked through before time ran out, and how many there are.
    words: int
    all_words: int
    sentences: list[Sentence]


def try_out(*, project: Project, text: str) -> Trial:
    """What a typed pattern would match."""
    from extraction.evidence.trial import try_pattern

    pattern = typed_pattern(text)
    shards = list(Shard.objects.filter(corpus__project=project))
    deadline, words, citations = time.monotonic() + PATIENCE_SECONDS, 0, []
    for shard in shards:
        if time.monotonic() < deadline and (folder := shard.analysis_folder(project)).exists():
            citations += [["states", *each] for each in try_pattern(pattern, shard.pk, folder, project.language)]
            words += shard.words
    if not words:
        raise _no_text(project)
    shown = SentenceReader(project).read(citations[:: 1 + len(citations) // MATCHES_SHOWN])
    return Trial(pattern.text, len(citations), words, sum(shard.words for shard in shards), shown)


def _no_text(project: Project) -> InputError:
    """The page asks again and again while it waits, so an extraction that has just failed is not repeated."""
    last = project.runs.filter(kind=Kind.EXTRACT).last()
    if last and last.state in (State.FAILED, State.CANCELLED) and last.in_present_format:
        return unrenewed(last)
    if renew_if_due(project=project) or (last and last.active):
        return NotReady("The text is being analysed. The matches come when that is done.")
    return InputError("There is no analysed text to try it on. Run an extraction first.")


@transaction.atomic
def switch(*, project: Project, text: str, on: bool, editor: str = "") -> None:
    """Switch a pattern on or off, and extract again. A new pattern is added, and a typed one is removed."""
    project.lock()
    is_typed = on or ("HYPERNYM" in text and not project.patterns.filter(text=text).exists())
    if is_typed and not project.pattern_choices.filter(text=text).exists():
        text = typed_pattern(text).text
    choice = project.pattern_choices.filter(text=text).first()
    if choice and choice.typed == on:
        return
    if choice:
        choice.delete()
    elif on or project.patterns.filter(text=text).exists():
        project.pattern_choices.create(text=text, typed=on, editor=editor)
    else:
        raise InputError("This project has no such pattern.")
    start_extraction(project=project)
