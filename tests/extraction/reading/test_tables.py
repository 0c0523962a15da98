import csv
import io
import random
from datetime import datetime

import pytest

from extraction.errors import InputError
from extraction.reading import limits
from extraction.reading.paragraphs import clean
from extraction.reading.sheets import read_sheet, write_sheet
from tests.formats import separated, workbook
from tests.support import written

TEXTS = ['"Dill" is a herb, like sage; it is mild.', "Nuts, such as pecans, keep well.", "A quince is a hard fruit."]
ROWS = [[str(number), text, "cook"] for number, text in enumerate(TEXTS)]
TABLE = [["id", "Remark", "author"], *ROWS]
TITLE = [["Kitchen survey, spring"], ["Made by", "the cook"], []]
SAVED = {
    "commas": separated(TABLE),
    "semicolons, announced": "sep=;\n" + separated(TABLE, ";"),
    "bars": separated(TABLE, "|"),
    "all quoted, with spaces": separated(TABLE, quoting=csv.QUOTE_ALL).replace('","', '" , "'),
    "tabs with no quoting": "\n".join(map("\t".join, TABLE)),
    "a title and empty rows": separated([*TITLE, TABLE[0], ["", "", ""], *ROWS, []]),
    "the header again": separated([*TABLE[:2], TABLE[0], *ROWS[1:]]),
    "no header": separated(ROWS, ";"),
    "one column": separated([["Text"], *([text] for text in TEXTS)]),
    "one column, unquoted": "\n".join(["text", *TEXTS]),
    "one column, with no header": "\n".join(TEXTS),
    "the last column, unquoted": "id,text\n0," + separated([TEXTS[:1]]) + f"1,{TEXTS[1]}\n2,{TEXTS[2]}",
    "a workbook with a title": workbook(Survey=[*TITLE, *([None, *row] for row in TABLE)], Empty=[]),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_table_gives_its_text_however_it_was_saved(texts, report, way):
    assert texts("a.csv", SAVED[way]) == TEXTS
    assert report.problems == []


def test_a_row_is_cited_by_its_title_and_the_number_that_a_spreadsheet_shows(cited):
    table = separated([["title", "text"], ["Herbs", "Dill is a herb.\n\nSage is one too."], [], ["", TEXTS[2]]])
    assert [source for source, _ in cited("a.csv", table)] == ["a.csv: Herbs, row 2"] * 2 + ["a.csv, row 4"]


def test_two_columns_of_prose_need_a_choice(texts, report):
    table = separated([["Question", "Answer"], ["What is dill, then?", "Dill is a herb."]])
    with pytest.raises(InputError, match=r"isn't clear which column.*Question, Answer"):
        texts("a.csv", table)
    assert report.columns == ["Question", "Answer"]
    assert texts("a.csv", table, column="answer") == texts("a.csv", table, column="2") == ["Dill is a herb."]
    with pytest.raises(InputError, match="no column “reply”"):
        texts("a.csv", table, column="reply")


def test_a_bad_row_is_named(texts, report):
    assert texts("a.csv", "text,id\nDill is a herb.,1\nNuts, of course.,2") == ["Dill is a herb."]
    assert texts("a.jsonl", '{"text": "Dill \\ud83d grows."}\n{"text": \n{"id": "x"}') == ["Dill grows."]
    assert [problem.split(":")[0] for problem in report.problems] == [
        "a.csv, row 3",
        "a.jsonl, line 2",
        "a.jsonl, line 3",
    ]
    with pytest.raises(InputError, match="row 3: a quotation mark opens"):
        texts("a.csv", 'id,text\n1,Dill is a herb.\n2,"Sage is one too.\n3,So is rue.')


@pytest.fixture
def sheet(tmp_path):
    return lambda content: read_sheet(written(tmp_path / "upload", content), "a", lambda cells: "word" in cells)


@pytest.mark.parametrize("seed", range(8))
def test_any_cells_come_back_from_a_sheet_as_they_went_in(sheet, seed):
    draw = random.Random(seed)
    cells = [clean("".join(draw.choices("é=+-@'\",;|\\ ab", k=draw.randrange(6)))) for _ in range(200)]
    rows = [[f"w{n}", cells[n], cells[n + 1]] for n in range(0, 200, 2)]
    write_sheet(file := io.StringIO(), ["word", "a", "b"], rows, separator="\t,;|"[seed % 4])
    assert sheet(file.getvalue().encode("utf-8-sig"))[1:] == list(enumerate(rows, 2))


def test_a_workbook_is_read_from_the_one_sheet_that_has_the_table(sheet):
    table = [["A title"], [], ["word", "when", "score"], ["dill", datetime(2026, 3, 31, 14, 5), 0.5]]
    assert sheet(workbook(Notes=[["Read me"]], Words=table)) == [
        (3, table[2]),
        (4, ["dill", "2026-03-31 14:05:00", "0.5"]),
    ]
    with pytest.raises(InputError, match="“May” and “June” both"):
        sheet(workbook(May=table, June=table))


@pytest.mark.parametrize(
    ("limit", "cause"), [("SHEET_ROWS", "rows"), ("SHEET_CHARACTERS", "characters"), ("WORKBOOK_BYTES", "bytes")]
)
def test_a_sheet_past_a_limit_is_refused(sheet, monkeypatch, limit, cause):
    monkeypatch.setattr(limits, limit, 5)
    with pytest.raises(InputError, match=f"more than 5 {cause}"):
        sheet(workbook(Words=[["word"]] * 9))
