import gzip
import lzma
import random
import textwrap
import unicodedata
from compression import zstd

import pytest

from extraction.errors import InputError
from extraction.reading import limits
from extraction.reading.corpus import read_corpus
from tests.support import KITCHEN_TEXT, written

LINES = [
    "Sauces such as béchamel and velouté are made with a roux, and the cook’s patience decides how smooth they become.",
    "Crème fraîche is a kind of cream. Cooks in cities such as Lyon stir it into soups, where it does not curdle.",
]
TEXT = "\n".join(LINES)
SAVED = {
    "utf-8 with a mark": TEXT.encode("utf-8-sig"),
    "windows": TEXT.replace("\n", "\r\n").encode("cp1252"),
    "utf-16": TEXT.encode("utf-16"),
    "old mac line ends": TEXT.replace("\n", "\r").encode(),
    "decomposed accents": unicodedata.normalize("NFD", TEXT).encode(),
    "odd spaces": TEXT.replace(" a ", "\u00a0a\t ").encode(),
    "wrapped": "\n\n".join(textwrap.fill(line, 60) for line in LINES).encode(),
    "gzip": gzip.compress(TEXT.encode()),
    "xz": lzma.compress(TEXT.encode()),
    "zstd": zstd.compress(TEXT.encode()),
}


@pytest.mark.parametrize("way", SAVED)
def test_text_reads_the_same_however_it_was_saved(tmp_path, way):
    assert [p.text for p in read_corpus(written(tmp_path / "file", SAVED[way]), "file")] == LINES


def test_a_heading_and_a_list_are_not_joined_to_their_neighbours(tmp_path):
    path = written(tmp_path / "file", "The herbs of the southern hills\nBasil grows well.\n\napple\npear")
    assert [p.place for p in read_corpus(path, "file")] == [1, 2, 4, 5]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b" \n12 34\n", "no words"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (random.Random(0).randbytes(5000), "binary"),
        (gzip.compress(TEXT.encode())[:-30], "cut short"),
        (lzma.compress(TEXT.encode())[:-30], "cut short"),
        (zstd.compress(TEXT.encode())[:-30], "cut short"),
        (zstd.compress(TEXT.encode())[:8] + bytes(range(200)), "damaged"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_refused_by_name_and_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=f"^notes.txt: .*{cause}"):
        list(read_corpus(written(tmp_path / "file", content), "notes.txt"))


def test_an_endless_line_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "LINE_CHARACTERS", 50)
    with pytest.raises(InputError, match="longer than 50"):
        list(read_corpus(written(tmp_path / "file", TEXT), "file"))


@pytest.mark.parametrize("width", [40, 60, 72, 80, 100, 120])
@pytest.mark.parametrize("indent", ["", "    "])
def test_wrapping_at_any_width_is_undone(texts, width, indent):
    original = KITCHEN_TEXT.read_text().splitlines()
    wrapped = [textwrap.indent(textwrap.fill(text, width), indent) for text in original]
    assert texts("a.txt", "\n\n".join(wrapped)) == original
    # With no empty lines, a paragraph's end can't always be told from a sentence's.
    unspaced = texts("a.txt", "\n".join(wrapped))
    assert " ".join(unspaced) == " ".join(original)
    assert all(text[-1] in '.!?"' for text in unspaced)


def test_words_that_were_split_across_lines_are_rejoined_and_compounds_are_not(texts):
    text = (
        "A cabbage is a vegetable, and so is the leek. Each vege-\n"
        "table is known well to the kind of soup that is well-\n"
        "known for using up what is left. Both pale cauli-\nflower and kale go into it, as do all those sun-\n"
        "and wind-dried herbs that hang in the old kit\xad\nchen."
    )
    assert texts("a.txt", text) == [
        "A cabbage is a vegetable, and so is the leek. Each vegetable is known well to the kind of soup that is "
        "well-known for using up what is left. Both pale cauliflower and kale go into it, as do all those sun- and "
        "wind-dried herbs that hang in the old kitchen."
    ]


def test_sentences_and_titles_on_lines_of_their_own_stay_apart(texts):
    sentences = [text.lower()[:120] for text in KITCHEN_TEXT.read_text().replace("\n", " ").split(". ")[:-1]]
    assert texts("a.txt", "\n".join(sentences)) == [text.strip() for text in sentences]
    assert len(texts("a.txt", "\n".join(sentences).title())) == len(sentences)
