"""Which of the lexicons that a project was given is its base, which extend it, and which lend it relations."""

from collections.abc import Sequence

from iso639 import Lang, is_language

from extraction.errors import InputError
from extraction.wordnet.reader import Lexicon


def choose_base(lexicons: Sequence[Lexicon], language: str, wanted: str = "") -> Lexicon | None:
    """The lexicon that a project grows. `wanted` names it, by id or id:version, if several are in the language."""
    if not lexicons:
        return None
    whole = [lexicon for lexicon in lexicons if not lexicon.extends]
    own = [lexicon for lexicon in whole if _is_in(lexicon, language)]
    if not own:
        for lexicon in lexicons:
            if lexicon.extends and _is_in(lexicon, language):
                raise _lacks_base(lexicon)
        found = ", ".join(dict.fromkeys(f"'{lexicon.language}'" for lexicon in lexicons))
        raise InputError(
            f"{lexicons[0].source}: this wordnet's language is {found}, but the project's is '{language}'."
        )
    required = {other for lexicon in own for other, _ in lexicon.requires}
    fitting = [each for each in own if (wanted in (each.id, each.specifier) if wanted else each.id not in required)]
    if len(fitting) != 1:
        names = ", ".join(lexicon.specifier for lexicon in own)
        raise InputError(f"{own[-1].source}: the wordnets in '{language}' are {names}. Name the one to grow.")
    if not any(lexicon.senses for lexicon in [fitting[0], *extensions_of(fitting[0], lexicons)]):
        raise InputError(f"{fitting[0].source}: this wordnet has no nouns.")
    return fitting[0]


def missing_lenders(base: Lexicon, lexicons: Sequence[Lexicon]) -> list[str]:
    """The wordnets that `base` needs, if it has no relations of its own and nothing to borrow them from."""
    if base.links or lenders_of(base, lexicons):
        return []
    return [f"{other}:{version}" for other, version in base.requires]


def require_lenders(base: Lexicon, lexicons: Sequence[Lexicon]) -> None:
    if needed := missing_lenders(base, lexicons):
        raise InputError(f"{base.source}: this wordnet borrows its relations from {needed[0]}. Give that too.")


def lenders_of(base: Lexicon, lexicons: Sequence[Lexicon]) -> list[Lexicon]:
    """Those that the base requires. Failing that, one with no relations borrows from whichever has most."""
    others = [lexicon for lexicon in lexicons if lexicon is not base and not lexicon.extends]
    required = []
    for other, version in base.requires:
        releases = sorted((each for each in others if each.id == other), key=lambda each: each.version != version)
        required += releases[:1]
    if required:
        return required
    # A file of its own was given on purpose. A package's other wordnets merely came along.
    given = [each for each in others if sum(each.package == another.package for another in lexicons) == 1]
    largest = sorted((each for each in others if each.links and not base.links), key=lambda each: len(each.links))
    return [each for each in given if each.id != base.id] or largest[-1:]


def extensions_of(base: Lexicon, lexicons: Sequence[Lexicon]) -> list[Lexicon]:
    """The extensions of a lexicon and of those in turn, each after the one that it extends."""
    family = [base]
    for member in family:
        family += [each for each in lexicons if each.extends and each.extends[0] == member.id and each not in family]
    return family[1:]


def check_extensions(base: Lexicon, lexicons: Sequence[Lexicon]) -> None:
    """An extension of another release will do, if all that it names is there."""
    extensions, known = extensions_of(base, lexicons), {base.id, *base.ids}
    for lexicon in lexicons:
        came_along = lexicon.package == base.package
        if lexicon.extends and not came_along and not any(each.id == lexicon.extends[0] for each in lexicons):
            raise _lacks_base(lexicon)
    for extension in extensions:
        unfit = f"{extension.source}: the extension {extension.specifier} doesn't fit {base.specifier}"
        if lost := [each for each in extension.external if each not in known]:
            raise InputError(f"{unfit}, which lacks {lost[0]}. Leave it out, or give a release of it that fits.")
        if repeated := [each for each in [extension.id, *extension.ids] if each in known]:
            raise InputError(f"{unfit}: {repeated[0]} is there already. Leave it out, or give only its latest release.")
        known.update([extension.id, *extension.ids])


def _is_in(lexicon: Lexicon, language: str) -> bool:
    """Wordnets write English as en, en-GB or eng, and Chinese as cmn-Hans."""
    code = lexicon.language.strip().lower().replace("_", "-").split("-")[0]
    if not is_language(code):
        return code == language
    found = Lang(code)
    return any(language in (each.pt1, each.pt3) for each in (found, found.macro()) if each)


def _lacks_base(extension: Lexicon) -> InputError:
    base = ":".join(extension.extends or ())
    return InputError(f"{extension.source}: this is an extension of {base}. Give that wordnet too.")
