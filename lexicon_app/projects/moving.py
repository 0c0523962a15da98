"""Moving a project to another release of its wordnet. It happens in one transaction, or not at all.

No decision is changed. One that has to follow its synset is undone, and recorded again with the new id.
"""

import uuid
from collections import Counter
from collections.abc import Sequence
from copy import copy
from itertools import islice
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Max

from extraction.errors import InputError
from extraction.wordnet.additions import Addition, Reason
from extraction.wordnet.following import Follower
from extraction.wordnet.index import WordnetIndex
from lexicon_app.inserting import Insert
from lexicon_app.projects.models import Move, MovedDecision, Outcome, Project, Wordnet
from lexicon_app.projects.wordnets import free_lexicon_id, import_wordnets
from lexicon_app.review import checks, services
from lexicon_app.review.ledger import Ledger
from lexicon_app.review.models import Decision, LookState, Standing, Undo, Verdict
from lexicon_app.review.publishing import withdraw
from lexicon_app.review.synsets import relist
from lexicon_app.runs.models import ACTIVE
from lexicon_app.runs.services import cancel_run, start_extraction

#: These reasons judge the lemmas, so the rejection still means something without its synset.
ABOUT_LEMMAS = [Reason.WRONG, Reason.NOT_A_TERM, Reason.OUT_OF_SCOPE]
BATCH = 500


class Fate(NamedTuple):
    decision: Decision
    outcome: Outcome
    cause: str = ""
    successor: Decision | None = None


class MoveReport(NamedTuple):
    #: Not saved, if this was a preview.
    move: Move
    stranded: list[MovedDecision]


def move_project(
    *,
    project: Project,
    files: Sequence[File[Any]] = (),
    wordnet_ids: Sequence[str] = (),
    base: str = "",
    drop_extensions: bool = False,
    editor: str = "",
    preview: bool = False,
    only_to: str | None = None,
    extract: bool = True,
) -> MoveReport:
    """Put the project on the wordnets given, and with `extract` start an extraction, since the queues are emptied.

    The present lender and extensions stay, unless newer ones are given. A preview changes nothing. With
    `only_to`, the `destination` of a preview, a move to anything else is just previewed.
    """
    if not files and not wordnet_ids:
        raise InputError("Give the release to move to, as a file or an id.")
    present = list(project.wordnets.all())
    carried = [each for each in present if not each.is_base and not (each.is_extension and drop_extensions)]
    moved = copy(project)
    moved.index_name = f"wordnet-{uuid.uuid4().hex}.sqlite3"
    wordnets: list[Wordnet] = []
    try:
        wordnets = import_wordnets(moved, files, wordnet_ids, base, carried)
        move = Move(project=project, source=_listed(present), destination=_listed(wordnets), editor=editor)
        seen = _latest_changes(project)
        fates = _fates(project, ledger := Ledger(moved))
        if preview or only_to not in (None, move.destination):
            return _report(move, fates)
        with transaction.atomic():
            project.lock()
            if not Project.objects.filter(pk=project.pk, index_name=project.index_name).exists():
                raise InputError("Someone else has just moved this project. Look at its wordnet, and try again.")
            if _latest_changes(project) != seen:
                fates = _fates(project, ledger := Ledger(moved))
            report = _report(move, fates)
            _replace_wordnets(moved, wordnets)
            _record(moved, move, fates, ledger)
    finally:
        project.refresh_from_db()
        if project.index_name != moved.index_name:
            _discard(moved, wordnets)
    withdraw(project)
    if extract and project.corpora.exists():
        start_extraction(project=project)
    return report


def _listed(wordnets: Sequence[Wordnet]) -> str:
    return " and ".join(wordnet.specifier for wordnet in wordnets) or "no wordnet"


def _latest_changes(project: Project) -> dict[str, int | None]:
    """Decisions and undos are only ever added, so these ids change whenever what stands does."""
    return project.decisions.aggregate(Max("id"), Max("undo__id"))


def _fates(project: Project, ledger: Ledger) -> list[Fate]:
    """Make each standing decision again, in order, on the new release. A skip claims nothing, and is left alone."""
    decisions = list(project.decisions.standing().exclude(verdict=Verdict.SKIP))
    accepted = (d for d in decisions if d.verdict == Verdict.ACCEPT)
    old = project.open_index()
    additions = [Addition(d.word, d.word_synset, d.relation, d.target, d.target_synset) for d in accepted]
    follower = Follower(old, ledger.base, additions)
    fates = [_fate(decision, follower, old, ledger) for decision in decisions]
    # An editor who places the word again will want what was written for it.
    definitions = dict(project.wordings.exclude(definition="").values_list("synset", "definition"))
    for place, fate in enumerate(fates):
        if fate.outcome == Outcome.STRANDED and (definition := definitions.get(fate.decision.word_synset)):
            fates[place] = fate._replace(cause=f"{fate.cause} The word’s definition was “{definition}”.")
    return fates


def _fate(decision: Decision, follower: Follower, old: WordnetIndex, ledger: Ledger) -> Fate:
    successor = copy(decision)
    changes = []
    for field in ("target_synset", "word_synset"):
        if not (before := getattr(decision, field)):
            continue
        after = follower.follow(before)
        if after is None and decision.reason not in ABOUT_LEMMAS:
            gone = old.synset(before)
            named = f"“{gone.lemma}” ({before}{gone.gloss and ', '}{gone.gloss})" if gone else before
            return Fate(decision, Outcome.STRANDED, f"The new release has no synset for {named}.")
        setattr(successor, field, after or "")
        changes += [f"{before} is now {after or 'gone'}."] * (after != before)
    if all(sense.synset != decision.word_synset for sense in old.senses(decision.word)):
        ledger.admit(successor)
    try:
        ledger.decide(successor)
    except checks.AlreadySo as error:
        return Fate(decision, Outcome.ABSORBED, str(error))
    except InputError as error:
        return Fate(decision, Outcome.STRANDED, str(error))
    if not changes:
        return Fate(decision, Outcome.KEPT)
    successor.pk, successor.token = None, uuid.uuid4()
    return Fate(decision, Outcome.FOLLOWED, " ".join(dict.fromkeys(changes)), successor)


def _note(move: Move, fate: Fate) -> MovedDecision:
    decision = fate.decision
    return MovedDecision(
        move_id=move.pk,
        decision=decision.pk,
        outcome=fate.outcome,
        word=decision.word,
        statement=decision.statement,
        verdict=decision.verdict,
        cause=fate.cause,
    )


def _report(move: Move, fates: Sequence[Fate]) -> MoveReport:
    move.counts = dict(Counter(fate.outcome.value for fate in fates))
    return MoveReport(move, [_note(move, fate) for fate in fates if fate.outcome == Outcome.STRANDED])


def _replace_wordnets(moved: Project, wordnets: Sequence[Wordnet]) -> None:
    """The old index stays on disk, since a request or a worker may still be about to open it."""
    moved.refresh_from_db(fields=["lexicon_id"])
    moved.lexicon_id = free_lexicon_id(moved.lexicon_id, wordnets)
    moved.save(update_fields=["index_name", "lexicon_id"])
    moved.wordnets.all().delete()
    Wordnet.objects.bulk_create(wordnets)
    for run in moved.runs.filter(state__in=ACTIVE):
        cancel_run(run=run)
    moved.rankings.filter(standing=Standing.CURRENT).update(standing=Standing.RETIRED)


def _record(moved: Project, move: Move, fates: Sequence[Fate], ledger: Ledger) -> None:
    move.save()
    mover = User(username=f"the move to {move.destination}")
    undone = [fate for fate in fates if fate.outcome != Outcome.KEPT]
    successors = {fate.decision.pk: fate.successor for fate in undone if fate.successor}
    Insert(MovedDecision, (_note(move, fate) for fate in undone)).run()
    Insert(Decision, successors.values()).run()
    Insert(Undo, (Undo(decision_id=pk, project_id=moved.pk, editor=mover.username) for pk in successors)).run()
    # A dispute, or a wait for a second opinion, goes on about the successor.
    for look in moved.looks.filter(state__in=[LookState.WAITING, LookState.DISPUTED]):
        if successor := successors.get(look.first_id):
            if look.card.get("target_synset") == look.first.target_synset:
                look.card["target_synset"] = successor.target_synset
            look.first = Decision.objects.get(token=successor.token)
            look.save()
    ended = (fate.decision for fate in undone if not fate.successor)
    while batch := list(islice(ended, BATCH)):
        services.undo_all(project=moved, decisions=batch, user=mover)
    followed = [fate.decision for fate in undone if fate.successor]
    relist(moved, (synset for each in followed for synset in (each.word_synset, each.target_synset)), ledger)


def _discard(moved: Project, wordnets: Sequence[Wordnet]) -> None:
    moved.index_path.unlink(missing_ok=True)
    for name in {str(wordnet.file.name) for wordnet in wordnets}:
        if not moved.wordnets.filter(file=name).exists() and not moved.corpora.filter(file=name).exists():
            default_storage.delete(name)
