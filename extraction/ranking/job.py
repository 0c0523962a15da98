"""The methods' votes for a set of words, and the steps that turn them into candidates."""

from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import chain

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from extraction.arrays import Flags, Ints, cells, matrix
from extraction.evidence.fixed import reliability
from extraction.evidence.matching import pattern_text
from extraction.evidence.methods import METHODS, choose_methods
from extraction.evidence.votes import Context, Material, Votes
from extraction.memo import Memo
from extraction.progress import Progress, in_parallel, quietly
from extraction.ranking.abbreviations import Abbreviations
from extraction.ranking.explanations import explain
from extraction.ranking.features import Describer
from extraction.ranking.feedback import apply_feedback
from extraction.ranking.listing import as_candidates, with_orders
from extraction.ranking.model import Model, shipped
from extraction.ranking.proposals import best_proposals, propose
from extraction.ranking.ranker import finalists
from extraction.ranking.shortlist import new_hypernyms, shortlist, stated_anew
from extraction.ranking.targets import Targets
from extraction.ranking.termhood import Termhood
from extraction.ranking.verdicts import Verdicts
from extraction.wordnet.index import word_key

BLOCK_WORDS = 2000


class Job:
    """Make one, choose its words with `vote`, and then `place` them."""

    def __init__(
        self, material: Material, asked: Sequence[str] = (), hidden: Collection[str] = (), model: Model | None = None
    ) -> None:
        """`asked` are words that a user wants placed, whatever they are. `hidden` are kept from the wordnet."""
        self.material, self._model = _without_patterns_off(material), model or shipped()
        self.vocabulary = material.vocabulary(asked, hidden)
        additions = [each for each in material.additions if word_key(each.word) not in hidden]
        rejections = [each for each in material.rejections if word_key(each.word) not in hidden]
        self.verdicts = Verdicts(additions, rejections, self.vocabulary)
        self.asked = self.vocabulary.among(asked)
        self.termhood = Termhood(self.material, self.vocabulary, self._model)

    def shortlist(self) -> Flags:
        return shortlist(self.material, self.vocabulary, self.termhood.at_a_glance)

    def vote(
        self, wanted: Flags, progress: Progress, listed: Flags | bool = False, hypernyms: Flags | bool = False
    ) -> None:
        """Run the methods for the `wanted` words. Those `listed`, and these new `hypernyms`, have proposals already."""
        evidence, memo = self.material.evidence, Memo(self.material.memo_folder)
        short, long = evidence.long_forms().to_numpy().T
        # An abbreviation is a term if its long form is.
        wanted = wanted | (np.bincount(long[wanted[short]], minlength=len(wanted)) > 0)
        hypernyms = (self.verdicts.target_words() | hypernyms) & ~self.vocabulary.known
        listed = wanted | listed | hypernyms
        self.context = Context(self.material, self.vocabulary, wanted, listed, self.verdicts.wrong, memo, quietly, [])
        methods = choose_methods(self.material.methods, self.material.language)
        # The encoder takes longer than all the others together, so they work beside it.
        with ThreadPoolExecutor(1) as beside:
            others = {name: beside.submit(METHODS[name].load(), self.context) for name in methods if name != "encoder"}
            found = {
                name: METHODS[name].load()(replace(self.context, progress=progress))
                for name in methods
                if name not in others
            }
        self.by_method = {name: found[name] if name in found else others[name].result() for name in methods}
        progress(1)
        # One method may repeat another's votes, to show its evidence. The first to give them has the say.
        distinct: dict[str, Votes] = {}
        for vote in chain.from_iterable(self.by_method.values()):
            distinct.setdefault(vote.name, vote)
        self.votes = list(distinct.values())
        new = new_hypernyms(self.votes, self.context, self.termhood.at_a_glance) | hypernyms
        self.targets = Targets(self.vocabulary, new)
        self.describer = Describer(self.votes, self.context, self.targets)
        self.decided = self.verdicts.pairs(self.targets)
        self._abbreviations = Abbreviations(distinct.get("abbreviation"), evidence, self.targets, self.decided)
        decided = matrix(self.decided["word"], self.decided["target"], 1, self.targets.senses.shape)
        self._forced = (decided + self._abbreviations.targets).sorted_indices()
        self._may_be_parent = (self.targets.children > 0) | (not self.material.options.known_hypernyms)

    def place(self, progress: Progress) -> pl.DataFrame:
        """The wanted words' proposals, each with the strongest pattern that states it."""
        looked_at = ~self.vocabulary.established | self.asked | self.verdicts.words()
        words = np.flatnonzero(self.context.wanted & (looked_at | stated_anew(self.votes, self.vocabulary)))
        with threadpool_limits(1):
            blocks = in_parallel(self._propose, np.array_split(words, 1 + len(words) // BLOCK_WORDS), progress)
        proposals = self._abbreviations.with_terms_of_long_forms(pl.concat(blocks), self.termhood.at_a_glance)
        return proposals.join(self._patterns(), on=["word", "target"], how="left", maintain_order="left")

    def taught(self, proposals: pl.DataFrame) -> pl.DataFrame:
        spaces = [vote.space for vote in self.votes if vote.space]
        return apply_feedback(proposals, self.termhood, spaces, self.targets, self.verdicts)

    def explain(self, proposals: pl.DataFrame) -> pl.DataFrame:
        return explain(proposals, self.votes, self.targets, self.context)

    def candidates(self, explained: pl.DataFrame) -> pl.DataFrame:
        return as_candidates(with_orders(self.taught(explained), self.targets), self.targets)

    def _propose(self, words: Ints) -> pl.DataFrame:
        targets, described = self.targets, self.describer.words(words)
        pairs = self.describer.pairs(words, described, self._forced)
        forced = cells(self._forced, pairs["word"].to_numpy(), pairs["target"].to_numpy()) > 0
        pairs = finalists(pairs, self._model.first, targets.parents, targets.grandparents, forced)
        word, target = pairs["word"].to_numpy(), pairs["target"].to_numpy()
        chances = self._model.second.probabilities(pairs)
        # A target that is a new word has to be a term too.
        chances *= np.append(np.ones(targets.synset_count), self.termhood.at_a_glance[targets.new_words])[target, None]
        terms = self.termhood.of(words, described, self.describer.gists(words))
        pairs = pairs.hstack(terms[np.searchsorted(words, word)])
        proposals = self._abbreviations.overrule(propose(pairs, chances, targets, self.asked, self._may_be_parent))
        return best_proposals(proposals, self.decided)

    def _patterns(self) -> pl.DataFrame:
        matches, language = self.material.evidence.matches, self.material.language
        matches = matches.filter(self.context.wanted[matches["word"].to_numpy()])
        senses = self.targets.senses.tocoo()
        stated = matches.select("word", "other", pattern=pattern_text(language), chance=reliability(language))
        stated = stated.sort("chance", descending=True, maintain_order=True).unique(
            ["word", "other"], keep="first", maintain_order=True
        )
        stated = stated.join(
            pl.DataFrame({"other": senses.row, "target": senses.col}).cast(pl.Int32), on="other", maintain_order="left"
        )
        return stated.unique(["word", "target"], keep="first").select("word", "target", "pattern")


def _without_patterns_off(material: Material) -> Material:
    if not material.options.off:
        return material
    matches = material.evidence.matches.filter(~pattern_text(material.language).is_in(list(material.options.off)))
    return replace(material, evidence=replace(material.evidence, matches=matches))
