"""The decisions and candidates formats, and word lists."""

import pytest
from django.core.management import CommandError

from extraction.wordnet.additions import Description
from lexicon_app.exports import importing
from lexicon_app.projects.models import Project
from lexicon_app.review.labels import descriptions_of
from tests.support import KITCHEN_WORDNET, exported, genus, load_export, rows_of, written

CLEAN = "hyponym\thypernym\tverdict\ncrème fraîche\tdairy product\taccept\nmorel\tfish\treject\n"
SAVED = {
    "clean": CLEAN.encode(),
    "commas": CLEAN.replace("\t", ", ").encode(),
    "semicolons from a spreadsheet": CLEAN.replace("\t", ";").replace("\n", ";\r\n").encode("cp1252"),
    "unicode text": CLEAN.encode("utf-16"),
    "a title and empty rows": ("Decisions of March\t\t\n\n" + CLEAN.replace("\n", "\n\t\t\n")).encode("utf-8-sig"),
    "capitals": CLEAN.replace("hyponym", "Hyponym").replace("verdict", "VERDICT").replace("accept", "Accept").encode(),
    "no header": CLEAN.partition("\n")[2].encode(),
    "other order": "Verdict,note,hypernym,hyponym\n"
    'accept,"a, b",dairy product,crème fraîche\nreject,,fish,morel'.encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_decisions_import_the_same_however_they_were_saved(bare, tmp_path, way):
    genus("import_decisions", "kitchen", written(tmp_path / "file", SAVED[way]))
    assert list(bare.decisions.values_list("word", "target_synset", "verdict", "reason")) == [
        ("crème fraîche", "kitchen-dairy_product-n", "accept", ""),
        ("morel", "", "reject", "wrong"),
    ]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("dill\therb\tmaybe", "verdict is “maybe”"),
        ("dill\t\taccept", "hypernym is missing"),
        ("morel\tfish\taccept", "already rejected"),
        ("food\tbasil\taccept", "cycle"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_imported(bare, tmp_path, row, cause):
    with pytest.raises(CommandError, match=f"file, row 4: .*{cause}"):
        genus("import_decisions", "kitchen", written(tmp_path / "file", CLEAN + row))
    assert not bare.decisions.exists()


def test_a_date_is_taken_in_any_form_that_has_one_reading(bare, tmp_path):
    def load(*dates):
        rows = "".join(f"word {number},herb,accept,{date}\n" for number, date in enumerate(dates))
        genus("import_decisions", "kitchen", written(tmp_path / "file", f"hyponym,hypernym,verdict,decided at\n{rows}"))

    for unclear in ("03/04/2026", "March", "46095.4"):
        with pytest.raises(CommandError, match="row 2: decided_at"):
            load(unclear)
    load("14.03.2026 10:00", "3/14/2026 10:00", "2026/03/14 10:00", "14 Mar 2026 10:00", "2026-03-14T12:00+02:00")
    assert {f"{each.decided_at:%F %R}" for each in bare.decisions.all()} == {"2026-03-14 10:00"}


def test_decisions_go_to_another_project_without_loss_and_import_only_once(bare, decide, tmp_path):
    first = decide("accept", "=morel", "mushroom", probability=0.75, editor="editor", source='a "b".txt, line 3')
    decide("accept", "=morel", "food", word_synset=first.word_synset)
    decide("accept", "'potherb", "herb", relation="synonym")
    decide("accept", "Lyon", "city", relation="instance")
    decide("accept", "basil", "sauce", word_synset="new")
    decide("reject", "risotto", "dish", reason="wrong sense")
    decide("skip", "farro", "wheat")
    original = exported(bare, "decisions")
    assert original[0]["hyponym"] == "'=morel"
    path = written(tmp_path / "file", (bare.folder / "exported").read_bytes())
    genus("create_project", "copy", "--language", "en", "--wordnet", KITCHEN_WORDNET)
    assert "Imported 6 decisions" in genus("import_decisions", "copy", path)
    assert "Imported 0 decisions. 6 changed nothing" in genus("import_decisions", "copy", path)
    assert exported(Project.objects.get(slug="copy"), "decisions") == original


@pytest.mark.parametrize(("word", "plans"), [("sorrel", 1), ("seaweed", 2)])
def test_what_an_editor_decides_during_an_import_is_taken_into_account(
    bare, decide, tmp_path, monkeypatch, word, plans
):
    made = []

    def interrupted(*arguments, plan=importing.Plan):
        made.append(plan(*arguments))
        if len(made) == 1:
            decide("accept", word, "food")
        return made[-1]

    monkeypatch.setattr(importing, "Plan", interrupted)
    genus("import_decisions", "kitchen", written(tmp_path / "file", "nori,seaweed,accept"))
    assert (len(made), bare.decisions.count(), bare.new_synsets.filter(lemma="seaweed").count()) == (plans, 2, 1)


def test_an_import_cannot_close_a_cycle_with_what_is_decided_meanwhile(bare, decide, tmp_path, monkeypatch):
    def interrupted(*arguments, plan=importing.Plan):
        made = plan(*arguments)
        decide("accept", "herb", "cheese", word_synset="kitchen-herb-n")
        return made

    monkeypatch.setattr(importing, "Plan", interrupted)
    rows = "hyponym,hypernym,verdict,hyponym_synset\ndairy product,basil,accept,kitchen-dairy_product-n"
    with pytest.raises(CommandError, match=r"row 2: .*cycle"):
        genus("import_decisions", "kitchen", written(tmp_path / "file", rows))
    assert bare.decisions.count() == 1


def test_a_file_fills_in_definitions_and_replaces_none(bare, decide, tmp_path):
    dill = decide("accept", "dill", "herb").word_synset
    header = "hyponym,hypernym,verdict,definition,example\n"
    assert "Described 1" in genus(
        "import_decisions", "kitchen", written(tmp_path / "a", f"{header}dill,herb,accept,one")
    )
    said = genus("import_decisions", "kitchen", written(tmp_path / "b", f"{header}dill,herb,accept,two,Add dill."))
    assert "Row 2: the synset has another definition" in said
    assert descriptions_of(bare) == {dill: Description("one", "Add dill.")}
    assert bare.new_synsets.get().described


def test_an_import_takes_its_words_out_of_the_queue(project, shelves, tmp_path):
    genus("import_decisions", "kitchen", written(tmp_path / "file", "tarragon,herb,accept"))
    assert shelves("tarragon")["herb"] == "accepted"


def test_three_columns_mean_what_the_queue_proposed(project, tmp_path):
    report = genus("import_decisions", "kitchen", written(tmp_path / "file", "parma,city,accept\ntomato,berry,accept"))
    assert list(project.decisions.values_list("word", "relation")) == [("Parma", "instance"), ("tomato", "hypernym")]
    assert "Row 2: “tomato” was in the wordnet already, and was taken to mean its sense kitchen-tomato-n" in report


def test_candidates_are_undecided_best_first_and_quote_a_sentence(project, decide):
    decide("accept", "tarragon", "herb")
    rows = exported(project, "candidates")
    scores = [float(row["score"]) for row in rows]
    assert scores == sorted(scores, reverse=True)
    assert "tarragon" not in {row["hyponym"] for row in rows}
    farro = next(row for row in rows if (row["hyponym"], row["hypernym"]) == ("farro", "wheat"))
    assert farro["sentence"].startswith("Farro is a kind of wheat")


def test_with_no_wordnet_the_export_is_a_whole_lexicon_with_a_new_version_each_time(transactional_db, tmp_path):
    genus("create_project", "1st", "--language", "en")
    genus(
        "import_decisions", "1st", written(tmp_path / "file", "dill,herb,accept\nsage,herb,accept\nherb,plant,accept")
    )
    first = load_export(tmp_path, exported(Project.objects.get(), "lmf-extension"))
    (herb,) = first.synsets("herb")
    assert [synset.lemmas() for synset in herb.hyponyms() + herb.hypernyms()] == [["dill"], ["sage"], ["plant"]]
    version = first.lexicons()[0].version
    second = load_export(tmp_path, exported(Project.objects.get(), "lmf-extension"))
    assert second.lexicons()[0].version != version
    assert second.synsets("herb")[0].id == herb.id


@pytest.mark.parametrize(
    "content", ["oyster knife\r\n\r\nsourdough bread\r\n", "My list\nNote;Term\nx;oyster knife\n;sourdough bread"]
)
def test_suggest_reads_a_word_list(project, tmp_path, content):
    rows = rows_of(genus("suggest", "kitchen", "Tarragon", "--words", written(tmp_path / "file", content)))
    best = {row["hyponym"]: row["hypernym"] for row in reversed(rows)}
    assert best == {"tarragon": "herb", "oyster knife": "knife", "sourdough bread": "bread"}
