"""Singular forms, chosen once for each distinct plural."""

import re
from collections.abc import Mapping, Sequence

from extraction.analysis.language import Language
from extraction.analysis.pipelines import load_pipeline, locate_pipeline

SHORTEST_FIRST_PART, SHORTEST_LAST_PART = 3, 5
LEAST_USES_TO_JUDGE = 5


def singular(form: str, tagged_plural: bool, attested: Mapping[str, float], language: Language) -> str:
    """The dictionary form of a lower-case noun. `attested` weighs the singular nouns of the corpus and the wordnet.

    Of "axes" the endings allow "ax", "axe" and "axis". The best attested wins, and otherwise the first safe rule.
    """
    if form in language.irregular:
        return language.irregular[form]
    if tagged_plural and (compound := _irregular_compound(form, language)):
        return compound
    if re.fullmatch(language.invariant, form):
        # "menus" and "taxis" end like "campus" and "axis", but only their stems are attested.
        is_plural = tagged_plural and form.endswith(("us", "is")) and form not in attested and form[:-1] in attested
        return form[:-1] if is_plural else form
    rules = [rule for rule in language.plural_endings if form.endswith(rule[0]) and len(form) > len(rule[0]) + 1]
    options = [form.removesuffix(rule[0]) + rule[1] for rule in rules]
    safe = [option for option, rule in zip(options, rules, strict=True) if len(rule) == 2]
    if tagged_plural:
        best = max(options, key=lambda option: attested.get(option, 0), default=form)
        return best if best in attested else next(iter(safe), form)
    # Taggers miss some plurals, but "lens" is not the plural of a rarer "len".
    return next((option for option in safe if attested.get(option, 0) > attested.get(form, 0)), form)


def _irregular_compound(form: str, language: Language) -> str | None:
    """ "Penknives" changes as "knives" does. Short parts prove nothing: "olives" has no "lives" in it."""
    for cut in range(SHORTEST_FIRST_PART, len(form) - SHORTEST_LAST_PART + 1):
        if form[cut:] in language.irregular:
            return form[:cut] + language.irregular[form[cut:]]
    return None


def only_looks_plural(as_plural: int, uses: int, singulars: float) -> bool:
    """Whether a word is mostly something else than a plural noun, and has next to no singular: "trans", "whereas"."""
    return uses >= LEAST_USES_TO_JUDGE and 2 * as_plural <= uses and 20 * singulars < uses


def singulars_by_pipeline(plurals: Sequence[str], language: Language) -> dict[str, str]:
    """For a language with no plural endings on file: spaCy's lemma of each form, both in lower case."""
    if not plurals:
        return {}
    from spacy.tokens import Doc

    nlp = load_pipeline(locate_pipeline(language), "lemmatizer")
    tokens = (doc[0] for doc in nlp.pipe(Doc(nlp.vocab, words=[plural]) for plural in plurals))
    # Out of its sentence a noun may be taken for a verb, and be given a verb's lemma.
    return {token.lower_: token.lemma_.lower() for token in tokens if token.lemma_ and token.pos_ in ("NOUN", "PROPN")}
