"""Note marks, ligatures and bullets, which formats keep apart from the text in their own ways."""

import pytest

from tests.formats import docx, pdf, zipped


def raised(text):
    return b"/F 6 Tf 4 Ts (%b) Tj /F 10 Tf 0 Ts " % text


def test_raised_numbers_in_a_pdf_become_superscripts_and_leave_the_paragraph_whole(texts):
    first = b"(Glands such as the thymus) Tj " + raised(b"12") + b"(, the pineal) Tj " + raised(b"3,4")
    second = b"(and the adrenal) Tj " + raised(b"5-7") + b"( make vitamin D3 in 20 days.) Tj " + raised(b"8")
    assert texts("a.pdf", pdf([[first, second]])) == [
        "Glands such as the thymus¹², the pineal³,⁴ and the adrenal⁵-⁷ make vitamin D3 in 20 days.⁸"
    ]


def test_ligatures_that_a_pdf_draws_last_go_back_into_their_words(texts):
    # Each character of Courier is 600 units wide.
    line = b"[(Oily ) -1200 (sh and tru) -1800 (es grow on no cli) -1200 ( edge.)] TJ "
    late = b"0 0 Td [-3000 (fi) -6000 (ffl) -10200 (ff)] TJ"
    assert texts("a.pdf", pdf([[line + late]])) == ["Oily fish and truffles grow on no cliff edge."]


def test_letters_that_fill_no_hole_stay_where_they_are(texts):
    assert texts("a.pdf", pdf([["See page 12 ff for the sci fi titles."]])) == ["See page 12 ff for the sci fi titles."]


def run(text, style=""):
    return f"<w:r><w:rPr>{style}</w:rPr><w:t>{text}</w:t></w:r>"


UP = '<w:vertAlign w:val="superscript"/>'
MARKED = "Voles<sup>1,2</sup> bred 3 times by the 4<sup>th</sup>."


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", f"<p>{MARKED}</p>"),
        ("a.md", MARKED),
        ("a.docx", docx(f"<w:p>{run('Voles')}{run('1,2', UP)}{run(' bred 3 times by the 4')}{run('th.', UP)}</w:p>")),
    ],
    ids=["html", "markdown", "docx"],
)
def test_raised_numbers_in_markup_become_superscripts(texts, name, content):
    assert texts(name, content) == ["Voles¹,² bred 3 times by the 4th."]


ITEM = "<w:p><w:pPr><w:numPr/></w:pPr>{}</w:p>"
ODT_ITEM = "<list-item><p>{}</p></list-item>"
ODT = f"<a><p>Pests:</p><list>{ODT_ITEM.format('thrips')}{ODT_ITEM.format('mites')}</list><h>Cure</h></a>"
DOCX = f"<w:p>{run('Pests:')}</w:p>{ITEM.format(run('thrips'))}{ITEM.format(run('mites'))}{ITEM.format('')}"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", "<p>Pests:</p><ul><li>thrips</li><li> <p>mites</p></li><li></li></ul><h2>Cure</h2>"),
        ("a.md", "Pests:\n\n1. thrips\n2. mites\n\n# Cure"),
        ("a.docx", docx(f"{DOCX}<w:p>{run('Cure')}</w:p>")),
        ("a.odt", zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": ODT})),
    ],
    ids=["html", "markdown", "docx", "odt"],
)
def test_the_items_of_a_list_have_bullets_and_the_heading_after_it_has_none(texts, name, content):
    assert texts(name, content) == ["Pests:", "• thrips", "• mites", "Cure"]


def test_the_entries_of_a_glossary_are_not_joined_as_wrapped_lines(texts):
    entries = ["ampersand (n.): a symbol that stands for and", "pilcrow (n.): a mark that starts a paragraph"]
    assert texts("a.txt", "\n".join(entries)) == entries
