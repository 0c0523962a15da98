"""Finding a synset of one release of a wordnet in the next."""

from collections import defaultdict
from collections.abc import Sequence

from extraction.wordnet.additions import MINTED, Addition, Relation
from extraction.wordnet.graph import parents_by_child, parents_first
from extraction.wordnet.growth import published_synsets
from extraction.wordnet.index import Synset, WordnetIndex, word_key


class Follower:
    def __init__(self, old: WordnetIndex, new: WordnetIndex, additions: Sequence[Addition]) -> None:
        self._old, self._new = old, new
        self._by_ili: dict[str, list[str]] = defaultdict(list)
        for synset, ili in new.rows("SELECT id, ili FROM synset WHERE ili != ''"):
            self._by_ili[ili].append(synset)
        self._found: dict[str, str | None] = dict(published_synsets(new))
        links = {(a.word_synset, a.target_synset): a for a in additions if a.relation != Relation.SYNONYM}
        parents = parents_by_child(links)
        for synset in parents_first(list(parents), parents.__getitem__):
            if synset.startswith(MINTED) and synset not in self._found:
                adopted = (self._adopted(links[synset, parent]) for parent in parents[synset])
                self._found[synset] = next(filter(None, adopted), synset)

    def follow(self, synset: str) -> str | None:
        """The id in the new release, if there is one. A minted synset that the release lacks stays as it is."""
        if synset not in self._found:
            known = self._old.synset(synset)
            self._found[synset] = self._counterpart(known) if known else synset if synset.startswith(MINTED) else None
        return self._found[synset]

    def _counterpart(self, old: Synset) -> str | None:
        same_ili = self._by_ili.get(old.ili, [])
        if len(same_ili) == 1:
            return same_ili[0]
        new = self._new.synset(old.id)
        if new is None or (old.ili and new.ili and old.ili != new.ili):
            return None
        # Ids that are offsets in a file get used again for other concepts.
        alike = set(map(word_key, old.words)) & set(map(word_key, new.words)) or (old.gloss and old.gloss == new.gloss)
        return new.id if alike or old.id in same_ili or not (old.words or old.gloss) else None

    def _adopted(self, addition: Addition) -> str | None:
        """A sense that the release has given the word, right under the parent that an editor chose."""
        parent = self.follow(addition.target_synset)
        had = {self.follow(sense.synset) for sense in self._old.senses(addition.word)}
        gained = (sense.synset for sense in self._new.senses(addition.word) if sense.synset not in had)
        return next((synset for synset in gained if parent in self._new.parents(synset)), None)
