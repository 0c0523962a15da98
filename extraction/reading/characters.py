"""Characters that are no part of a word's spelling, or only another way to print it."""

import re

#: They set the direction of writing, or stand unseen in formulas. The joiners that Persian spells with are not here.
MARKS = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2061\u2062\u2063\u2064\u2066\u2067\u2068\u2069\ufe0e\ufe0f"
LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st", "ĳ": "ij", "Ĳ": "IJ"}
#: Each digit as a superscript.
RAISED = dict(zip("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹", strict=True))
#: The mark of a note or a citation, as a regular expression: "¹²", "³,⁵–⁷" or a dagger.
NOTE_MARK = "(?:[⁰¹²³⁴-⁹]+(?:[,–⁻-][⁰¹²³⁴-⁹]+)*|[†‡])"
_NUMBERS = re.compile(r"[0-9][0-9,–\s-]*")
#: What each is in a word's plain spelling.
RESPELLED = dict.fromkeys(MARKS, "") | LIGATURES | {"\u2010": "-", "\u2011": "-"}


def as_superscript(text: str) -> str:
    """Raised text, with digits that no longer run into their word: "cells¹²". The "th" of "4th" stays as it is."""
    return text.translate(str.maketrans(RAISED)).replace(" ", "") if _NUMBERS.fullmatch(text) else text
