"""Many decisions at once, checked in memory by the rules that a single one meets."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache

from extraction.wordnet.additions import MINTED, Relation
from extraction.wordnet.graph import reachable
from extraction.wordnet.index import Synset, word_key
from lexicon_app.projects.models import Project
from lexicon_app.review.checks import settle
from lexicon_app.review.models import Decision, Verdict
from lexicon_app.review.wordnet import LivingWordnet


class Ledger(LivingWordnet):
    """The project's base wordnet with only the decisions that it is told of. What `settle` asks needs no database."""

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self.base.synset = cache(self.base.synset)  # type: ignore[method-assign]
        self._decisions: dict[str, list[Decision]] = defaultdict(list)
        self._minted: dict[str, Synset] = {}
        self._senses: dict[str, dict[str, None]] = defaultdict(dict)
        self._parents: dict[str, list[str]] = defaultdict(list)
        self._children: dict[str, list[Synset]] = defaultdict(list)

    def decide(self, decision: Decision) -> None:
        """Fill in a decision and count it, or refuse it."""
        settle(decision, self._decisions.get(word_key(decision.word), []), self)
        self.count(decision)

    def admit(self, decision: Decision) -> bool:
        """Put an accepted link's word in the base synset that it names, and say whether that was needed.

        A link can outlive the synonym that brought its word there, and then it keeps the word there itself.
        """
        synset = decision.word_synset
        is_link = decision.verdict == Verdict.ACCEPT and decision.relation != Relation.SYNONYM
        if needed := bool(is_link and self.base.synset(synset) and synset not in self.senses(decision.word)):
            self._join(decision.word, synset, instance=False)
        return needed

    def count(self, decision: Decision) -> None:
        self._decisions[decision.key].append(decision)
        if decision.verdict != Verdict.ACCEPT:
            return
        child, parent, instance = decision.word_synset, decision.target_synset, decision.relation == Relation.INSTANCE
        if parent.startswith(MINTED):
            self._join(decision.target, parent, instance=False)
        self._join(decision.word, child, instance=instance)
        if decision.relation != Relation.SYNONYM:
            self._parents[child].append(parent)
            self._children[parent].append(Synset(child, (decision.word,), instance=instance))

    def synsets(self, synset_ids: Collection[str]) -> dict[str, Synset]:
        find = (self._minted.get(each) if each.startswith(MINTED) else self.base.synset(each) for each in synset_ids)
        return {synset.id: synset for synset in find if synset}

    def senses(self, lemma: str) -> list[str]:
        own = dict.fromkeys(sense.synset for sense in self.base.senses(lemma))
        return list(own | self._senses.get(word_key(lemma), {}))

    def links_from(self, synset_ids: Collection[str]) -> list[tuple[str, str]]:
        return [(child, parent) for child in synset_ids for parent in self._above(child)]

    def lineage(self, synset_id: str) -> set[str]:
        return reachable([synset_id], self._above)

    def added_children(self, synset_id: str, limit: int) -> list[Synset]:
        return self._children.get(synset_id, [])[::-1][:limit]

    def _above(self, synset_id: str) -> list[str]:
        added = self._parents.get(synset_id, [])
        return added if synset_id.startswith(MINTED) else self._base_parents(synset_id) + added

    def _join(self, lemma: str, synset_id: str, *, instance: bool) -> None:
        senses = self._senses[word_key(lemma)]
        if synset_id.startswith(MINTED):
            known = self._minted.get(synset_id, Synset(synset_id, ()))
            words = known.words if synset_id in senses else (*known.words, lemma)
            self._minted[synset_id] = Synset(synset_id, words, instance=known.instance or instance)
        senses[synset_id] = None
