"""Drafts of definitions and examples, from the sentences that an editor saw. A draft is never stored."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Min

from extraction.analysis.language import Language
from extraction.reading.quotes import plain
from extraction.wordnet.additions import Description, Relation
from lexicon_app.projects.models import Project
from lexicon_app.review.models import Decision, NewSynset
from lexicon_app.review.sentences import Sentence

EXAMPLES_OFFERED = 4


class Entry(NamedTuple):
    new: NewSynset
    #: The decision that placed it, if any.
    placed_by: Decision | None
    stored: Description
    draft: str
    examples: list[str]


def entries_for(project: Project, synsets: Sequence[NewSynset]) -> list[Entry]:
    ids, accepted = [new.synset for new in synsets], project.decisions.accepted().order_by()
    placed_by: dict[str, Decision] = {}
    sentences: dict[str, list[Sentence]] = defaultdict(list)
    for decision in sorted(accepted.filter(word_synset__in=ids), key=lambda decision: decision.pk):
        sentences[decision.word_synset] += decision.evidence
        if decision.relation != Relation.SYNONYM:
            placed_by.setdefault(decision.word_synset, decision)
    # A synset that was minted as a hypernym may have no sentence but those of its first hyponym.
    firsts = accepted.filter(target_synset__in=ids).values("target_synset").annotate(first=Min("id")).values("first")
    as_target = {d.target_synset: d.evidence for d in Decision.objects.filter(pk__in=firsts)}
    stored = {w.synset: Description(w.definition, w.example) for w in project.wordings.filter(synset__in=ids)}
    entries = []
    for new in synsets:
        own = sentences[new.synset]
        drafts = (draft_definition(sentence["pieces"], project.language) for sentence in own)
        usable = own + [sentence for sentence in as_target.get(new.synset, []) if sentence["kind"] == "states"]
        examples = list(dict.fromkeys(plain(sentence["pieces"]) for sentence in usable))[:EXAMPLES_OFFERED]
        text = stored.get(new.synset, Description())
        entries.append(Entry(new, placed_by.get(new.synset), text, next(filter(None, drafts), ""), examples))
    return entries


def draft_definition(pieces: Sequence[Sequence[str]], language: Language) -> str:
    """Of "A morel is a hollow mushroom.", "a hollow mushroom". Empty unless the sentence defines its marked word."""
    roles = [role for role, _ in pieces]
    if "word" not in roles or "other" not in roles[roles.index("word") :]:
        return ""
    rest = re.sub(r"^\s*\([^()]*\)", "", plain(pieces[roles.index("word") + 1 :])).strip()
    for pattern in language.patterns:
        if pattern.definition and (link := re.match(rf"(?:{pattern.between})\b", rest, re.IGNORECASE)):
            article = re.search(rf"\b(?:{'|'.join(language.indefinite_articles)})\b", link[0])
            text = rest[article.start() if article else link.end() :].partition(";")[0]
            # "…, and it must be cooked" starts another clause.
            first, _, after = text.partition(", ")
            return (first if after.partition(" ")[0] in language.conjunctions else text).strip().removesuffix(".")
    return ""
