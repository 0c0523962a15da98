import random
import string

import pytest

from extraction.analysis.abbreviations import find_abbreviations
from extraction.analysis.language import get_language
from extraction.analysis.tokens import read_tokens
from tests.support import shard_of


def defined(folder, text, code="en"):
    language = get_language(code)
    tokens = read_tokens(shard_of(folder, text), language)
    words = tokens.forms.gather(tokens.form).to_list()
    found = zip(*find_abbreviations(tokens, language), strict=True)
    return [(words[short], " ".join(words[first : last + 1])) for short, first, last in found]


@pytest.mark.parametrize(
    ("text", "short", "long"),
    [
        ("They use magnetic resonance imaging (MRI) daily.", "MRI", "magnetic resonance imaging"),
        ("A PLC (programmable logic controller) runs it.", "PLC", "programmable logic controller"),
        ("It traps volatile organic compounds (VOCs).", "VOCs", "volatile organic compounds"),
        ("The levelized cost of energy (LCOE) fell.", "LCOE", "levelized cost of energy"),
        ("We took an electrocardiogram [ECG].", "ECG", "electrocardiogram"),
        ('The induction generator ("IG") hums.', "IG", "induction generator"),
        ("The unmanned aerial vehicle, or UAV, landed.", "UAV", "unmanned aerial vehicle"),
        ("A heat pump (hereafter HP) warms it.", "HP", "heat pump"),
        ("GPR stands for ground-penetrating radar in this report.", "GPR", "ground-penetrating radar"),
        ("TIA: transient ischaemic attack", "TIA", "transient ischaemic attack"),
    ],
)
def test_an_abbreviation_is_found_on_either_side_of_its_long_form(tmp_path, text, short, long):
    assert defined(tmp_path, text) == [(short, long)]


def test_a_language_has_cues_of_its_own(tmp_path):
    assert defined(tmp_path, "OV staat voor openbaar vervoer.", "nl") == [("OV", "openbaar vervoer")]


@pytest.mark.parametrize(
    "text",
    [
        "The plant in Leeds (UK) makes pumps (see Table 2).",
        "Use a debit card or DC power.",
        "They thanked the Red Cross staff (RC).",
        "(MRI)",
        "It stands for",
    ],
)
def test_capitals_that_stand_for_nothing_beside_them_are_no_abbreviation(tmp_path, text):
    assert defined(tmp_path, text) == []


@pytest.mark.parametrize("seed", range(5))
def test_any_initials_are_found_and_no_other_letters(tmp_path, seed):
    draw, lines, wanted = random.Random(seed), [], []
    for _ in range(30):
        words = ["".join(draw.choices(string.ascii_lowercase[:20], k=7)) for _ in range(draw.randint(2, 6))]
        short, long = "".join(word[0] for word in words).upper(), " ".join(words)
        form = draw.choice(["We saw the {long} ({short}) there.", "We saw the {short} ({long}) there."])
        lines += [form.format(short=short, long=long), form.format(short=f"Z{short}", long=long)]
        wanted.append((short, long))
    assert defined(tmp_path, "\n".join(lines)) == wanted
