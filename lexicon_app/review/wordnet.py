"""The project's wordnet as it stands: the base with every accepted relation. Each look-up reads only a few rows."""

from collections.abc import Collection
from copy import copy
from functools import cache
from typing import Any, Self

from extraction.wordnet.additions import MINTED, Relation
from extraction.wordnet.index import Synset, word_key
from lexicon_app.projects.models import Project
from lexicon_app.review import sql

# Senses whose lines of descent share less than this (Wu and Palmer's measure) are taken to be different concepts.
LEAST_KINSHIP = 0.5
IS_LINK = "relation != 'synonym'"


class LivingWordnet:
    """It holds disputed relations too, so that upholding one can never make the taxonomy unsound."""

    def __init__(self, project: Project, seen_by: int | None = None) -> None:
        """With `seen_by`, a user's id, it lacks the decisions of others that wait for a second opinion."""
        self.base = project.open_index()
        self._base_parents = cache(self.base.parents)
        self._project = project.pk
        self._accepted = self._all = (
            f"review_decision d WHERE project_id = {project.pk} AND verdict = 'accept' AND {sql.STANDS}"
        )
        if seen_by is not None:
            self._accepted += (
                " AND NOT EXISTS (SELECT 1 FROM review_secondlook"
                f" WHERE first_id = d.id AND state = 'waiting' AND first_user != {seen_by:d})"
            )

    def unblinded(self) -> Self:
        """The whole wordnet, which every check must see."""
        whole = copy(self)
        whole._accepted = self._all
        return whole

    def _added(self, columns: str, condition: str, *parameters: object) -> list[Any]:
        return sql.rows(f"SELECT {columns} FROM {self._accepted} AND {condition}", *parameters)

    def synset(self, synset_id: str) -> Synset | None:
        return self.synsets([synset_id]).get(synset_id)

    def synsets(self, synset_ids: Collection[str]) -> dict[str, Synset]:
        """Those that exist. A minted synset has the words that decisions gave it, and its confirmed definition."""
        found = {each: self.base.synset(each) for each in synset_ids if each and not each.startswith(MINTED)}
        for minted in sql.in_batches(each for each in synset_ids if each.startswith(MINTED)):
            uses = self._added("id, word_synset, word, relation", "word_synset IN %s", minted)
            uses += self._added(
                "min(id), target_synset, target, ''", "target_synset IN %s GROUP BY target_synset, target", minted
            )
            query = "SELECT synset, definition FROM review_wording WHERE project_id = %s AND synset IN %s"
            glosses = dict(sql.rows(query, self._project, minted))
            for _, each, word, relation in sorted(uses, key=lambda use: (use[0], use[3])):
                synset = found.get(each) or Synset(each, (), glosses.get(each, ""))
                if word_key(word) not in map(word_key, synset.words):
                    synset = synset._replace(words=(*synset.words, word))
                found[each] = synset._replace(instance=synset.instance or relation == Relation.INSTANCE)
        return {each: known for each in synset_ids if (known := found.get(each))}

    def senses(self, lemma: str) -> list[str]:
        """A word's synsets: the base wordnet's, commonest first, and then those that editors gave it."""
        key = word_key(lemma)
        added = sql.rows(
            f"SELECT id, word_synset FROM {self._accepted} AND key = %s UNION ALL"
            f" SELECT min(id), target_synset FROM {self._accepted} AND target_key = %s AND target_synset LIKE %s"
            " GROUP BY target_synset",
            key,
            key,
            f"{MINTED}%",
        )
        return list(dict.fromkeys([*(s.synset for s in self.base.senses(lemma)), *(s for _, s in sorted(added))]))

    def synonyms_added(self, synset_ids: Collection[str]) -> list[tuple[str, str]]:
        """The words that editors added to synsets, each with its synset."""
        return self._added("word, word_synset", "relation = 'synonym' AND word_synset IN %s", list(synset_ids))

    def search(self, text: str, limit: int) -> list[Synset]:
        """A word's senses, and then those of words that start like it."""
        key = word_key(text)
        added = self._added(
            "word_synset", "key > %s AND key < %s ORDER BY key LIMIT %s", key, f"{key}\U0010ffff", limit
        )
        found = [*self.senses(text), *(each for (each,) in added), *self.base.starting_with(text, limit)]
        return list(self.synsets(found).values())

    def resolve(self, target: str, target_synset: str) -> Synset | None:
        """What a candidate's target is now. Since it was ranked, a new word may have gained a synset or lost one."""
        named = self.synset(target_synset) if target_synset else None
        return named or next((self.synset(sense) for sense in self.senses(target)), None)

    def links_from(self, synset_ids: Collection[str]) -> list[tuple[str, str]]:
        """(child, parent) for each link up from the synsets, the base wordnet's first."""
        links = [(child, parent) for child in synset_ids for parent in self._base_parents(child)]
        for batch in sql.in_batches(synset_ids):
            added = self._added("id, word_synset, target_synset", f"{IS_LINK} AND word_synset IN %s", batch)
            links += [(child, parent) for _, child, parent in sorted(added)]
        return links

    def parents(self, synset_ids: Collection[str]) -> list[str]:
        return [parent for _, parent in self.links_from(synset_ids)]

    def lineage(self, synset_id: str) -> set[str]:
        """A synset and all of its ancestors."""
        found: set[str] = set()
        level = {synset_id}
        while level:
            # Climbing the base wordnet first leaves the database one query for each added link on the way.
            step = level
            while step := {parent for child in step for parent in self._base_parents(child)} - level - found:
                level = level | step
            found |= level
            level = set(self.parents(level)) - found
        return found

    def path(self, synset: Synset, length: int) -> list[Synset]:
        """Up to `length` ancestors by first parents, from the top down."""
        path = [synset.id]
        while len(path) <= length and (parents := self._base_parents(path[0]) or self.parents([path[0]])):
            if parents[0] in path:
                break
            path.insert(0, parents[0])
        return list(self.synsets(path[:-1]).values())

    def children(self, synset_id: str) -> list[Synset]:
        """The newest additions first."""
        return self.added_children(synset_id, 2**31) + [each for each in self.base.children(synset_id) if each.words]

    def first_children(self, synset_id: str, limit: int) -> list[Synset]:
        """At most `limit`, of which the newest additions take up to half unless the base wordnet has too few."""
        query = """
            SELECT id, words, gloss, synset.instance FROM link JOIN synset ON id = child
            WHERE parent = ? AND words != '' ORDER BY synset.instance, words LIMIT ?
        """
        base = [
            Synset(child, tuple(words.split("\t")), gloss, instance=bool(instance))
            for child, words, gloss, instance in self.base.rows(query, synset_id, limit)
        ]
        return (self.added_children(synset_id, max(limit // 2, limit - len(base))) + base)[:limit]

    def added_children(self, synset_id: str, limit: int) -> list[Synset]:
        """The newest first, each with only the word that the decision named."""
        condition = f"{IS_LINK} AND target_synset = %s ORDER BY id DESC LIMIT %s"
        added = self._added("word_synset, word, relation", condition, synset_id, limit)
        return [Synset(child, (word,), instance=relation == Relation.INSTANCE) for child, word, relation in added]

    def below(self, synset_ids: Collection[str]) -> set[str]:
        """The children of a few hundred synsets at most."""
        added = self._added("word_synset", f"{IS_LINK} AND target_synset IN %s", list(synset_ids))
        query = "SELECT child FROM link WHERE parent = ?"
        return {child for (child,) in added + [row for each in synset_ids for row in self.base.rows(query, each)]}

    def with_children(self, synset_ids: Collection[str]) -> set[str]:
        """Which of the synsets have any children."""
        query = "SELECT 1 FROM link WHERE parent = ? LIMIT 1"
        found = {each for each in synset_ids if self.base.rows(query, each)}
        for batch in sql.in_batches(set(synset_ids) - found):
            added = self._added("DISTINCT target_synset", f"{IS_LINK} AND target_synset IN %s", batch)
            found |= {each for (each,) in added}
        return found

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
