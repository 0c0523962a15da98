"""Putting a tagger right by the words around a token. Taggers are at their worst on the rare words that matter here."""

import re

import numpy as np

from extraction.analysis import tagging as tag
from extraction.analysis.language import ENTRY_MARKS, Language
from extraction.analysis.tokens import SPECIES, Tokens
from extraction.arrays import Flags, Ints, flags_at, following, preceding

_DESIGNATION = r"^(?:\p{Lu}[0-9]{0,2}|[IVX]{2,4}[ab]?)$"
_DOUBTFUL = [tag.VERB, tag.PARTICIPLE, tag.ADVERB, tag.ADJECTIVE]


def retag(word_classes: Ints, tokens: Tokens, language: Language) -> Ints:
    """The tags that phrases are found by, from a tagger's word classes."""
    tags = _by_word_lists(word_classes, tokens, language)
    # Without its grammar words, nothing is known of where a language's nouns stand.
    if language.grammar_words:
        _names_and_labels(tags, tokens, language)
        _nouns_by_place(tags, tokens, language)
        if language.head == "last":
            _compounds(tags, tokens, language)
    return tags


def make_nouns(tags: Ints, positions: Ints, tokens: Tokens, language: Language) -> None:
    """Tag the tokens as nouns, with the number that their endings show."""
    plural = look_plural(positions, tokens, language)
    name = tokens.matches(r"^\p{Lu}", positions) & ~tokens.opens_sentence[positions]
    tags[positions] = np.select([name, plural], [tag.NAME, tag.PLURAL], tag.NOUN)


def look_plural(positions: Ints, tokens: Tokens, language: Language) -> Flags:
    endings = "|".join(re.escape(rule[0]) for rule in language.plural_endings if len(rule) == 2) or "^$"
    plural = tokens.matches(f"..(?:{endings})$", positions) | tokens.among(list(language.irregular), positions)
    return plural & ~tokens.matches(f"^(?:{language.invariant})$", positions)


def _by_word_lists(word_classes: Ints, tokens: Tokens, language: Language) -> Ints:
    """Overrule the tagger for the words that give patterns and lists their shape."""
    tags = word_classes.copy()
    is_word = tokens.matches(r"^[\p{L}\p{N}.].*\p{L}|^\p{L}")
    tags[~is_word & (tags != tag.NUMBER)] = tag.OTHER
    if language.grammar_words:
        grammar = tokens.among(language.grammar_words)
        tags[is_word & (tags == tag.OTHER) & ~grammar] = tag.VERB
        numbers = np.flatnonzero(tags == tag.NUMBER)
        # Taggers take "5-fluorouracil" for a number.
        numbers = numbers[tokens.matches(r"^\p{L}|-\p{L}{7}", numbers) & ~tokens.matches(language.numeral, numbers)]
        make_nouns(tags, numbers, tokens, language)
        tags[grammar & tag.one_of(tags, [tag.PARTICIPLE, tag.PLURAL])] = tag.OTHER
    tags[tokens.among(language.function_words)] = tag.OTHER
    # "a type of" only leads to a noun, but "the blood type of" is one.
    compound = (preceding(tags) == tag.NOUN) & ~tokens.opens_sentence
    tags[tokens.among(language.kind_nouns) & following(tokens.among(language.of)) & ~compound] = tag.OTHER
    tags[tokens.find(language.list_cues)[1] - 1] = tag.OTHER
    auxiliaries = np.flatnonzero(tokens.among(language.auxiliaries))
    tags[auxiliaries[~tag.one_of(tags[auxiliaries], tag.NOUNS)]] = tag.AUXILIARY
    tags[tokens.among([","])] = tag.COMMA
    tags[tokens.among(language.conjunctions)] = tag.CONJUNCTION
    tags[tokens.among(["'s", "’s"])] = tag.POSSESSIVE
    tags[tokens.among(language.linkers)] = tag.LINKER
    return tags


def _names_and_labels(tags: Ints, tokens: Tokens, language: Language) -> None:
    # A small letter makes a word no name, unless it stands within one: "Vincent van Gogh".
    names = np.flatnonzero(tags == tag.NAME)
    small = names[tokens.matches(r"^\p{Ll}[^\p{Lu}]*$", names)]
    within = tokens.matches(r"^\p{Lu}", small + 1) & (tags[small - 1] == tag.NAME)
    make_nouns(tags, small[~within], tokens, language)

    odd = np.flatnonzero(tokens.matches(rf"^{SPECIES}$|.[+#]$|^\p{{Ll}}$|{_DESIGNATION}|^[0-9]{{1,2}}[a-z]?$"))
    before, after = tags[odd - 1], following(tags)[odd]
    tags[odd[tokens.matches(f"^{SPECIES}$", odd)]] = tag.NOUN
    tags[odd[tokens.matches(".[+#]$", odd)]] = tag.NAME
    # The x of a formula is no noun, but that of "x axis" belongs to its term.
    letter = tokens.matches(r"^\p{Ll}$", odd) & tag.one_of(tags[odd], [*tag.NOUNS, tag.VERB])
    tags[odd[letter & ~tag.one_of(after, [tag.NOUN, tag.PLURAL])]] = tag.OTHER

    designation, joined = tokens.matches(_DESIGNATION, odd), tokens.spaced[odd] & ~tokens.opens_sentence[odd]
    initial = tokens.among(["."], odd + 1) & ~following(tokens.opens_sentence, 2)[odd] & (odd + 2 < len(tags))
    common = (before == tag.NOUN) | ((before == tag.NAME) & tokens.opens_sentence[odd - 1])
    lettered = designation & common & ~initial & (after != tag.NAME) & ~tokens.among(language.grammar_words, odd)
    lettered |= tokens.matches("^A$", odd) & (before == tag.NOUN) & ~initial
    # The pronoun is followed by its verb, and the I of "troponin I" by a pause.
    pause = tokens.among([",", ";", ".", "(", ")", *language.conjunctions], odd + 1)
    named = tag.one_of(before, [tag.NOUN, tag.VERB]) & tokens.matches(r"^\p{Ll}{5}", odd - 1)
    lettered |= tokens.matches("^I$", odd) & pause & named
    graded = tokens.among(language.graded_nouns, odd - 1) & (designation | tokens.matches("^[0-9]", odd))
    graded &= designation | tag.one_of(after, [*tag.NOUNS, tag.ADJECTIVE]) | (tags[odd - 2] == tag.NOUN)
    labels = odd[joined & (lettered | graded)]
    tags[labels], tags[labels - 1] = tag.LABEL, tag.NOUN


def _nouns_by_place(tags: Ints, tokens: Tokens, language: Language) -> None:
    """A word that fills a noun's place by itself is one: "a diuretic.", "the crumble is", "Braising is a"."""
    at = np.flatnonzero(tag.one_of(tags, _DOUBTFUL))
    at = at[~tokens.among(language.closed_words, at)]
    own, before, after = tags[at], preceding(tags)[at], following(tags)[at]
    opens = tokens.opens_sentence[at]
    ends = tokens.among([".", ";", ")", "!", "?", *language.of], at + 1) | following(tokens.opens_paragraph)[at]
    ends |= (after == tag.AUXILIARY) | (at + 1 == len(tags))
    stands_alone = ends | tokens.among([*language.prepositions, *language.clause_words], at + 1)
    stands_alone |= tokens.among(language.clause_words, at + 2) & (after == tag.OTHER)
    indefinite = tokens.among(language.indefinite_articles, at - 1) & (before == tag.DETERMINER)
    verbal = tag.one_of(own, [tag.VERB, tag.PARTICIPLE]) & ~tokens.matches(language.past_participle, at)
    article = tokens.among(language.articles, at - 1) & (before == tag.DETERMINER)
    noun = (indefinite & stands_alone & (own == tag.ADJECTIVE)) | (
        article & verbal & (stands_alone | (own == tag.VERB))
    )
    # In "riddle: a coarse sieve" a bare verb would not agree with its subject.
    genus = tokens.among(ENTRY_MARKS, at - 3) & tokens.among(language.indefinite_articles, at - 2)
    noun |= genus & verbal & (own == tag.VERB) & ~look_plural(at, tokens, language)
    noun &= ~opens
    defined = np.flatnonzero(opens & (after == tag.AUXILIARY))
    noun[defined] = tokens.among(language.indefinite_articles, at[defined] + 2)
    # "bird watching is", but not "people living in".
    leads = opens | (before == tag.NOUN) | tokens.among(language.prepositions, at - 1)
    noun |= tokens.matches(language.gerund, at) & (own != tag.ADJECTIVE) & leads & (ends | (after == tag.COMMA))
    # The hypernym of a pattern: "stock alloys such as", "and other alloys".
    cued = flags_at(tokens.find(language.list_cues)[0], len(tags) + 2)
    in_place = cued[at + 1] | (cued[at + 2] & (after == tag.COMMA)) | tokens.among(language.others, at - 1)
    hypernym = np.flatnonzero(in_place & (own == tag.VERB) & ~tag.one_of(after, [*tag.NOUNS, tag.DETERMINER]))
    no_subject = (opens | tag.one_of(before, [tag.ADJECTIVE, tag.VERB]))[hypernym] & verbal[hypernym]
    noun[hypernym] |= look_plural(at[hypernym], tokens, language) | no_subject
    make_nouns(tags, at[noun], tokens, language)


def _compounds(tags: Ints, tokens: Tokens, language: Language) -> None:
    """Find the participles that modify a noun, and give two words the tags that they have as a term elsewhere."""
    common = tag.one_of(tags, [tag.NOUN, tag.PLURAL])
    heads = following((common | (tags == tag.ADJECTIVE)) & ~tokens.opens_sentence)
    at = np.flatnonzero(heads & tag.one_of(tags, [tag.PARTICIPLE, tag.VERB, tag.ADVERB, tag.NUMBER]))
    at = at[following(common)[at] | following(common, 2)[at]]
    before, opens = preceding(tags)[at], tokens.opens_sentence[at]
    past = tokens.matches(language.past_participle, at)
    participle = (tags[at] == tag.PARTICIPLE) | ((tags[at] == tag.VERB) & past)
    in_phrase = tag.one_of(before, [tag.ADJECTIVE, tag.POSSESSIVE]) | (before == tag.DETERMINER) & ~opens
    in_phrase |= tokens.among([*language.others, *language.pointers, "“"], at - 1)
    # "with dried figs", but not "by using figs" or "has dried figs".
    governed = opens | tokens.among([*language.prepositions, *ENTRY_MARKS], at - 1) | (before == tag.VERB)
    governed |= (tags[at] == tag.PARTICIPLE) & (before == tag.OTHER) & ~tokens.among(language.clause_words, at - 1)
    tags[at[participle & ((in_phrase & (tags[at] == tag.PARTICIPLE)) | (past & governed))]] = tag.MODIFIER
    tags[at[tokens.matches(r"-.*\p{L}", at) & (tags[at] != tag.MODIFIER)]] = tag.ADJECTIVE

    leading = tag.one_of(tags, [tag.NOUN, tag.ADJECTIVE, tag.MODIFIER])
    verbal = tag.one_of(tags, [tag.VERB, tag.PARTICIPLE])
    inside = ~following(tokens.opens_sentence)
    sure = np.flatnonzero(leading & following(common) & inside)
    unsure = np.flatnonzero(((leading & following(verbal)) | (verbal & following(common))) & inside)
    wrong, model = _same_pairs(tokens, unsure, sure)
    tags[wrong], tags[wrong + 1] = tags[model], tags[model + 1]


def _same_pairs(tokens: Tokens, unsure: Ints, sure: Ints) -> tuple[Ints, Ints]:
    """The `unsure` pairs of words that are `sure` at least as often, each with a position where it is."""

    def pairs(at: Ints) -> Ints:
        return tokens.form[at].astype(np.int64) << 32 | tokens.form[at + 1]

    def shares_a_word(offset: int) -> Flags:
        return flags_at(tokens.form[unsure + offset], len(tokens.forms))[tokens.form[sure + offset]]

    sure = sure[shares_a_word(0) & shares_a_word(1)]
    if not len(sure):
        return sure, sure
    known, first, times = np.unique(pairs(sure), return_index=True, return_counts=True)
    place = np.minimum(np.searchsorted(known, pairs(unsure)), len(known) - 1)
    found = known[place] == pairs(unsure)
    found &= np.bincount(place[found], minlength=len(known))[place] <= times[place]
    return unsure[found], sure[first[place[found]]]
