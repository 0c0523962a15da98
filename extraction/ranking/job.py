"""The methods' votes for a set of words, and the steps that turn them into candidates."""

from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np
import polars as pl

from extraction.analysis.terms import key_of
from extraction.arrays import Flags, Floats, Ints, cells, matrix
from extraction.evidence.fixed import reliability
from extraction.evidence.matching import pattern_text
from extraction.evidence.methods import METHODS, choose_methods
from extraction.evidence.morphology import negated
from extraction.evidence.votes import Context, Material, Votes
from extraction.memo import Memo
from extraction.progress import Progress, between, quietly
from extraction.ranking.blocks import Descriptions, blocks_of, on_each
from extraction.ranking.explanations import explain
from extraction.ranking.features import describe_pairs
from extraction.ranking.feedback import apply_feedback
from extraction.ranking.labels import grade
from extraction.ranking.likeness import Likeness
from extraction.ranking.listing import as_candidates, with_orders
from extraction.ranking.proposals import is_stated, propose
from extraction.ranking.ranker import Pass, Ranker, as_examples
from extraction.ranking.shortlist import new_hypernyms, shortlist
from extraction.ranking.targets import Targets
from extraction.ranking.termhood import term_features, termhood
from extraction.ranking.verdicts import Verdicts
from extraction.wordnet.index import word_key

FIRST_PASS_BLOCKS = 6
ENOUGH_STUDIED = 50_000
NEGATED_DISCOUNT = 0.2
# The chance that a search's find is a term, where a tagger read the corpus and never saw it as one.
UNSEEN_TERM = 0.5


class Job:
    """Make one, choose its words with `vote`, and then `train` or `place`."""

    def __init__(self, material: Material, asked: Sequence[str] = (), hidden: Collection[str] = ()) -> None:
        """`asked` are words that a user wants placed, whatever they are. `hidden` are kept from the wordnet."""
        self.material, self.memo = _without_patterns_off(material), Memo(material.memo_folder)
        self.vocabulary = material.vocabulary(asked, hidden)
        additions = [each for each in material.additions if word_key(each.word) not in hidden]
        rejections = [each for each in material.rejections if word_key(each.word) not in hidden]
        self.verdicts = Verdicts(additions, rejections, self.vocabulary)
        self.asked, self.found = self.among(asked), self.among(material.findings.pairs["word"].to_list())
        self._weigh_terms()

    def among(self, lemmas: Collection[str]) -> Flags:
        keys = pl.select(key_of(pl.lit(pl.Series(list(lemmas), dtype=pl.String)))).to_series()
        return self.vocabulary.words["key"].is_in(keys.implode()).to_numpy()

    def shortlist(self) -> Flags:
        return shortlist(self.material.evidence, self.vocabulary, self.term) | self.found

    def vote(
        self, wanted: Flags, progress: Progress, listed: Flags | bool = False, hypernyms: Flags | bool = False
    ) -> None:
        """Run the methods for the `wanted` words. Those `listed`, and these new `hypernyms`, have proposals already."""
        self.context = Context(
            self.material, self.vocabulary, wanted, wanted | listed, self.verdicts.wrong, self.memo, quietly, []
        )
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
        new = new_hypernyms(self.votes, self.context, self.term) | (hypernyms & ~self.vocabulary.known)
        self.targets = Targets(self.vocabulary, new)
        likenesses = [Likeness(vote.name, vote.space, self.targets) for vote in self.votes if vote.space]
        self.decided = self.verdicts.pairs(self.targets)
        self._forced = matrix(self.decided["word"], self.decided["target"], 1, self.targets.senses.shape)
        self._descriptions = Descriptions(
            partial(describe_pairs, votes=self.votes, likenesses=likenesses, targets=self.targets, decided=self._forced)
        )
        self._may_be_parent = (self.targets.children > 0) | (not self.material.options.known_hypernyms)

    def train(self, progress: Progress) -> tuple[Ranker, pl.DataFrame]:
        """Learn from the words that are known or decided. Returns the ranker, and its proposals for those words."""
        blocks, descriptions = blocks_of(self.studied), self._descriptions
        sample = blocks[:: max(1, len(blocks) // FIRST_PASS_BLOCKS)]
        examples = pl.concat(
            on_each(lambda words: self._examples(descriptions.keep(words)), sample, between(progress, 0, 0.12))
        )
        with descriptions.working_ahead(blocks):
            ranker = Ranker(Pass.train(examples, between(progress, 0.12, 0.3)))
        studies = on_each(lambda words: self._study(words, ranker), blocks, between(progress, 0.3, 0.7))
        examples, pairs = (pl.concat(tables) for tables in zip(*studies, strict=True))
        studies.clear()
        with descriptions.working_ahead(blocks_of(self.unstudied)):
            ranker = Ranker(ranker.first, ranker.first and Pass.train(examples, between(progress, 0.7, 1)))
        return ranker, self._propose(pairs, ranker)

    @property
    def studied(self) -> Flags:
        """The words to learn from. Older additions count only as far as there is room."""
        wanted = self.context.wanted
        studied = wanted & (self.vocabulary.established | self.verdicts.lessons)
        older = np.flatnonzero(wanted & self.vocabulary.known & ~studied)
        studied[np.random.default_rng(0).permutation(older)[: max(0, ENOUGH_STUDIED - studied.sum())]] = True
        return studied

    @property
    def unstudied(self) -> Flags:
        return self.context.wanted & ~self.studied

    def place(self, words: Flags, ranker: Ranker, progress: Progress) -> pl.DataFrame:
        return pl.concat(
            on_each(lambda block: self._propose(self._finalists(block, ranker), ranker), blocks_of(words), progress)
        )

    def weigh(self, proposals: pl.DataFrame) -> pl.DataFrame:
        """Add what is known of each term, and the strongest pattern that states each proposal."""
        targets = self.targets
        word, target = proposals["word"].to_numpy(), proposals["target"].to_numpy()
        target_term = np.append(np.ones(targets.synset_count), self.term[targets.new_words])[target]
        denied = cells(negated(self.context) @ targets.senses, word, target) > 0
        factor = target_term * np.where(denied, NEGATED_DISCOUNT, 1)
        proposals = proposals.with_columns(term=self.term[word], probability=pl.col("probability") * factor)
        return proposals.join(self._patterns(), on=["word", "target"], how="left", maintain_order="left")

    def taught(self, proposals: pl.DataFrame) -> pl.DataFrame:
        spaces = [vote.space for vote in self.votes if vote.space]
        return apply_feedback(proposals, self.term_features, spaces, self.targets, self.verdicts)

    def explain(self, proposals: pl.DataFrame) -> pl.DataFrame:
        return explain(proposals, self.votes, self.targets, self.context)

    def candidates(self, explained: pl.DataFrame) -> pl.DataFrame:
        return as_candidates(with_orders(self.taught(explained), self.targets), self.targets)

    def _weigh_terms(self) -> None:
        material, vocabulary = self.material, self.vocabulary

        def compute(_: Ints) -> Floats:
            features = term_features(material.evidence, vocabulary, material.language)
            scaled = features.select((pl.all() - pl.all().mean()) / (pl.all().std().fill_null(0) + 0.1))
            return np.column_stack([termhood(features, vocabulary), scaled.to_numpy()]).astype(np.float16)

        table = self.memo.rows("terms", material.evidence.terms["key"], compute)
        table = np.pad(table, [(0, len(vocabulary) - len(table)), (0, 0)])
        #: Each word's chance of being a real term, and the standardised features that it came from.
        self.term, self.term_features = table[:, 0].astype(np.float64), table[:, 1:]
        self.term[len(material.evidence.terms) :] = UNSEEN_TERM if len(material.evidence.terms) else 1
        given = [*material.options.words, *material.options.concepts, *material.findings.seeds["hypernym"]]
        self.term[vocabulary.established | self.asked | self.among(given)] = 1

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

    def _examples(self, pairs: pl.DataFrame) -> pl.DataFrame:
        word, target = pairs["word"].to_numpy(), pairs["target"].to_numpy()
        known = self.vocabulary.known[word]
        grades, spoken = self.verdicts.regrade(
            pairs, grade(word, target, self.targets), known, self.targets, self.decided
        )
        return as_examples(pairs, np.where(target < self.targets.synset_count, grades, -1), spoken)

    def _finalists(self, words: Ints, ranker: Ranker) -> pl.DataFrame:
        pairs = self._descriptions.take(words)
        forced = cells(self._forced, pairs["word"].to_numpy(), pairs["target"].to_numpy()) > 0
        return ranker.finalists(pairs, self.targets, forced)

    def _study(self, words: Ints, ranker: Ranker) -> tuple[pl.DataFrame, pl.DataFrame]:
        """For words that are known or decided: the examples that they give, and their pairs that may be proposed."""
        pairs = self._finalists(words, ranker)
        word = pairs["word"].to_numpy()
        proposable = ~self.vocabulary.established[word] | is_stated(pairs) | self.verdicts.words()[word]
        return self._examples(pairs), pairs.filter(proposable)

    def _propose(self, finalists: pl.DataFrame, ranker: Ranker) -> pl.DataFrame:
        chances = ranker.chances(finalists, self.targets)
        return propose(finalists, chances, self.targets, self.decided, self.asked, self._may_be_parent)


def _without_patterns_off(material: Material) -> Material:
    if not material.options.off:
        return material
    matches = material.evidence.matches.filter(~pattern_text(material.language).is_in(list(material.options.off)))
    return replace(material, evidence=replace(material.evidence, matches=matches))
