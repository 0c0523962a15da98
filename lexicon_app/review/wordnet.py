"""The project's wordnet as it stands: the base with every accepted relation. Each look-up reads only a few rows."""

from collections.abc import Collection

from django.db.models import Q

from extraction.wordnet.additions import MINTED, Relation
from extraction.wordnet.index import Synset, word_key
from lexicon_app.projects.models import Project
from lexicon_app.review.models import Decision

# Senses whose lines of descent share less than this (Wu and Palmer's measure) are taken to be different concepts.
LEAST_KINSHIP = 0.5


class LivingWordnet:
    def __init__(self, project: Project) -> None:
        self.base = project.open_index()
        self._accepted = Decision.objects.filter(project=project).accepted()
        self._links = self._accepted.exclude(relation=Relation.SYNONYM)

    def synset(self, synset_id: str) -> Synset | None:
        if not synset_id.startswith(MINTED):
            return self.base.synset(synset_id)
        words: dict[str, str] = {}
        instance = False
        for decision in self._accepted.filter(Q(word_synset=synset_id) | Q(target_synset=synset_id)).defer("evidence"):
            if decision.target_synset == synset_id:
                words.setdefault(decision.target_key, decision.target)
            if decision.word_synset == synset_id:
                words.setdefault(decision.key, decision.word)
                instance |= decision.relation == Relation.INSTANCE
        return Synset(synset_id, tuple(words.values()), instance=instance) if words else None

    def senses(self, lemma: str) -> list[str]:
        """A word's synsets: the base wordnet's, commonest first, and then those that editors gave it."""
        key = word_key(lemma)
        found = [sense.synset for sense in self.base.senses(lemma)]
        found += self._accepted.filter(key=key).values_list("word_synset", flat=True)
        as_target = self._accepted.filter(target_key=key, target_synset__startswith=MINTED)
        found += as_target.order_by("target_synset").values_list("target_synset", flat=True).distinct()
        return list(dict.fromkeys(found))

    def resolve(self, target: str, target_synset: str) -> Synset | None:
        """What a candidate's target is now. Since it was ranked, a new word may have gained a synset or lost one."""
        named = self.synset(target_synset) if target_synset else None
        return named or next((self.synset(sense) for sense in self.senses(target)), None)

    def parents(self, synset_ids: Collection[str]) -> list[str]:
        added = self._links.filter(word_synset__in=synset_ids).values_list("target_synset", flat=True)
        return [*(parent for synset_id in synset_ids for parent in self.base.parents(synset_id)), *added]

    def lineage(self, synset_id: str) -> set[str]:
        """A synset and all of its ancestors."""
        found, level = {synset_id}, {synset_id}
        while level := set(self.parents(level)) - found:
            found |= level
        return found

    def path(self, synset: Synset, length: int) -> list[Synset]:
        """Up to `length` ancestors by first parents, from the top down."""
        path = [synset]
        while len(path) <= length and (parents := self.base.parents(path[0].id) or self.parents([path[0].id])):
            if (parent := self.synset(parents[0])) is None or parent in path:
                break
            path.insert(0, parent)
        return path[:-1]

    def children(self, synset_id: str) -> list[Synset]:
        """The newest additions first."""
        added = (
            self._links.filter(target_synset=synset_id).order_by("-id").values_list("word_synset", "word", "relation")
        )
        own = [Synset(child, (word,), instance=relation == Relation.INSTANCE) for child, word, relation in added]
        return own + [child for child in self.base.children(synset_id) if child.words]

    def nearest_sense(self, senses: Collection[str], target_synset: str) -> str | None:
        """The sense that is closest to the target in the taxonomy, unless none is close."""
        above = self.lineage(target_synset)
        lineages = {sense: self.lineage(sense) for sense in senses}
        kinship = {sense: 2 * len(above & own) / (len(above) + len(own)) for sense, own in lineages.items()}
        return max(
            (sense for sense in senses if kinship[sense] >= LEAST_KINSHIP), key=kinship.__getitem__, default=None
        )

    def loose_sense(self, senses: Collection[str]) -> str | None:
        """A synset that was minted as a hypernym and has no parent yet."""
        return next((sense for sense in senses if sense.startswith(MINTED) and not self.parents([sense])), None)
