import pytest

from extraction.reading.languages import LanguageTally
from extraction.reading.paragraphs import Paragraph

ENGLISH = "Herbs such as dill and sage are grown in most gardens, and they are picked before the flowers open."
DUTCH = "Kruiden zoals dille en salie groeien in de meeste tuinen, en ze worden geplukt voordat de bloemen opengaan."


@pytest.mark.parametrize(
    ("texts", "expected", "found"),
    [
        ([DUTCH] * 10, "en", "Dutch"),
        ([ENGLISH] * 10, "he", "English"),
        ([ENGLISH] * 10, "pt-BR", "English"),
        ([ENGLISH] * 100 + [DUTCH] * 20_000, "en", "Dutch"),
        ([DUTCH] * 10, "nl", ""),
        ([DUTCH] * 2, "en", ""),
        ([DUTCH] * 8 + [ENGLISH] * 2, "en", ""),
        ([DUTCH] * 5000 + [ENGLISH] * 2000, "en", ""),
        ([DUTCH] * 10, "li", ""),
        (["Quercus robur L. 1753"] * 3 + ["x \x80 \U0010ffff"], "en", ""),
    ],
    ids=range(10),
)
def test_only_enough_text_that_is_clearly_in_another_known_language_is_foreign(texts, expected, found):
    tally = LanguageTally()
    assert len(list(tally.watching(Paragraph(1, text) for text in texts))) == len(texts)
    assert tally.other_than(expected) == found
