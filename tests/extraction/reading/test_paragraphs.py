import gzip
import lzma
import random
import textwrap
import unicodedata

import pytest

from extraction.errors import InputError
from extraction.reading import paragraphs, shards
from extraction.reading.paragraphs import Paragraph, read_paragraphs
from tests.support import written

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
}


@pytest.mark.parametrize("way", SAVED)
def test_text_reads_the_same_however_it_was_saved(tmp_path, way):
    assert [p.text for p in read_paragraphs(written(tmp_path / "file", SAVED[way]), "file")] == LINES


def test_a_heading_and_a_list_are_not_joined_to_their_neighbours(tmp_path):
    path = written(tmp_path / "file", "The herbs of the southern hills\nBasil grows well.\n\napple\npear")
    assert [p.line for p in read_paragraphs(path, "file")] == [1, 2, 4, 5]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b" \n12 34\n", "no words"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (random.Random(0).randbytes(5000), "binary"),
        (gzip.compress(TEXT.encode())[:-30], "cut short"),
        (lzma.compress(TEXT.encode())[:-30], "cut short"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_refused_by_name_and_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=f"^notes.txt: .*{cause}"):
        list(read_paragraphs(written(tmp_path / "file", content), "notes.txt"))


def test_an_endless_line_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(paragraphs, "MAX_LINE_CHARACTERS", 50)
    with pytest.raises(InputError, match="longer than 50"):
        list(read_paragraphs(written(tmp_path / "file", TEXT), "file"))


@pytest.mark.parametrize("seed", range(3))
def test_shards_keep_every_word_of_each_distinct_paragraph(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(shards, "SHARD_CHARACTERS", 9000)
    draw = random.Random(seed)
    texts = [f"{n} " + " ".join(draw.choices(["état", "ends.", "x"], k=draw.choice([3, 4000]))) for n in range(12)]
    made = list(shards.write_shards([Paragraph(n, text) for n, text in enumerate(texts * 2)], tmp_path))
    lines = [line for shard in made for line in shards.shard_path(tmp_path, shard.checksum).read_text().splitlines()]
    assert " ".join(line.split("\t")[1] for line in lines) == " ".join(texts)
    assert len(made) > 1
    assert sum(shard.words for shard in made) == len(" ".join(texts).split())
