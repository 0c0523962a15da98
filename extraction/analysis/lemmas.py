"""Singular forms, chosen once for each distinct plural."""

import re
from collections.abc import Mapping

from extraction.analysis.language import Language


def singular(form: str, tagged_plural: bool, attested: Mapping[str, float], language: Language) -> str:
    """The dictionary form of a lower-case noun. `attested` weighs the singular nouns of the corpus and the wordnet.

    Of "axes" the endings allow "ax", "axe" and "axis". The best attested wins, and otherwise the first safe rule.
    """
    if form in language.irregular:
        return language.irregular[form]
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
