"""Noticing that a corpus is in another language than it should be. When in doubt, it isn't."""

from collections import Counter
from collections.abc import Iterable, Iterator

import pycld2

from extraction.reading.paragraphs import Paragraph

# The first paragraphs are all looked at, and after them ever fewer, so that the sample spans a corpus of any size.
FULLY_SAMPLED = 300
MIN_BYTES = 500
# The text is foreign if one other language has this share of it, and the expected language has less than that.
OTHER_SHARE, OWN_SHARE = 0.7, 0.05
# The detector has older codes for some.
ALIASES = {"he": "iw", "jv": "jw", "nb": "no", "fil": "tl", "zh-Hant": "zh", "cmn": "zh", "arb": "ar", "zsm": "ms"}
# It takes these for one another.
LOOKALIKES = ["no nn da", "bs hr sr", "id ms", "gl pt", "cs sk", "rn rw", "xh zu nr ss", "hi bh", "st nso tn", "sco en"]
NAMES = {
    ALIASES.get(code, code): name.title()
    for name, code in reversed(pycld2.LANGUAGES)
    if name in pycld2.DETECTED_LANGUAGES and name != "ChineseT"
}


class LanguageTally:
    def __init__(self) -> None:
        self._bytes: Counter[str] = Counter()
        self._weighed: Counter[str] = Counter()

    def watching(self, paragraphs: Iterable[Paragraph]) -> Iterator[Paragraph]:
        due = 0
        for number, paragraph in enumerate(paragraphs):
            if number == due:
                stride = 1 + number // FULLY_SAMPLED
                self._add(paragraph.text, stride)
                due += stride
            yield paragraph

    def other_than(self, expected: str) -> str:
        """The name of the text's language if it clearly isn't the expected one, which is an ISO code. Else ""."""
        expected = expected.replace("_", "-").partition("-")[0].lower()
        expected = ALIASES.get(expected, expected)
        if expected not in NAMES or not self._weighed:
            return ""
        own = {expected, *(code for group in LOOKALIKES if expected in group.split() for code in group.split())}
        other, weight = self._weighed.most_common(1)[0]
        total = self._weighed.total()
        is_foreign = weight >= OTHER_SHARE * total and sum(self._weighed[code] for code in own) < OWN_SHARE * total
        return NAMES.get(other, "") if is_foreign and self._bytes[other] >= MIN_BYTES else ""

    def _add(self, text: str, stride: int) -> None:
        """A paragraph stands for the `stride` paragraphs up to the next that is sampled."""
        try:
            is_reliable, size, found = pycld2.detect(text[:20_000], isPlainText=True)
        except pycld2.error:  # it refuses some code points that are valid
            return
        for _, code, percent, _ in found if is_reliable else []:
            if code != "un":
                self._bytes[ALIASES.get(code, code)] += size * percent // 100
                self._weighed[ALIASES.get(code, code)] += size * percent * stride
