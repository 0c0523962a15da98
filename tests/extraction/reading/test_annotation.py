import pytest

from extraction.analysis.carried import carried_classes, carried_lemmas
from extraction.analysis.language import get_language
from extraction.analysis.tokens import read_tokens
from extraction.errors import InputError
from extraction.reading.shards import shard_path, write_shards

CONLLU = """# newdoc id = recetas
# text = Los peces del río, fritos.
1 Los el DET _ _ 2 det _ _
2 peces pez NOUN _ Number=Plur 0 root _ _
3-4 del _ _ _ _ _ _ _ _
3 de de ADP _ _ 5 case _ _
4 el el DET _ _ 5 det _ _
5 río río NOUN _ Number=Sing 2 nmod _ SpaceAfter=No
5.1 son ser AUX _ _ _ _ 2:cop _
6 , , PUNCT _ _ 7 punct _ _
7 fritos freír VERB _ VerbForm=Part 2 acl _ SpaceAfter=No
8 . . PUNCT _ _ 2 punct _ _
"""
CONLLU = "\n".join(line if line.startswith("#") else line.replace(" ", "\t") for line in CONLLU.split("\n"))
WORDS, LEMMAS = (
    ["The", "wild", "geese", "eat", "grass", "in", "Kent", "."],
    ["the", "wild", "goose", "eat", "grass", "in", "Kent", "."],
)
TAGS = {
    "TreeTagger": "DT JJ NNS VVP NN IN NP SENT",
    "Penn": "DT JJ NNS VBP NN IN NNP .",
    "CLAWS": "AT0 AJ0 NN2 VVB NN1 PRP NP0 PUN",
    "EAGLES": "DA0MP0 AQ0CP0 NCMP000 VMIP3P0 NCFS000 SPS00 NP00000 Fp",
    "MULTEXT-East": "Dd Agpmpn Ncmpn Vmr3p Ncfsa Sl Npmsl Z",
    "CGN": "LID(bep) ADJ(prenom) N(soort,mv) WW(pv,tgw) N(soort,ev) VZ(init) N(eigen,ev) LET()",
    "Dutch TreeTagger": "det__art adj nounpl verbprespl nounsg prep nounprop $.",
}


@pytest.fixture
def annotated(read, tmp_path):
    """Each sentence's source and text, the word classes of our own tokens, and the lemmas."""

    def annotated(*file):
        paragraphs = read(*file)
        (shard,) = write_shards(paragraphs, tmp_path)
        path = shard_path(tmp_path, shard.checksum)
        classes = carried_classes(path, read_tokens(path, get_language("en"))).tobytes().decode()
        return [(p.document.cite(p.place), p.text) for p in paragraphs], classes, carried_lemmas([path])

    return annotated


def test_conllu_gives_the_text_as_written_with_its_own_classes_and_lemmas(annotated):
    sentence = ("a: recetas, line 3", "Los peces del río, fritos.")
    assert annotated("a", CONLLU) == ([sentence], "DS.N.V.", {"peces": "pez"})


def test_a_broken_line_of_conllu_is_named(read):
    with pytest.raises(InputError, match="line 4: a word's line needs"):
        read("a.conllu", CONLLU.replace("\tpez\t", " pez "))


@pytest.mark.parametrize("tagset", TAGS)
@pytest.mark.parametrize("line", ["{0}\t{1}\t{2}-x", "{0}\t{2}\t{1}"])
def test_a_vertical_file_is_understood_in_any_usual_tagset_and_order_of_columns(annotated, tagset, line):
    lines = [line.format(*word) for word in zip(WORDS, TAGS[tagset].split(), LEMMAS, strict=True)]
    text = "\n".join(
        ['<doc id="7" title="Birds &amp; beasts">', "<s>", *lines[:-1], "<g/>", lines[-1], "</s>", "</doc>"]
    )
    sentence = ("a: Birds & beasts, line 3", "The wild geese eat grass in Kent.")
    assert annotated("a", text) == ([sentence], "DAS.N.P.", {"geese": "goose"})


def test_words_with_unknown_tags_are_read_as_text_to_be_tagged(read, report):
    first, second = read("a.vert", "\n".join(f"{word}\tk1gMnP" for word in WORDS * 2))
    assert (first.text, first.annotation, second.place) == ("The wild geese eat grass in Kent.", None, 9)
    assert "no word classes that Genus knows" in report.problems[0]
