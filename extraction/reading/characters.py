"""Characters that a reader can't tell from others, or can't see at all."""

#: They set the direction of writing, or stand unseen in formulas. The joiners that Persian spells with are not here.
MARKS = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2061\u2062\u2063\u2064\u2066\u2067\u2068\u2069\ufe0e\ufe0f"
LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st", "ĳ": "ij", "Ĳ": "IJ"}
#: What each is in a word's plain spelling.
RESPELLED = dict.fromkeys(MARKS, "") | LIGATURES | {"\u2010": "-", "\u2011": "-"}
