"""The word classes and lemmas that an annotated corpus carries, in whichever tagset."""

import re
from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from extraction.reading.paragraphs import Annotation, Document, Paragraph, clean

MAX_SENTENCE_WORDS = 2_000


class WordClass(StrEnum):
    NOUN = "N"
    PLURAL = "S"
    NAME = "P"
    ADJECTIVE = "A"
    ADVERB = "R"
    PARTICIPLE = "V"
    NUMBER = "Q"
    DETERMINER = "D"
    OTHER = "."


class Tagset(NamedTuple):
    """Regular expressions for the start of a tag. The first class that fits wins, and `OTHER` takes the known rest."""

    plural: str
    name: str
    noun: str
    adjective: str
    adverb: str
    participle: str
    number: str
    determiner: str
    other: str


# A Universal Dependencies tag is followed by its features. A lemma may end in a class, as in "herb-n".
TAGSETS = {
    "Universal Dependencies": Tagset(
        r"NOUN\b.*Number=Plur", r"PROPN\b", r"NOUN\b", r"ADJ( |$)", r"ADV( |$)", r"VERB\b.*VerbForm=Part", r"NUM\b",
        r"DET\b|PRON\b.*Poss=Yes", r"(ADP|AUX|CCONJ|SCONJ|INTJ|PART|PRON|PUNCT|SYM|VERB|X)\b",
    ),
    "Penn Treebank": Tagset(
        r"NNSZ?$", r"(NNP|NP)S?Z?$", r"NNZ?$", r"JJ[RS]?$", r"RB[RS]?$", r"V[BVH][NG]$", r"CD$",
        r"(DT|PDT|PR?P[$Z])$", r"(V[BVH][DPZ]?|IN|IN/that|CC|TO|MD|PR?P|POS|RP|EX|W(DT|P|RB)|SENT|SYM|FW|UH)$",
    ),
    "CLAWS": Tagset(
        r"NN[A-Z]?2", r"NP[012]?($|-)", r"NN", r"AJ[0CS]|JJ[RT]?$", r"AV0|R[RGLT]", r"VV[NG]", r"CRD|MC",
        r"AT[01]?$|DT0|DPS|DD[12]?$|APPGE", r"V[BDHMV]|PR[PF]|CJ[CST]|PN[IPQX]|PU[NLRQ]|TO0|I[IOFW]$|C[CS]|PP[HIY]",
    ),
    "EAGLES": Tagset(
        r"NC.P", r"NP0", r"NC", r"A[QO]", r"R[GN]$", r"V.P0", r"Z", r"D[ADIPT]",
        r"V[MAS][A-Z]|SP|C[CS]$|P[0PRDIT]|F[a-z]",
    ),
    "MULTEXT-East": Tagset(
        r"Nc.p", r"Np", r"Nc", r"A[fgps]", r"R([a-z-]|$)", r"V[ma].?p[a-z-]*$", r"M[a-z]", r"[DT][a-z]",
        r"[VSCPQ][a-z]|Z$",
    ),
    "CGN": Tagset(
        r"N\Wsoort\Wmv", r"N\Weigen|SPEC\Wdeeleigen", r"N\Wsoort", r"ADJ[(|]", r"BW\b", r"WW\W[vo]d", r"TW\b",
        r"LID\b|VNW\W.*(det|prenom)", r"(WW|VZ|VG|VNW|LET|SPEC|TSW)\b",
    ),
    "Dutch TreeTagger": Tagset(
        "nounpl", "nounprop", "noun", "adj", "adv", "verb(papa|pressp)", "num", "det", "verb|prep|conj|pron|punc|part",
    ),
    "STTS": Tagset(
        r"N\.Reg.*Pl", r"NE$|N\.Name", r"NN$|N\.Reg", r"ADJ[AD]", r"ADV", r"V.PP|VPP", r"CARD",
        r"ART|P(POS|D|I)AT", r"V[VAMFI]|APP|KO|CONJ|P[A-Z]{2}|\$|SYM",
    ),
    "Sketch Engine lempos": Tagset(
        "(?!)", "(?!)", r".+-n$", r".+-j$", r".+-a$", "(?!)", r".+-m$", "(?!)", r".+-[a-z]$",
    ),
}  # fmt: skip
# The classes that they give are rough, so these count only if there is nothing better.
LAST_RESORT = "Sketch Engine lempos"


class Word(NamedTuple):
    form: str
    word_class: WordClass
    lemma: str
    #: No space stands before it.
    glued: bool


@lru_cache(10_000)
def class_of(tag: str, tagset: str) -> WordClass | None:
    """None if the tagset has no such tag."""
    patterns = TAGSETS[tagset]._asdict()
    return next((WordClass[name.upper()] for name, pattern in patterns.items() if re.match(pattern, tag)), None)


def find_tagset(columns: Sequence[Sequence[str]]) -> tuple[int, str] | None:
    """The column that holds word classes, and their tagset: the pair that explains most tags, nouns among them."""
    merits = {}
    for place, tags in enumerate(columns):
        worded = [tag for tag in tags if any(map(str.isalpha, tag))]
        for tagset in TAGSETS:
            classes = [class_of(tag, tagset) for tag in worded]
            known = (len(classes) - classes.count(None)) / max(1, len(classes))
            if known >= 0.8 and 2 * len(worded) > len(tags) and {WordClass.NOUN, WordClass.PLURAL} & set(classes):
                merits[place, tagset] = (tagset != LAST_RESORT, WordClass.PLURAL in classes, round(known, 1))
    return max(merits, key=merits.__getitem__, default=None)


def sentence_of(words: Sequence[Word], line: int, document: Document, *, annotated: bool) -> Paragraph:
    text, classes, lemmas = list[str](), [], []
    for word in words:
        if form := clean(word.form):
            text.append(form if word.glued or not text else f" {form}")
            classes.append(word.word_class * len(text[-1]))
            # Some treebanks split a compound's lemma into its parts, which spell no word.
            if word.word_class == WordClass.PLURAL and form.isalpha() and word.lemma.isalpha():
                lemmas.append((form.lower(), clean(word.lemma).lower()))
    return Paragraph(line, "".join(text), document, Annotation("".join(classes), tuple(lemmas)) if annotated else None)
