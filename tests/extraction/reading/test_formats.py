import gzip
import random

import pytest

from extraction.errors import InputError
from extraction.reading import paragraphs
from tests.formats import docx, dump, in_every_format, pdf, tei, zipped
from tests.support import KITCHEN_TEXT, written

TEXTS = [*KITCHEN_TEXT.read_text().splitlines(), 'Sauces such as "béchamel" & velouté cost < 5 €, or so; they’re mild.']
FILES = in_every_format(TEXTS)


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_paragraphs_plain_compressed_and_in_an_archive(texts, report, name):
    content = FILES[name].encode() if isinstance(FILES[name], str) else FILES[name]
    assert texts(name, content) == TEXTS
    assert texts(f"{name.upper()}.gz", gzip.compress(content)) == TEXTS
    assert texts("all.zip", zipped({f"folder/{name}": content})) == TEXTS
    assert report.problems == []


@pytest.mark.parametrize("name", [name for name, content in FILES.items() if isinstance(content, str)])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_every_text_format_reads_the_same_as_windows_saves_it(texts, name, encoding):
    assert texts(name, FILES[name].replace("\r\n", "\n").replace("\n", "\r\n").encode(encoding)) == TEXTS


@pytest.mark.parametrize("name", ["a.pdf", "a.docx", "a.xlsx", "a.xml", "dump.xml", "a.tsv", "a.jsonl", "a.zip"])
def test_the_content_tells_the_format_when_the_name_does_not(texts, name):
    assert texts("download", FILES[name]) == TEXTS


@pytest.mark.parametrize("name", FILES)
def test_a_damaged_file_is_read_or_refused_by_name(texts, name):
    draw = random.Random(name)
    for _ in range(12):
        content = bytearray(FILES[name].encode() if isinstance(FILES[name], str) else FILES[name])
        for _ in range(draw.choice([1, 5, 40])):
            content[draw.randrange(len(content))] = draw.choice(b'\0\n\t"<>&{[,x9\xff')
        try:
            assert all(texts(name, bytes(content[: draw.choice([None, None, len(content) // 2])])))
        except InputError as error:
            assert str(error).startswith(name)


def test_a_web_page_loses_its_furniture_and_keeps_its_prose(cited):
    page = """<html><body class="has-sidebar"><header>The site</header><div class="cookie-banner">We use cookies.</div>
    <div class="wrap with-sidebar"><article><header><h1>Herbs<a href="#h">¶</a></h1></header>
    <p><a href="/b">Basil</a> is a <b>her</b>b.<sup><a href="#1">[1]</a></sup><!-- no --> It<br>grows.<script>x</script>
    <div>Dill is one too.<br><br>So is sage.</div><p hidden>Unseen.</p><pre><code>print(1)</code></pre>
    <table><tr><td>mint</td><td>a hardy herb</td></tr></table></article><aside>Buy now</aside></div>"""
    assert cited("a.html", page) == [
        ("a.html, line 2", "Herbs"),
        ("a.html, line 3", "Basil is a herb. It grows."),
        ("a.html, line 4", "Dill is one too."),
        ("a.html, line 4", "So is sage."),
        ("a.html, line 5", "mint"),
        ("a.html, line 5", "a hardy herb"),
    ]


@pytest.mark.parametrize("stretch", [1, 30, 10_000])
def test_markdown_loses_its_markup_wherever_its_stretches_end(cited, monkeypatch, stretch):
    monkeypatch.setattr(paragraphs, "STRETCH_CHARACTERS", stretch)
    text = "# Herbs\n\n*Herbs* such as [dill](x.md) and\n[sage][s] &amp; `rue`.[^1]\n\n"
    text += "```\nno\n\nno\n```\n- ![no](y.png)Mint\n\n[s]: z.md"
    assert cited("a.md", text) == [
        ("a.md, line 1", "Herbs"),
        ("a.md, line 3", "Herbs such as dill and sage & rue."),
        ("a.md, line 11", "• Mint"),
    ]


def test_a_pdf_rejoins_words_and_paragraphs_and_knows_where_a_page_turns(read):
    first = [
        "Sugars",
        "",
        "A hexose is a simple sugar, and so a kind of mono-",
        "saccharide. It is a well-known one, and so a well-",
    ]
    second = ["known source of energy for cells. Glucose is one of", "them."]
    heading, paragraph = read("a.pdf", pdf([first, second]))
    assert heading.text == "Sugars"
    assert paragraph.text == (
        "A hexose is a simple sugar, and so a kind of monosaccharide. It is a well-known one, and so a well-known "
        "source of energy for cells. Glucose is one of them."
    )
    assert (paragraph.place, paragraph.turns) == (1, ((paragraph.text.index("Glucose"), 2),))


def test_a_scanned_pdf_says_so_and_so_does_one_that_is_partly_scanned(texts, report):
    with pytest.raises(InputError, match=r"^scan\.pdf: this PDF has no text.*OCR"):
        texts("scan.pdf", pdf([[], ["2"]]))
    assert texts("half.pdf", pdf([["Dill is a herb."], []])) == ["Dill is a herb."]
    assert "1 of its 2 pages have no text" in report.problems[0]


def test_a_docx_has_its_changes_accepted_and_its_boxes_and_notes_apart(cited):
    box = "<w:p><w:r><w:t>In a box.</w:t></w:r></w:p>"
    body = f"""<w:p><w:pPr><w:pStyle w:val="TOC1"/></w:pPr><w:r><w:t>Contents 1</w:t></w:r></w:p><w:p/>
    <w:p><w:r><w:t>Dill is a</w:t><w:tab/></w:r><w:del><w:r><w:delText>weed</w:delText></w:r></w:del>
    <w:Choice>{box}</w:Choice><w:Fallback>{box}</w:Fallback>
    <w:ins><w:r><w:t>pot</w:t><w:noBreakHyphen/>
    <w:t>herb.</w:t><w:instrText>PAGE</w:instrText></w:r></w:ins></w:p>"""
    notes = '<w:footnote w:type="separator"><w:p/></w:footnote>'
    notes += "<w:footnote><w:p><w:t>A note.</w:t></w:p></w:footnote>"
    assert cited("a.docx", docx(body, footnotes=notes)) == [
        ("a.docx, paragraph 1", "In a box."),
        ("a.docx, paragraph 2", "Dill is a pot-herb."),
        ("a.docx, footnote 1", "A note."),
    ]


def test_tei_is_read_as_its_editor_meant(cited):
    body = """<head>Herbs</head>
    <p>Dill<note>A note.</note> is <choice> <sic>an</sic> <corr>a</corr> </choice> pot-
    <lb break="no"/>herb <fw>12</fw>of the caf&eacute;<del> no</del>.</p><lg><l>Sage, rue</l><l>and dill</l></lg>"""
    assert cited("a.xml", tei(body, '<!DOCTYPE TEI SYSTEM "tei.dtd">')) == [
        ("a.xml, line 2", "Herbs"),
        ("a.xml, line 3", "A note."),
        ("a.xml, line 3", "Dill is a potherb of the café."),
        ("a.xml, line 4", "Sage, rue and dill"),
    ]


def test_a_wiki_dump_gives_the_prose_of_its_articles(cited):
    text = """{{Infobox|name=no}}[[File:Dill.jpg|thumb|Not [[this]]]]
'''Dill''' ({{IPA|dɪl}}) is a [[Herb (plant)|herb]] of {{convert|1|m|ft}},<ref>No.</ref>
like [[fennel]]s.
== Uses ==
* In [https://example.org soup]&nbsp;too
{| class="wikitable"
| no
|}
[[Categorie:Kruid]][[de:Dill]]"""
    redirect = dump(("Anet", 0, "#REDIRECT [[Dill]]")).replace("<revision>", "<redirect/><revision>")
    assert cited("w.xml", dump(("Dill", 0, text))) == [
        ("w.xml: Dill, paragraph 1", "Dill is a herb of 1 m, like fennels."),
        ("w.xml: Dill, paragraph 2", "Uses"),
        ("w.xml: Dill, paragraph 3", "In soup too"),
    ]
    with pytest.raises(InputError, match="no words"):
        cited("w.xml", redirect)


def test_xml_never_reads_another_file_and_never_multiplies_its_entities(texts, tmp_path):
    secret = written(tmp_path / "secret", "hidden words").as_uri()
    with pytest.raises(InputError, match="points to another file"):
        texts("a.xml", tei("<p>It says &x;</p>", f'<!DOCTYPE TEI [<!ENTITY x SYSTEM "{secret}">]>'))
    definitions = written(tmp_path / "more.dtd", '<!ENTITY x "hidden words">').as_uri()
    with pytest.raises(InputError, match="&x; is not defined"):
        texts("a.xml", tei("<p>It says &x;</p>", f'<!DOCTYPE TEI SYSTEM "{definitions}">'))
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    with pytest.raises(InputError, match="amplification"):
        texts("a.xml", tei("<p>&e9;</p>", f'<!DOCTYPE TEI [<!ENTITY e0 "{"ha" * 500}">{entities}]>'))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.xml", "<LexicalResource><Lexicon/></LexicalResource>", "neither TEI nor"),
        ("a.xml", tei("<p>Open"), "line 2: the XML can't be read"),
        ("a.xml", tei("<div>" * 2000), "nested more than"),
        ("a.pdf", "<html>Not found</html>", "not really a .pdf"),
        ("a.pdf", b"%PDF-1.4 and no more", "damaged"),
        ("a.doc", b"\xd0\xcf\x11\xe0" + bytes(100), "Save it as DOCX"),
        ("a.rtf", "{\\rtf1 Dill}", "RTF"),
        ("a.pptx", zipped({"[Content_Types].xml": ""}), "office file"),
        ("a.xlsx", zipped({"[Content_Types].xml": "", "xl/workbook.xml": ""}), "workbook is damaged"),
        ("a.jsonl", "Dill is a herb.", "line 1: this is not JSON"),
    ],
    ids=range(10),
)
def test_a_file_that_cannot_be_used_says_why(texts, name, content, cause):
    with pytest.raises(InputError, match=f"^{name}.*{cause}"):
        texts(name, content)
