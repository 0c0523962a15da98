"""Ordinary prose is read whole. The sentences are model-written, and spaCy tags them, mistakes and all."""

import random

import numpy as np
import polars as pl
import pytest

from extraction.analysis.language import get_language
from extraction.analysis.shard import Analysis
from extraction.analysis.tokens import read_tokens
from extraction.evidence.fixed import reliability
from extraction.evidence.gathering import gather
from extraction.wordnet.taxonomy import Taxonomy
from tests.support import evidence_of, index_of, lmf, shard_of

ENGLISH = get_language("en")


def stated(evidence):
    """Each whole term with the hypernyms that fixed patterns give it most reliably."""
    rows = evidence.matches.filter(pl.col("fixed").is_not_null(), "word_whole")
    best = rows.filter(reliability(ENGLISH) == reliability(ENGLISH).max().over("word"))
    lemmas = evidence.terms["lemma"]
    return {(lemmas[word], lemmas[other]) for word, other in best.select("word", "other").rows()}


def pairs(wanted):
    """The pairs of "herb: dill, sage; fruit: fig"."""
    groups = (group.split(": ") for group in wanted.split("; "))
    return {(word, hypernym) for hypernym, words in groups for word in words.split(", ")}


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "The nursery sells shrubs such as weigela, mock orange, spirea, forsythia, abelia and deutzia.",
            "shrub: weigela, mock orange, spirea, forsythia, abelia, deutzia",
        ),
        (
            "Anglers catch fish such as tench, rudd, bleak, chub, dace and zander.",
            "fish: tench, rudd, bleak, chub, dace, zander",
        ),
        ("Gneiss, schist, slate, phyllite and other rocks line the gorge.", "rock: gneiss, schist, slate, phyllite"),
        (
            "The band plays dances such as the mazurka, the schottische, the reel and the strathspey.",
            "dance: mazurka, schottische, reel, strathspey",
        ),
        (
            "Waders such as dunlin, ruff, knot, sanderling and whimbrel winter on the estuary.",
            "wader: dunlin, ruff, knot, sanderling, whimbrel",
        ),
        (
            "Antifungals such as fluconazole, voriconazole, caspofungin and terbinafine can harm the liver.",
            "antifungal: fluconazole, voriconazole, caspofungin, terbinafine",
        ),
        (
            "The chandler sells gear such as shackles, mooring lines, fenders and cleats.",
            "gear: shackle, mooring line, fender, cleat",
        ),
        ("They brew kvass, mead, perry or other drinks at home.", "drink: kvass, mead, perry"),
        (
            "The depot holds machines such as diesel powered pumps, hand held drills and winches.",
            "machine: diesel powered pump, hand held drill, winch",
        ),
        (
            "They sell snacks such as salted almonds, dried figs and roasted chickpeas.",
            "snack: salted almond, dried fig, roasted chickpea",
        ),
        ("The bar pours drinks such as sweet and dry vermouths.", "drink: sweet vermouth, dry vermouth"),
        ("We plant trees such as black, white and red spruce.", "tree: black spruce, white spruce, red spruce"),
    ],
)
def test_a_list_is_read_whole_however_its_members_are_tagged(tmp_path, text, wanted):
    assert stated(evidence_of(tmp_path, text)) == pairs(wanted)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "The lab tests for minerals such as olivine, augite, hornblende, biotite, etc.",
            "mineral: olivine, augite, hornblende, biotite",
        ),
        ("Tailors use fabrics like tweed, serge, moleskin and so on.", "fabric: tweed, serge, moleskin"),
        ("The kit has fasteners, which can include rivets, toggles and grommets.", "fastener: rivet, toggle, grommet"),
        ("He breeds two camelids (i.e., alpacas and vicuñas).", "camelid: alpaca, vicuña"),
        (
            "The policy excludes pets including but not limited to ferrets, geckos and chinchillas.",
            "pet: ferret, gecko, chinchilla",
        ),
        ("The menu lists soups such as borscht; gazpacho; laksa; and pho.", "soup: borscht, gazpacho, laksa, pho"),
        ("Three gases, namely argon, krypton and xenon, are inert.", "gas: argon, krypton, xenon"),
        ("The lab runs assays including, for example, ELISA and immunoblotting.", "assay: ELISA, immunoblotting"),
        ("The hall hosts games, including (but not limited to) carrom and crokinole.", "game: carrom, crokinole"),
        (
            "The orchard has fruits such as medlar, quince, damson, greengage, mulberry, loquat, persimmon, "
            "pawpaw, feijoa, jujube, sloe, bullace, rowan, elderberry, serviceberry, chokeberry and lingonberry.",
            "fruit: medlar, quince, damson, greengage, mulberry, loquat, persimmon, pawpaw, feijoa, jujube, sloe, "
            "bullace, rowan, elderberry, serviceberry, chokeberry, lingonberry",
        ),
        (
            "Drugs such as warfarin (Smith et al., 2004), heparin (Lee, 2010) and aspirin thin the blood.",
            "drug: warfarin, heparin, aspirin",
        ),
    ],
)
def test_a_list_may_end_and_be_introduced_in_many_ways(tmp_path, text, wanted):
    assert stated(evidence_of(tmp_path, text)) == pairs(wanted)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Farmers fear pests of wheat such as aphids and sawflies.", "pest: aphid, sawfly"),
        ("She buys brushes for the studio, such as filberts and riggers.", "brush: filbert, rigger"),
        (
            "The trial enrolled adults with conditions such as type 2 diabetes, stage 3 kidney disease and "
            "hepatitis B.",
            "condition: type 2 diabetes, stage 3 kidney disease, hepatitis B",
        ),
        ("He collects stamps from countries such as Tuvalu and Bhutan.", "country: Tuvalu, Bhutan"),
        ("The shop stocks teas such as oolong, and tourists love them.", "tea: oolong"),
        ("The school offers instruments such as the oboe and pupils practise daily.", "instrument: oboe"),
    ],
)
def test_a_list_belongs_to_its_hypernym_and_ends_with_its_clause(tmp_path, text, wanted):
    assert stated(evidence_of(tmp_path, text)) == pairs(wanted)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "bowline: a knot that makes a fixed loop\ncleat: a fitting to which ropes are tied\nhalyard: a rope "
            "that raises a sail\nluff: the forward edge of a sail",
            "knot: bowline; fitting: cleat; rope: halyard; edge: luff",
        ),
        (
            "Tarn — a small lake in the mountains.\nDrumlin — an oval hill of glacial drift.\nEsker — a long ridge "
            "of gravel.",
            "lake: tarn; hill: drumlin; ridge: esker",
        ),
        (
            "Corbel\nA bracket of stone that carries a beam.\n\nMullion\nA vertical bar between panes.",
            "bracket: corbel; bar: mullion",
        ),
        (
            "ampersand (n.): a symbol that stands for and\npilcrow (n.): a mark that starts a paragraph",
            "symbol: ampersand; mark: pilcrow",
        ),
        (
            "Sourdough – bread raised with a wild culture\nBannock – a flat bread cooked on a griddle\nLavash – "
            "thin bread from Armenia",
            "bread: sourdough, bannock, lavash",
        ),
        ("ARBOR: a shaft that holds a cutter.\nCOLLET: a sleeve that grips a tool.", "shaft: arbor; sleeve: collet"),
        (
            "1. Piaffe: a trot on the spot.\n2. Half-pass: a lateral movement.\n3. Flying change: a change of lead "
            "at canter.",
            "trot: piaffe; movement: half-pass; change: flying change",
        ),
        (
            "quern: a hand mill, used for grain\nflail: an implement for threshing\nscythe: a long, curved "
            "blade\nriddle: a coarse sieve",
            "mill: quern; implement: flail; blade: scythe; sieve: riddle",
        ),
    ],
)
def test_a_glossary_gives_each_term_its_genus(tmp_path, text, wanted):
    assert stated(evidence_of(tmp_path, text)) == pairs(wanted)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "Suitable timbers include:\n* larch\n* iroko\n* sweet chestnut\n* douglas fir",
            "timber: larch, iroko, sweet chestnut, douglas fir",
        ),
        (
            "The following instruments are needed:\n1. Theodolite\n2. Clinometer\n3. Planimeter",
            "instrument: theodolite, clinometer, planimeter",
        ),
        ("We grow these legumes:\n\n- cowpeas,\n- lupins, and\n- vetch.", "legume: cowpea, lupin, vetch"),
        ("Types of saw:\n- hacksaw\n- fretsaw\n- coping saw", "saw: hacksaw, fretsaw, coping saw"),
        (
            "Common sedatives include:\n- midazolam, which acts quickly\n- propofol – given by drip\n- ketamine",
            "sedative: midazolam, propofol, ketamine",
        ),
        (
            "Root crops include the following:\n• swede\n• mangel\n• skirret\nAll need deep soil.",
            "crop: swede, mangel, skirret",
        ),
        ("Approved solvents:\na) acetone\nb) ethyl acetate\nc) heptane", "solvent: acetone, ethyl acetate, heptane"),
    ],
)
def test_the_items_of_a_list_belong_to_its_lead_in(tmp_path, text, wanted):
    assert stated(evidence_of(tmp_path, text)) == pairs(wanted)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("The course covers languages such as C#, F#, Objective-C and Go.", "language: C#, F#, Objective-C, Go"),
        ("Frameworks such as Node.js, ASP.NET and Vue.js are popular.", "framework: Node.js, ASP.NET, Vue.js"),
        (
            "Liver is rich in nutrients such as vitamin A, vitamin B12, coenzyme Q10 and folate.",
            "nutrient: vitamin A, vitamin B12, coenzyme Q10, folate",
        ),
        ("Bacteria such as E. coli, S. aureus and B. cereus spoil food.", "bacterium: E. coli, S. aureus, B. cereus"),
        (
            "The panel measures cytokines such as IL-6, TNF-α, interleukin 10 and interferon gamma.",
            "cytokine: IL-6, TNF-α, interleukin 10, interferon gamma",
        ),
        ("C++ is a language. Type 1 diabetes is a disease.", "language: C++; disease: type 1 diabetes"),
        (
            "The blood holds proteins such as factor VIII, protein S, apolipoprotein E and troponin I.",
            "protein: factor VIII, protein S, apolipoprotein E, troponin I",
        ),
        ("They test drugs such as 5-fluorouracil, β-blockers and L-dopa.", "drug: 5-fluorouracil, β-blocker, L-dopa"),
        ("Standards such as USB 3.0, Wi-Fi 6 and IPv6 are supported.", "standard: USB 3.0, Wi-Fi 6, IPv6"),
    ],
)
def test_a_term_keeps_its_letters_numbers_and_symbols(tmp_path, text, wanted):
    assert stated(evidence_of(tmp_path, text)) == pairs(wanted)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "The aquarium has creatures such as nautiluses, platypuses, jellyfishes, sea anemones and woodlice.",
            "creature: nautilus, platypus, jellyfish, sea anemone, woodlouse",
        ),
        (
            "The baker makes pastries such as brioches, galettes, cronuts, quiches and pasties.",
            "pastry: brioche, galette, cronut, quiche, pasty",
        ),
        (
            "They wear garments such as onesies, ponchos, kimonos, nighties and headscarves.",
            "garment: onesie, poncho, kimono, nightie, headscarf",
        ),
        (
            "The reef has animals such as sea urchins, wrasses, morays, conches and octopi.",
            "animal: sea urchin, wrasse, moray, conch, octopus",
        ),
        (
            "Shellﬁsh such as cockles and whelks are cheap. Desserts such as souﬄés, triﬂes and ﬂans are not.",
            "shellfish: cockle, whelk; dessert: soufflé, trifle, flan",
        ),
        ("GRAINS SUCH AS TEFF, MILLET AND SORGHUM NEED LITTLE RAIN.", "grain: teff, millet, sorghum"),
    ],
)
def test_members_get_their_dictionary_spelling(tmp_path, text, wanted):
    assert stated(evidence_of(tmp_path, text)) == pairs(wanted)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Glands such as the thymus,¹ the pineal² and the adrenal³ make hormones.", "gland: thymus, pineal, adrenal"),
        ("Alloys such as pewter[1], invar[2][3] and nichrome [4] resist rust.", "alloy: pewter, invar, nichrome"),
        ("Spices such as mace*, galangal† and zedoary are rare.", "spice: mace, galangal, zedoary"),
        (
            "Fibres such as ﬂax and jute are coarse.¹² Nuts such as ﬁlberts¹³,¹⁴ and pecans¹⁵⁻¹⁷ are oily.",
            "fibre: flax, jute; nut: filbert, pecan",
        ),
    ],
)
def test_a_note_mark_is_no_part_of_a_list(tmp_path, text, wanted):
    assert stated(evidence_of(tmp_path, text)) == pairs(wanted)


@pytest.mark.parametrize(
    "text",
    [
        "Goats like brambles. Dogs like bones and biscuits.",
        "Note: a spare key is under the mat.\nStep 1: a bowl is needed.\nTip: a sharp knife helps.",
        "Tides\nA survey was made of the river.\nNets\nA net caught the fish.\nTraps\nThe traps were emptied.",
        "Follow these steps:\n1. Open the valve.\n2. Drain the tank.\n3. Close the lid.",
        "EEG: electroencephalogram\nTIA: transient ischaemic attack",
    ],
)
def test_what_only_looks_like_a_pattern_states_nothing(tmp_path, text):
    assert stated(evidence_of(tmp_path, text)) == set()


@pytest.mark.parametrize(
    "text",
    [
        "A PLC (programmable logic controller) is a computer.",
        "Programmable logic controllers (PLCs) run the plant. A PLC is a computer.",
    ],
)
def test_what_is_said_of_an_abbreviation_is_said_of_its_long_form(tmp_path, text):
    assert stated(evidence_of(tmp_path, text)) == pairs("computer: PLC, programmable logic controller")


def test_a_long_form_is_one_term_however_many_phrases_it_has(tmp_path):
    text = "Loss of load expectation (LOLE) is an index. We fit machines such as doubly fed generators (DFGs)."
    assert stated(evidence_of(tmp_path, text)) == pairs(
        "index: loss of load expectation; machine: doubly fed generator"
    )


def test_a_phrase_is_a_whole_hypernym_if_the_wordnet_or_another_sentence_has_it(tmp_path):
    text = "A tarn is a cold lake. A kelpie is a sheep dog. A yuzu is a citrus fruit. We like the citrus fruit."
    evidence = evidence_of(tmp_path, text, index_of(tmp_path, lmf({"1": (["sheep dog"], [])})))
    assert stated(evidence) == pairs("lake: tarn; sheep dog: kelpie; citrus fruit: yuzu")


@pytest.mark.parametrize("seed", range(12))
def test_a_list_of_any_length_is_read_whole_whatever_tags_its_members_get(tmp_path, seed):
    draw = random.Random(seed)
    names = [
        first + second
        for first in ("ba", "ko", "mi", "tu", "zo", "ve", "lu")
        for second in ("len", "rop", "vat", "mok")
    ]
    members = draw.sample(names, draw.randint(3, len(names)))
    comma, ending = draw.choice([",", ";"]), draw.choice(["and", "or", "etc"])
    listed = f"{comma} ".join(members[:-1])
    listed += f"{comma} {members[-1]}{comma} etc" if ending == "etc" else f"{comma} {ending} {members[-1]}"
    tokens = read_tokens(
        shard_of(tmp_path, f"We sell herbs {draw.choice(['such as', 'including'])} {listed}."), ENGLISH
    )
    forms = tokens.forms.gather(tokens.form)
    tags = [draw.choice("NPAVR.") if form in members else "S" if form == "herbs" else "." for form in forms]
    Analysis.of(tokens, np.array(list(map(ord, tags)), np.uint8), ENGLISH).save(tmp_path / "analysis")
    evidence = gather({1: tmp_path / "analysis"}, Taxonomy(index_of(tmp_path)), ENGLISH)
    assert stated(evidence) == {(member, "herb") for member in members}
