import random

import pytest

from extraction.reading import repeats, shards
from extraction.reading.paragraphs import Document, Paragraph


@pytest.mark.parametrize("seed", range(4))
def test_shards_keep_every_word_and_where_it_came_from(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(shards, "SHARD_CHARACTERS", 9000)
    draw = random.Random(seed)
    paragraphs, place = [], 1
    for _ in range(40):
        place = draw.choice([place, place + 1, place + 7, place + 2**32, 1])
        text = " ".join(draw.choices(["état", "ends.", "x"], k=draw.choice([3, 3, 3, 4000])))
        paragraphs.append(
            Paragraph(place, text, draw.choice([Document("a"), Document("a"), Document("b.pdf", "page")]))
        )
    made, found = list(shards.write_shards(paragraphs, tmp_path)), []
    for shard in made:
        path = shards.shard_path(tmp_path, shard.checksum)
        for number, text in (line.split("\t") for line in path.read_text().splitlines()):
            assert int(number) < 2**31
            source = shards.cite(path.with_suffix(".places"), int(number))
            found += [(source, word) for word in text.split(" ")]
    assert found == [(p.document.cite(p.place), word) for p in paragraphs for word in p.text.split()]
    assert len(made) > 1
    assert sum(shard.words for shard in made) == len(found)


def test_a_sentence_after_the_turn_of_a_page_is_cited_by_its_own_page(tmp_path):
    (shard,) = shards.write_shards([Paragraph(4, "One. Two.", Document("a", "page"), turns=((5, 5),))], tmp_path)
    path = shards.shard_path(tmp_path, shard.checksum)
    assert path.read_text() == "1\tOne.\n2\tTwo.\n"
    assert [shards.cite(path.with_suffix(".places"), number) for number in (1, 2)] == ["a, page 4", "a, page 5"]


@pytest.mark.parametrize("seed", range(4))
def test_each_paragraph_counts_once_however_many_corpora_and_files_of_fingerprints(tmp_path, monkeypatch, seed):
    for name, value in {"BATCH_CHARACTERS": 300, "FILE_FINGERPRINTS": 25, "SMALL_FILE_BYTES": 150}.items():
        monkeypatch.setattr(repeats, name, value)
    draw, earlier, first_in = random.Random(seed), {}, {}
    for corpus in range(6):
        texts = [f"text {draw.randrange(400)}" for _ in range(draw.choice([5, 150]))]
        known = repeats.Repeats(tmp_path, earlier)
        kept = [paragraph.text for paragraph in known.left_out_of(Paragraph(1, text) for text in texts)]
        assert kept == [text for text in dict.fromkeys(texts) if text not in first_in]
        assert known.found_in == {first_in[text] for text in texts if text in first_in}
        assert (known.total, known.new) == (len(texts), len(kept))
        first_in |= dict.fromkeys(kept, corpus)
        earlier |= dict.fromkeys(known.saved, corpus)
