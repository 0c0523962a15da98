import random

import numpy as np
import pytest

from extraction.analysis.language import get_language
from extraction.analysis.tagging import LinearTagger, lesson, tag_with_spacy
from extraction.analysis.tokens import read_tokens
from tests.support import KITCHEN_TEXT, shard_of

ENGLISH = get_language("en")


def test_tokens_keep_hyphens_and_abbreviations_and_split_the_possessive(tmp_path):
    tokens = read_tokens(shard_of(tmp_path, "O'Neill's self-raising flour (e.g. 1,000 g) isn't new."), ENGLISH)
    assert "|".join(tokens.forms.gather(tokens.form)) == "O'Neill|'s|self-raising|flour|(|e.g.|1,000|g|)|isn't|new|."


def test_sentences_do_not_end_at_abbreviations_or_initials(tmp_path):
    tokens = read_tokens(shard_of(tmp_path, 'Mt. Etna is in S. Italy. It is "hot." Very.\nlower case'), ENGLISH)
    assert tokens.forms.gather(tokens.form[tokens.opens_sentence]).to_list() == ["Mt", "It", "Very", "lower"]


@pytest.mark.parametrize("seed", range(10))
def test_offsets_point_at_each_token_in_any_script(tmp_path, seed):
    draw = random.Random(seed)
    lines = [" ".join("".join(draw.choices("ab’'s.-9é語😀(ש", k=5)) for _ in range(20)) for _ in range(12)]
    shard = shard_of(tmp_path, "\n".join(lines))
    tokens, data = read_tokens(shard, ENGLISH), shard.read_bytes()
    found = [data[start:end].decode() for start, end in zip(tokens.start, tokens.end, strict=True)]
    assert found == tokens.forms.gather(tokens.form).to_list()
    assert "".join(found) == "".join(lines).replace(" ", "")


def test_the_linear_tagger_learns_to_agree_with_spacy_on_other_text(tmp_path):
    lines = KITCHEN_TEXT.read_text().splitlines()
    taught, unseen = (read_tokens(shard_of(tmp_path, "\n".join(part)), ENGLISH) for part in (lines[:26], lines[26:]))
    LinearTagger.teach([lesson(taught, ENGLISH, 1.0)]).save(tmp_path / "tagger.npz")
    tags = LinearTagger.load(tmp_path / "tagger.npz").tag(unseen)
    assert np.mean(tags == tag_with_spacy(unseen, ENGLISH)[1]) > 0.7


def test_note_marks_are_no_tokens_but_units_and_species_keep_their_parts(tmp_path):
    tokens = read_tokens(shard_of(tmp_path, "Cells¹²,¹³ of E. coli† need Ca²⁺.⁴  U.S. citrus fills 3 km²"), ENGLISH)
    assert "|".join(tokens.forms.gather(tokens.form)) == "Cells|of|E. coli|need|Ca²⁺|.|U.S.|citrus|fills|3|km²"
