"""Noticing that a corpus is in another language than it should be. When in doubt, it isn't."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

from iso639 import Lang
from py3langid.langid import MODEL_FILE, LanguageIdentifier

from extraction.reading.paragraphs import Paragraph

# The first paragraphs are all looked at, and after them ever fewer, so that the sample spans a corpus of any size.
FULLY_SAMPLED = 300
# The start of a paragraph is enough to tell its language by.
JUDGED_CHARACTERS = 300
MIN_BYTES = 500
LEAST_CONFIDENCE = 0.5
# The text is foreign if one other language has this share of it, and the expected language has less than that.
OTHER_SHARE, OWN_SHARE = 0.7, 0.05
# The detector knows these by another code.
ALIASES = {"nb": "no", "fil": "tl", "cmn": "zh", "arb": "ar", "zsm": "ms", "ki": "kik", "gn": "gug"}
# It takes these for one another.
LOOKALIKES = [
    "no nn da", "bs hr sr", "id ms", "gl pt", "cs sk", "xh zu", "st nso", "en pcm", "es an ext", "ar ary arz",
    "zh wuu yue", "el grc", "he hbo", "lv ltg",
]  # fmt: skip
NO_LANGUAGE = "zxx"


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
        if not self._weighed or expected not in _detector().labels:
            return ""
        own = {expected, *(code for group in LOOKALIKES if expected in group.split() for code in group.split())}
        other, weight = self._weighed.most_common(1)[0]
        total = self._weighed.total()
        is_foreign = weight >= OTHER_SHARE * total and sum(self._weighed[code] for code in own) < OWN_SHARE * total
        return Lang(other).name.partition(" (")[0] if is_foreign and self._bytes[other] >= MIN_BYTES else ""

    def _add(self, text: str, stride: int) -> None:
        """A paragraph stands for the `stride` paragraphs up to the next that is sampled."""
        code, confidence = _detector().classify(text[:JUDGED_CHARACTERS])
        if confidence >= LEAST_CONFIDENCE and code != NO_LANGUAGE:
            size = len(text.encode())
            self._bytes[code] += size
            self._weighed[code] += size * stride


@cache
def _detector() -> LanguageIdentifier:
    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
