"""Retagging the members of lists and the terms of glossaries, so that one wrong tag doesn't cut a list short.

A chain is a list of nouns if a cue such as "including" opens it, if "and other" ends it, or if most of its runs are
nouns already.
"""

import numpy as np

from extraction.analysis import tagging as tag
from extraction.analysis.chains import MAX_MEMBER_TOKENS, Runs
from extraction.analysis.language import ENTRY_MARKS, Language
from extraction.analysis.layout import Items, before_definition
from extraction.analysis.retagging import look_plural, make_nouns
from extraction.analysis.tokens import EPITHET, Tokens
from extraction.arrays import Flags, Ints, flags_at, following, preceding, ranges

_GENUS = r"^[A-Z][a-z]{3,}(?:a|us|um|is|es|er|on|as|o|x)$"


def tag_members(tags: Ints, tokens: Tokens, runs: Runs, items: Items, definitions: Ints, language: Language) -> None:
    """Correct `tags` so that each member of a list, and each term of a glossary, is a noun phrase."""
    if not language.grammar_words:
        return
    found = _Members(tags, tokens, runs, items, definitions, language)
    found.tag_heads()
    found.tag_hidden_verbs()
    if language.head == "last":
        found.tag_modifiers()
    found.tag_plurals()
    tags[runs.last[runs.cued & found.hanging]] = tag.HANGING


class _Members:
    """What each run is, judged before any tag changes, and the steps that change them. Arrays have one item a run."""

    def __init__(
        self, tags: Ints, tokens: Tokens, runs: Runs, items: Items, definitions: Ints, language: Language
    ) -> None:
        self.tags, self.tokens, self.runs, self.language = tags, tokens, runs, language
        self.nominal = tag.one_of(tags[runs.last], [*tag.NOUNS, tag.LABEL, tag.NUMBER])
        self.summed_up = (runs.in_chain(runs.before_other) > 0) & (runs.in_chain(self.nominal) > 0)
        lone_nouns = runs.in_chain(self.nominal & (runs.length == 1))
        mostly_nouns = (lone_nouns >= 2) & (2 * lone_nouns >= runs.size) & runs.inner
        self.member = runs.cued | ((runs.place > 0) & (self.summed_up | mostly_nouns))
        if language.head == "first":
            self.nominal |= tag.one_of(tags[runs.first], tag.NOUNS)
        self.before_auxiliary = tags.take(runs.after, mode="clip") == tag.AUXILIARY
        #: The member ends where the run does.
        self.bounded = runs.continued | runs.ends | runs.before_other | self.before_auxiliary
        self.hanging = self._hanging_adjectives()

        defined = before_definition(tokens, language, runs.after) & tokens.among(language.articles, runs.after + 1)
        defined |= np.isin(runs.after, definitions)
        self.headword = defined & tokens.opens_sentence[runs.first] & (runs.length < 3)
        self.item = flags_at(items.start, len(tags))[runs.first] & (runs.length < 3)
        self.item &= runs.ends | runs.continued | tokens.among([",", *ENTRY_MARKS], runs.after)

    def tag_heads(self) -> None:
        tags, tokens, runs, language = self.tags, self.tokens, self.runs, self.language
        first, last = runs.first, runs.last
        mistagged = ~self.nominal & (self.member | self.summed_up | self.headword | self.item)
        mistagged[mistagged] = self._could_be_nouns(last[mistagged])
        heads = mistagged & self._ends_with_its_head()
        alone = mistagged & (self.headword | self.item) & ((tags[last] != tag.ADVERB) | (runs.length == 1))
        # The second word of "Salvia officinalis" may pass for anything.
        species = first[self.member & (runs.length > 1) & (tags[first] == tag.NAME)]
        species = species[tokens.matches(_GENUS, species) & tokens.matches(f"^{EPITHET}$", species + 1)]
        nouns = [last[heads | alone | (mistagged & self._leads_up())], self._running_on(~heads)]
        make_nouns(tags, np.concatenate(nouns), tokens, language)
        tags[species + 1] = tag.NOUN
        tags[last[runs.cued & (tags[last] == tag.NUMBER)]] = tag.LABEL
        # A list that has begun with commas must go on, so "check" is no verb in "pumps, meters, check valves and".
        verbal = runs.cued & (tags[first] == tag.VERB)
        verbal[verbal] = ~tokens.matches(language.past_participle, first[verbal])
        make_nouns(tags, first[verbal & ((runs.place > 1) | (runs.inner & ~following(verbal)))], tokens, language)

    def tag_hidden_verbs(self) -> None:
        """A sentence that seems to have no verb has it in its last member: "Birds such as knot and stint feed here"."""
        tags, tokens, runs = self.tags, self.tokens, self.runs
        has_verb = flags_at(tokens.sentence[tag.one_of(tags, [tag.VERB, tag.AUXILIARY])], len(tags))
        sentence = tokens.sentence[runs.first]
        ending = runs.cued & ~runs.inner & (runs.length > 1) & (runs.place > 0)
        ending &= ~has_verb[sentence] & tokens.among(["."], tokens.sentence_ends[sentence])
        # With nothing after the run, its last word is the object.
        verb = runs.last[ending] - runs.ends[ending]
        found = (verb > runs.first[ending]) & tag.one_of(tags[verb], [tag.NOUN, tag.ADJECTIVE])
        for word in (verb - 1, verb):
            found &= (tags[word] != tag.ADJECTIVE) | ~tokens.matches(self.language.adjective, word)
        tags[verb[found]] = tag.VERB
        subjects = verb[found] - 1
        make_nouns(tags, subjects[~tag.one_of(tags[subjects], [*tag.NOUNS, tag.LABEL])], tokens, self.language)

    def tag_modifiers(self) -> None:
        """Within a member, a participle is a modifier: "battery powered buses". So is a verb with no subject."""
        tags, tokens, runs, language = self.tags, self.tokens, self.runs, self.language
        set_out = self.item | self.headword
        whole = (runs.cued & (runs.inner | runs.ends | self.before_auxiliary)) | set_out
        whole &= runs.short & (runs.length > 1) & tag.one_of(tags[runs.last], tag.NOUNS)
        inside = ranges(runs.first[whole], runs.last[whole])
        verbal = inside[tag.one_of(tags[inside], [tag.VERB, tag.PARTICIPLE])]
        # "such as dill, and sold eggs": only the tagger can tell this from "and dried figs".
        finite = (tags[verbal] == tag.VERB) & (tags[verbal - 1] == tag.CONJUNCTION)
        tags[verbal[tokens.matches(language.past_participle, verbal) & ~finite]] = tag.MODIFIER
        openers = runs.first[whole & (((runs.place == 0) & runs.cued) | self.headword)]
        tags[openers[tags[openers] == tag.VERB]] = tag.NOUN

        # "coping saws" is a thing among things, but "reading books" may be one activity among others.
        gerund = runs.cued | set_out
        gerund[gerund] = tokens.matches(language.gerund, runs.first[gerund])
        among_things = runs.in_chain(self.nominal & ~gerund) >= runs.in_chain(gerund)
        openers = runs.first[whole & gerund & (among_things | set_out) & (runs.length == 2)]
        tags[openers[tags[openers] == tag.PARTICIPLE]] = tag.MODIFIER

    def tag_plurals(self) -> None:
        """Among plurals, a word that looks like one is one."""
        tags, last = self.tags, self.runs.last
        among_plurals = self.runs.in_chain(tags[last] == tag.PLURAL) > 0
        singulars = last[self.member & self.bounded & among_plurals & (tags[last] == tag.NOUN)]
        tags[singulars[look_plural(singulars, self.tokens, self.language)]] = tag.PLURAL

    def _hanging_adjectives(self) -> Flags:
        """In "red, white and green lentils" each adjective leads on to a run that has the noun."""
        tags, runs = self.tags, self.runs
        adjective = (tags[runs.last] == tag.ADJECTIVE) & (runs.length == 1)
        if self.language.head == "first":
            return adjective & (runs.place > 0) & preceding(tags[runs.last] == tag.ADJECTIVE)
        adjective &= runs.inner
        numbers = np.arange(len(adjective))
        host = np.minimum.accumulate(np.where(adjective, len(numbers), numbers)[::-1])[::-1]
        modified = tag.one_of(tags[runs.first], [tag.ADJECTIVE, tag.MODIFIER, tag.PARTICIPLE]) & (runs.length > 1)
        hanging = adjective & modified[host]
        later = hanging & (runs.place > 0)
        hanging[later] = self.tokens.matches(self.language.adjective, runs.last[later])
        return hanging

    def _ends_with_its_head(self) -> Flags:
        """Whether each run is a member from its first word to its last, and not a noun with its verb."""
        tags, runs, last = self.tags, self.runs, self.runs.last
        # In "such as dill thrive, and" the noun is followed by its verb. In "dill, sea kale and" that can't be.
        clause = self.member & tag.one_of(tags[last - 1], tag.NOUNS) & ~(runs.inner & (runs.size > 2))
        clause[clause] = ~self.before_auxiliary[clause] & ~self.tokens.matches(self.language.gerund, last[clause])
        clause |= (tags[last] != tag.VERB) & tag.one_of(tags[last - 1], [tag.VERB, tag.ADVERB])
        fits = (runs.length < MAX_MEMBER_TOKENS) & ~(clause & (runs.length > 1)) & ~self.hanging
        in_list = (runs.place == 0) | runs.inner | runs.after_conjunction | runs.ends | runs.before_other
        return self.member & self.bounded & fits & in_list

    def _leads_up(self) -> Flags:
        """The first member of "grows sorrel, dill and other herbs" ends the run that leads up to it."""
        tags, runs, last = self.tags, self.runs, self.runs.last
        found = (runs.place == 0) & self.summed_up & (following(runs.after_comma) | runs.before_other)
        found[found] = ~self.tokens.matches(self.language.adjective, last[found])
        adjective = (tags[last] == tag.ADJECTIVE) & ~tag.one_of(tags[last - 1], [*tag.NOUNS, tag.AUXILIARY])
        return found & (adjective | (tags[last - 1] == tag.VERB) | self.tokens.opens_sentence[last])

    def _running_on(self, unsettled: Flags) -> Ints:
        """The tokens of last members that run on into the sentence: "dill, sage and feverfew grow well"."""
        runs, own, second = self.runs, self.tags[self.runs.first], following(self.tags)[self.runs.first]
        found = unsettled & runs.cued & ~runs.inner & ~tag.one_of(own, [*tag.NOUNS, tag.MODIFIER])
        found &= ~tag.one_of(second, [*tag.NOUNS, tag.ADJECTIVE, tag.DETERMINER, tag.NUMBER])
        sure = (runs.place > 1) | (own != tag.VERB) | (second == tag.VERB)
        found &= (runs.after_conjunction & sure) | ((runs.place == 0) & (own != tag.PARTICIPLE))
        return runs.first[found][self._could_be_nouns(runs.first[found])]

    def _could_be_nouns(self, at: Ints) -> Flags:
        return ~self.tokens.matches(self.language.past_participle, at) & ~self.tokens.matches(self.language.adverb, at)
