"""Finding the members of a list by its commas, so that one which the tagger got wrong doesn't cut it short.

A run is a stretch of content words. Runs with only a comma or a conjunction between them form a chain. A chain is a
list of nouns if a cue such as "including" opens it, if "and other" ends it, or if most of its runs are nouns already.
"""

from dataclasses import dataclass

import numpy as np

from extraction.analysis import tagging as tag
from extraction.analysis.language import ENTRY_MARKS, Language
from extraction.analysis.layout import Items, before_definition
from extraction.analysis.retagging import look_plural, make_nouns
from extraction.analysis.tokens import EPITHET, Tokens
from extraction.arrays import Flags, Ints, flags_at, following, preceding, ranges

MAX_MEMBER_TOKENS = 4
_CONTENT = [*tag.NOUNS, tag.ADJECTIVE, tag.MODIFIER, tag.PARTICIPLE, tag.VERB, tag.ADVERB, tag.LABEL]
_GENUS = r"^[A-Z][a-z]{3,}(?:a|us|um|is|es|er|on|as|o|x)$"
_VERBAL = [tag.VERB, tag.PARTICIPLE]


@dataclass(frozen=True)
class Runs:
    """Arrays with one item a run. The first three are token positions."""

    first: Ints
    last: Ints
    #: The token after the run, not counting what stands in brackets.
    after: Ints
    cued: Flags
    after_comma: Flags
    after_conjunction: Flags
    #: Only punctuation or the end of the paragraph follows it.
    ends: Flags


def tag_members(
    tags: Ints, tokens: Tokens, bracketed: Flags, skipped: Flags, items: Items, definitions: Ints, language: Language
) -> None:
    """Correct `tags` so that each member of a list, and each term of a glossary, is a noun phrase."""
    if not language.grammar_words:
        return
    runs = _find_runs(tags, tokens, bracketed, skipped, language)
    first, last, length = runs.first, runs.last, runs.last - runs.first + 1
    joined = runs.after_comma | runs.after_conjunction
    continued, short = following(joined), length <= MAX_MEMBER_TOKENS
    # A list ends with its conjunction, or with a run that is too long to be a member.
    starts = ~joined | preceding(runs.after_conjunction) | (preceding(~short) & preceding(joined))
    chain, openers = np.cumsum(starts) - 1, np.flatnonzero(starts)
    place = np.arange(len(chain)) - openers[chain]
    size = np.bincount(chain)[chain]
    inner = place < size - 1

    nominal = tag.one_of(tags[last], [*tag.NOUNS, tag.LABEL, tag.NUMBER])
    before_other = tokens.among(language.others, runs.after + 1) | tokens.among(language.others, runs.after + 2)
    before_other &= tag.one_of(tags.take(runs.after, mode="clip"), [tag.CONJUNCTION, tag.COMMA])
    cued = runs.cued[openers][chain]
    summed_up = (np.bincount(chain, before_other) > 0)[chain] & (np.bincount(chain, nominal) > 0)[chain]
    lone_nouns = np.bincount(chain, nominal & (length == 1))[chain]
    # The first member of "grows sorrel, dill and other herbs" ends the run that leads up to it.
    lead_up = (
        (place == 0)
        & summed_up
        & (following(runs.after_comma) | before_other)
        & ~tokens.matches(language.adjective, last)
    )
    lead_up &= ~tag.one_of(tags[last - 1], [*tag.NOUNS, tag.AUXILIARY]) | tokens.opens_sentence[last]
    lead_up &= (tags[last] == tag.ADJECTIVE) | (tags[last - 1] == tag.VERB) | tokens.opens_sentence[last]
    member = cued | ((place > 0) & (summed_up | ((lone_nouns >= 2) & (2 * lone_nouns >= size) & inner)))

    plain = tokens.matches(language.past_participle, last) | tokens.matches(language.adverb, last)
    adjective = (tags[last] == tag.ADJECTIVE) & (length == 1)
    # In "red, white and green lentils" each adjective leads on to one that has a noun.
    host = np.minimum.accumulate(np.where(adjective & inner, len(chain), np.arange(len(chain)))[::-1])[::-1]
    modified = tag.one_of(tags[first], [tag.ADJECTIVE, tag.MODIFIER, tag.PARTICIPLE]) & (length > 1)
    modifies = adjective & inner & modified[host] & (tokens.matches(language.adjective, last) | (place == 0))
    if language.head == "first":
        modifies = adjective & (place > 0) & preceding(tags[last] == tag.ADJECTIVE)
        nominal |= tag.one_of(tags[first], tag.NOUNS)

    before_auxiliary = tags.take(runs.after, mode="clip") == tag.AUXILIARY
    bounded = inner | runs.ends | before_other | before_auxiliary | continued
    # In "such as dill thrive, and" the noun is followed by its verb. In "dill, sea kale and" that can't be.
    clause = (length > 1) & tag.one_of(tags[last - 1], tag.NOUNS) & ~(inner & (size > 2))
    clause &= ~(before_auxiliary | tokens.matches(language.gerund, last))
    clause |= (length > 1) & (tags[last] != tag.VERB) & tag.one_of(tags[last - 1], [tag.VERB, tag.ADVERB])
    heads = member & short & bounded & ~nominal & ~plain & ~modifies & ~clause & (length < MAX_MEMBER_TOKENS)
    heads &= (place == 0) | inner | runs.after_conjunction | runs.ends | before_other

    # The last member runs on into the sentence: "dill, sage and feverfew grow well".
    unnamed = cued & ~inner & ~heads & ~tag.one_of(tags[first], [*tag.NOUNS, tag.MODIFIER])
    unnamed &= ~tokens.matches(language.past_participle, first) & ~tokens.matches(language.adverb, first)
    unnamed &= ~tag.one_of(following(tags)[first], [*tag.NOUNS, tag.ADJECTIVE, tag.DETERMINER, tag.NUMBER])
    sure = (place > 1) | (tags[first] != tag.VERB) | (following(tags)[first] == tag.VERB)
    unnamed &= (runs.after_conjunction & sure) | ((place == 0) & (tags[first] != tag.PARTICIPLE))

    # The second word of "Salvia officinalis" may pass for anything.
    species = member & (length > 1) & (tags[first] == tag.NAME) & tokens.matches(f"^{EPITHET}$", first + 1)
    species &= tokens.matches(_GENUS, first)

    headword = before_definition(tokens, language, runs.after) & tokens.among(language.articles, runs.after + 1)
    headword = (headword | np.isin(runs.after, definitions)) & tokens.opens_sentence[first] & (length < 3)
    item = flags_at(items.start, len(tags))[first] & (length < 3)
    item &= runs.ends | continued | tokens.among([",", *ENTRY_MARKS], runs.after)
    alone = (headword | item) & ~nominal & ~plain & ((tags[last] != tag.ADVERB) | (length == 1))
    make_nouns(
        tags, np.concatenate([last[heads | alone | (lead_up & ~nominal & ~plain)], first[unnamed]]), tokens, language
    )

    tags[first[species] + 1] = tag.NOUN
    tags[last[cued & (tags[last] == tag.NUMBER)]] = tag.LABEL
    # A list that has begun with commas must go on, so "check" is no verb in "pumps, meters, check valves and".
    verb_first = cued & (tags[first] == tag.VERB) & ~tokens.matches(language.past_participle, first)
    make_nouns(tags, first[verb_first & ((place > 1) | (inner & ~following(verb_first)))], tokens, language)
    _find_hidden_verbs(tags, tokens, runs, np.flatnonzero(cued & ~inner & (length > 1) & (place > 0)), language)

    if language.head == "last":
        enclosed = (cued & (inner | runs.ends | before_auxiliary)) | item | headword
        whole = enclosed & short & (length > 1) & tag.one_of(tags[last], tag.NOUNS)
        _tag_modifiers(tags, tokens, first[whole], last[whole], ((place == 0) & cued | headword)[whole], language)
        # "coping saws" is a thing among things, but "reading books" may be one activity among others.
        gerund = tokens.matches(language.gerund, first)
        things = np.bincount(chain, nominal & ~gerund)[chain] > np.bincount(chain, gerund)[chain] - 1
        tags[first[whole & gerund & (things | item | headword) & (length == 2) & (tags[first] == tag.PARTICIPLE)]] = (
            tag.MODIFIER
        )
    # Among plurals, a word that looks like one is one.
    plurals = np.bincount(chain, tags[last] == tag.PLURAL)[chain] > 0
    missed = last[member & bounded & plurals & (tags[last] == tag.NOUN)]
    tags[missed[look_plural(missed, tokens, language)]] = tag.PLURAL
    tags[last[cued & modifies]] = tag.HANGING


def _find_hidden_verbs(tags: Ints, tokens: Tokens, runs: Runs, ending: Ints, language: Language) -> None:
    """A sentence that seems to have no verb has it in its last member: "Birds such as knot and stint feed here"."""
    verbs = np.flatnonzero(tag.one_of(tags, [tag.VERB, tag.AUXILIARY]))
    ending = ending[~flags_at(tokens.sentence[verbs], len(tags))[tokens.sentence[runs.first[ending]]]]
    ending = ending[tokens.among(["."], tokens.sentence_ends[tokens.sentence[runs.first[ending]]])]
    # With nothing after the run, its last word is the object.
    verb = runs.last[ending] - runs.ends[ending]
    found = (verb > runs.first[ending]) & tag.one_of(tags[verb], [tag.NOUN, tag.ADJECTIVE])
    for word in (verb - 1, verb):
        found &= (tags[word] != tag.ADJECTIVE) | ~tokens.matches(language.adjective, word)
    tags[verb[found]] = tag.VERB
    make_nouns(tags, verb[found & ~tag.one_of(tags[verb - 1], [*tag.NOUNS, tag.LABEL])] - 1, tokens, language)


def _tag_modifiers(tags: Ints, tokens: Tokens, first: Ints, last: Ints, opening: Flags, language: Language) -> None:
    """Within a member, a participle is a modifier: "battery powered buses". So is a verb that no subject precedes."""
    inside = ranges(first, last)
    verbal = inside[tag.one_of(tags[inside], _VERBAL)]
    past = tokens.matches(language.past_participle, verbal)
    # "such as dill, and sold eggs": only the tagger can tell this from "and dried figs".
    finite = (tags[verbal] == tag.VERB) & (tags[verbal - 1] == tag.CONJUNCTION)
    tags[verbal[past & ~finite]] = tag.MODIFIER
    openers = first[opening]
    tags[openers[tags[openers] == tag.VERB]] = tag.NOUN


def _find_runs(tags: Ints, tokens: Tokens, bracketed: Flags, skipped: Flags, language: Language) -> Runs:
    # The text outside brackets comes first, so that an aside doesn't part two members.
    order = np.concatenate([np.flatnonzero(~bracketed & ~skipped), np.flatnonzero(bracketed & ~skipped)])
    kinds = np.where(tokens.among([";"]), np.uint8(tag.COMMA), tags)
    kinds[tokens.among(language.closed_words) & tag.one_of(tags, [tag.ADVERB, tag.ADJECTIVE])] = tag.OTHER
    # The number of "such as caspase 3, ..." belongs to its run.
    numbers = np.flatnonzero((tags == tag.NUMBER) & tag.one_of(preceding(tags), [tag.NOUN, tag.NAME]))
    pauses = tokens.among([",", ";", ".", ")", "(", *language.conjunctions], numbers + 1)
    kinds[numbers[pauses & tokens.matches(r"^[0-9]{1,5}(?:\.[0-9]+)?$", numbers) & ~tokens.opens_sentence[numbers]]] = (
        tag.LABEL
    )
    kinds, opens = kinds[order], tokens.opens_sentence[order]
    content = tag.one_of(kinds, _CONTENT)
    goes_on = content & preceding(content) & ~opens & (preceding(order) + 1 == order)
    first, last = np.flatnonzero(content & ~goes_on), np.flatnonzero(content & ~following(goes_on))

    # What stands before the run and its determiner, and how much of it since the last run.
    lead = first - tag.one_of(preceding(kinds)[first], [tag.DETERMINER, tag.NUMBER])
    between = np.where(opens[lead] | opens[first] | (np.arange(len(first)) == 0), 0, lead - preceding(last) - 1)
    one, two = kinds.take(lead - 1, mode="clip"), kinds.take(lead - 2, mode="clip")
    after_comma = (between == 1) & (one == tag.COMMA)
    after_conjunction = (one == tag.CONJUNCTION) & ((between == 1) | ((between == 2) & (two == tag.COMMA)))
    # "such as dill, and sells" is no list of two.
    after_conjunction &= (between == 1) | preceding(after_comma)

    cues = flags_at(tokens.find(language.list_cues)[1] - 1, len(tags))[order]
    cues |= preceding(cues) & tokens.among([",", ":"], order)
    after = np.append(order, len(tags))[last + 1]
    ends = tokens.among([".", ";", ")", "!", "?"], after) | np.append(tokens.opens_paragraph, True)[after]
    cued = preceding(cues)[lead] & ~opens[first]
    return Runs(order[first], order[last], after, cued, after_comma, after_conjunction, ends)
