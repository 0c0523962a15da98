"""Choosing methods and options, the Patterns page, and evaluation."""

import random
import re

import pytest
from django.core.management import CommandError

from extraction.errors import InputError
from extraction.ranking import pipeline
from lexicon_app.review import services
from lexicon_app.review.models import Ranking
from lexicon_app.review.reasons import in_words
from lexicon_app.runs import ranking
from lexicon_app.runs.forms import OptionsForm, read_seeds
from tests.support import exported, genus, lmf, written

CLASSES = {
    "animal": "cat dog horse cow sheep goat pig fox wolf bear lion tiger mouse rabbit camel zebra",
    "tool": "hammer saw drill chisel spade rake axe wrench shovel trowel mallet sickle crowbar clamp lathe hoe",
    "vehicle": "car bus truck van tram train boat ship tractor bicycle taxi wagon ferry lorry scooter cart",
}
NEW = {"badger": "animal", "hatchet": "tool"}
PAIRS = [(word, kind) for kind, words in CLASSES.items() for word in words.split()]


def project_on(folder, lines, pairs=PAIRS, language="en"):
    synsets = {f"k{kind}": ([kind], []) for _, kind in pairs} | {
        f"w{word}": ([word], [f"k{kind}"]) for word, kind in pairs
    }
    genus(
        "create_project",
        "p",
        "--language",
        language,
        "--wordnet",
        written(folder / "w.xml", lmf(synsets, language=language)),
    )
    genus("add_corpus", "p", written(folder / "text.txt", "\n".join(lines)))


def text(stating, joining, pairs):
    chance = random.Random(0)
    return [stating.format(*pair) for pair in pairs] + [
        joining.format(word, chance.choice(pairs)[0]) for word, _ in 3 * pairs
    ]


@pytest.fixture
def zoo(transactional_db, tmp_path):
    """No fixed pattern covers "counts as"."""
    project_on(tmp_path, text("The {} counts as a {}.", "The {} stood near the {}.", [*PAIRS, *NEW.items()]))


def best(word):
    return Ranking.objects.get(standing="current").candidates.filter(key=word).first()


@pytest.mark.parametrize(("method", "reason"), [("lexical", "lexical patterns"), ("dependency", "grammatical paths")])
def test_a_learning_method_works_alone_and_shows_its_evidence(zoo, admin_client, method, reason):
    assert "too few known pairs" in genus("extract", "p", f"--method={method}", "--least-patterns=50")
    genus("extract", "p", f"--method={method}", "--least-patterns=2", "--senses=monosemous")
    assert {word: best(word).target for word in NEW} == NEW
    assert reason in in_words(best("badger").reasons)[0]
    page = admin_client.get("/projects/p/review/", {"q": "badger"}).text
    assert re.search(r'"word">badger</mark> counts as a <mark class="other">animal', page)
    assert "count" in admin_client.get("/projects/p/patterns/", {"method": method}).context["rows"][0][0].text


def test_the_combined_score_works_alone_and_shows_both_kinds_of_evidence(transactional_db, tmp_path):
    project_on(
        tmp_path, ["We saw animals such as badgers.", "We saw badgers, foxes and wolves.", "Tools and badgers went."]
    )
    genus("extract", "p", "--method=combined")
    assert (best("badger").target, [citation[0] for citation in best("badger").citations][:2]) == (
        "animal",
        ["states", "lists"],
    )


def test_known_hypernyms_only_and_never_the_top_node(transactional_db, tmp_path):
    pairs = [*PAIRS, *((kind, "entity") for kind in CLASSES)]
    synsets = {word: ([word], [kind]) for word, kind in pairs} | {"entity": (["entity"], [])}
    genus("create_project", "p", "--language", "en", "--wordnet", written(tmp_path / "w.xml", lmf(synsets)))
    lines = "We like dogs such as poodles. We like entities such as ghosts. We like animals such as badgers."
    genus("add_corpus", "p", written(tmp_path / "text.txt", lines))
    for flags, expected in [([], ["dog", "animal"]), (["--known-hypernyms"], ["animal", "animal"])]:
        genus("extract", "p", "--method=hearst", *flags)
        assert [best(word).target for word in ("poodle", "badger")] == expected
        assert not best("ghost")


def test_a_language_with_a_pipeline_and_no_data_file_learns_its_patterns(transactional_db, tmp_path):
    kinds = {
        "Tier": "Hund Pferd Schaf Ziege Schwein Fuchs Wolf Katze Kuh Maus Tiger Kamel Esel Hirsch Adler Ente",
        "Werkzeug": "Hammer Säge Bohrer Zange Spaten Axt Feile Schaufel Schere Messer Hobel Sichel Pinsel Nadel",
        "Fahrzeug": "Auto Bus Zug Boot Schiff Traktor Fahrrad Taxi Wagen Fähre Roller Kutsche Lastwagen Kahn Moped",
    }
    pairs = [(word, kind) for kind, words in kinds.items() for word in words.split()]
    lines = text("Das Wort sagt: ein {} gilt als {}.", "Dort stand ein {} neben dem {}.", [*pairs, ("Igel", "Tier")])
    project_on(tmp_path, lines, pairs, "de")
    genus("extract", "p", "--method=learned")
    assert (best("igel").word, best("igel").target) == ("Igel", "Tier")


def test_a_pattern_is_tried_added_measured_and_switched_off(zoo, admin_client):
    def switch(**change):
        admin_client.post("/projects/p/patterns/switch/", change)
        genus("extract", "p", "--method=hearst")

    genus("extract", "p", "--method=hearst")
    assert best("badger") is None
    tried = admin_client.get("/projects/p/patterns/try/", {"text": "hyponym  Counts as HYPERNYM"}).context["trial"]
    assert (tried.text, tried.matches > 40) == ("HYPONYM counts as HYPERNYM", True)
    switch(on=tried.text)
    assert best("badger").target == "animal"
    pattern, sentences = admin_client.get("/projects/p/patterns/").context["rows"][0]
    assert (pattern.text, pattern.precision, pattern.recall > 0.8, bool(sentences)) == (tried.text, 1, True, True)
    switch(off=tried.text)
    assert best("badger") is None


def test_a_pattern_that_is_switched_off_gives_no_evidence_until_it_is_on_again(project, admin_client):
    for change, cited in [("off", False), ("on", True)]:
        admin_client.post("/projects/kitchen/patterns/switch/", {change: "HYPERNYM such as HYPONYM"})
        genus("extract", "kitchen", "--method=hearst")
        assert (
            any(
                " such as " in row["sentence"] and row["hyponym"] == "chanterelle"
                for row in exported(project, "candidates")
            )
            == cited
        )


@pytest.mark.parametrize(
    "typed", ["", "such as", "HYPONYM HYPERNYM", "HYPONYM x HYPONYM", "HYPONYM a b c d e f HYPERNYM"]
)
def test_a_malformed_pattern_is_explained(bare, admin_client, typed):
    assert re.search(
        "Write HYPERNYM|At most 5", admin_client.get("/projects/kitchen/patterns/try/", {"text": typed}).text
    )


def test_the_run_page_takes_methods_and_options_and_names_a_bad_one(project, admin_client):
    url = "/projects/kitchen/runs/extract/"
    assert "Pair 2 is “leek”" in admin_client.post(url, {"method": "bootstrap", "seeds": "plum, fruit\nleek"}).text
    admin_client.post(url, {"method": ["bootstrap", "suffix"], "seeds": "plum, fruit", "pmi": 3})
    run = project.runs.last()
    assert (run.methods, run.settings.seeds, run.settings.pmi) == (["suffix", "bootstrap"], [["plum", "fruit"]], 3)
    assert "plum, fruit</textarea>" in admin_client.get(url).text


def figures(output):
    rows = [re.split(r"\s{2,}", line) for line in output.splitlines()[2:-1]]
    return {
        row[0]: dict(zip(["answers", "precision", "recall", "f", "distance", "p"], row[1:], strict=True))
        for row in rows
    }


def test_evaluation_reports_each_method_on_the_command_line_and_the_page(zoo, admin_client):
    with pytest.raises(CommandError, match="Run an extraction first"):
        genus("evaluate", "p")
    genus("extract", "p", "--method=hearst")
    found = figures(genus("evaluate", "p", "--method=lexical", "--method=hearst", "--least-patterns=2"))
    assert float(found["lexical"]["f"]) > 0.8
    assert (found["lexical"]["distance"], found["hearst"]["answers"]) == ("1.00", "0")
    assert min(float(found[name]["p"]) for name in ("lexical", "all together")) < 0.001
    assert found["lexical"]["f"] in admin_client.get("/projects/p/evaluation/").text


def test_evaluation_gives_no_credit_for_what_only_the_tested_word_could_teach(transactional_db, tmp_path):
    # Each word has a pattern to itself. A model that saw the word would get it right.
    fillers = [
        f"{first} {second}"
        for first in ("by", "at", "to", "on", "up", "off", "out")
        for second in ("so", "if", "as", "not", "then", "there", "here")
    ]
    lines = [f"The {word} went {filler} the {kind}." for (word, kind), filler in zip(PAIRS, fillers, strict=False)]
    project_on(tmp_path, lines + text("", "The {} stood near the {}.", PAIRS))
    genus("extract", "p", "--method=learned", "--least-pairs=1")
    assert Ranking.objects.get().project.patterns.filter(method="learned", precision=1).count() > 30
    assert float(figures(genus("evaluate", "p"))["learned"]["recall"]) < 0.1


def test_a_quick_retraining_agrees_with_a_complete_one_and_forgets_what_is_undone(
    project, decide, monkeypatch, admin_user
):
    def queue():
        genus("retrain", "kitchen")
        rows = [row for row in exported(project, "candidates") if row["relation"] == "hypernym"]
        return {(row["hyponym"], row["hypernym"]): float(row["score"]) for row in rows}

    untaught = queue()
    made = [decide("accept", "porcini", "mushroom"), decide("reject", "aioli", "sauce", reason="out of scope")]
    complete = queue()
    monkeypatch.setattr(pipeline, "LONG_QUEUE", 0)
    monkeypatch.setattr(ranking, "AHEAD", 3)
    monkeypatch.setattr(pipeline, "rank", None)
    assert queue() == pytest.approx(complete, abs=0.02)
    assert best("morel").target_synset == made[0].target_synset
    for decision in reversed(made):
        services.undo(decision=decision, user=admin_user)
    after = queue()
    assert best("morel").target_synset == ""
    assert all(
        after[pair] == pytest.approx(untaught[pair], abs=0.02) for pair in [("aioli", "sauce"), ("fish sauce", "sauce")]
    )


def test_a_seed_may_hold_a_comma_and_a_file_needs_a_pair(tmp_path):
    lines = read_seeds(written(tmp_path / "file", 'hyponym,hypernym\n"2,4-D",herbicide\n'), "seeds.csv")
    assert OptionsForm({"seeds": lines}).options() == {"seeds": [["2,4-D", "herbicide"]]}
    with pytest.raises(InputError, match="no row has"):
        read_seeds(written(tmp_path / "file", "hyponym,hypernym\n"), "seeds.csv")
