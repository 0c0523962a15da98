import csv
import random

import pytest
import yaml
from django.core.management import CommandError

from extraction.errors import InputError
from extraction.wordnet.additions import Description
from lexicon_app.exports.services import gaps_of, start_export
from lexicon_app.projects.models import Project
from lexicon_app.projects.moving import move_project
from lexicon_app.projects.services import create_project, set_lexicon
from lexicon_app.review import services
from lexicon_app.review.describing import describe
from lexicon_app.review.labels import additions_of, descriptions_of
from lexicon_app.review.models import Decision
from lexicon_app.review.wordnet import LivingWordnet
from lexicon_app.runs.engine import work_on
from tests.support import KITCHEN_WORDNET, exported, genus, load_export, load_with_wn, upload, written

AWKWARD = [*"aA_.-'\"<>&/+%:;,=@|²µ×é語ש😀", "]]>", "&amp;", " x"]
PRIVATE = "This sentence is private."


def awkward(draw, most):
    return "".join(draw.choices(AWKWARD, k=draw.randint(1, most))).strip()


def decide_at_random(project, draw, editor):
    wordnet = LivingWordnet(project)
    known = ["herb", "basil", "sauce", "dish", "city"]
    words = [awkward(draw, 3) for _ in range(25)]
    for _ in range(90):
        word, target = draw.choice(words + known), draw.choice(words + known * 4)
        decision = Decision(
            project=project,
            verdict=draw.choice(["accept"] * 5 + ["reject", "skip"]),
            relation=draw.choice(["hypernym"] * 3 + ["instance", "synonym"]),
            word=word,
            word_synset=draw.choice(["", "new", *wordnet.senses(word)]),
            target=target,
            target_synset=draw.choice(wordnet.senses(target) or [""]),
            reason=draw.choice(["wrong", "too general"]),
            probability=draw.choice([None, draw.random()]),
            editor=awkward(draw, 3),
            source=awkward(draw, 6),
            proposed_as=draw.choice(["", awkward(draw, 2)]),
            votes=draw.sample(["fixed", "learned", "suffix"], draw.randrange(3)),
            evidence=[{"pieces": [["", PRIVATE]]}],
        )
        try:
            services.decide(decision, wordnet)
        except InputError:
            continue
        for synset in (decision.word_synset, decision.target_synset) if decision.verdict == "accept" else ():
            if synset.startswith("new:") and draw.random() < 0.3:
                text = Description(awkward(draw, 12), draw.choice(["", awkward(draw, 12)]))
                describe(project=project, synset=synset, description=text)
        if draw.random() < 0.1:
            services.undo(decision=draw.choice(project.decisions.standing()), user=editor)


def facts(wordnet):
    """Words, links and texts, with a new synset called by its minted id."""

    def name(synset):
        return f"new:{synset.id[-14:-2]}" if "-s." in synset.id else synset.id

    found = set()
    for synset in wordnet.synsets():
        found |= {("word", name(synset), lemma.lower().replace("_", " ")) for lemma in synset.lemmas()}
        found |= {(kind, name(synset), name(other)) for kind, others in synset.relations().items() for other in others}
        found |= {("text", name(synset), text) for text in [synset.definition(), *synset.examples()] if text}
    return found


@pytest.mark.parametrize("seed", [0, 1, 2, 17])
def test_random_decisions_come_back_exactly_from_every_export(transactional_db, django_user_model, tmp_path, seed):
    files = [upload("kitchen.xml", KITCHEN_WORDNET.read_bytes())] if seed else []
    project, copy = (create_project(slug=slug, language="en", files=files) for slug in ("first", "copy"))
    decide_at_random(project, random.Random(seed), django_user_model.objects.create(username="editor"))
    bases = [KITCHEN_WORDNET] if seed else []
    expected = facts(load_with_wn(tmp_path, *bases)) if seed else set()
    assert len(additions_of(project)) > 20
    for each in additions_of(project):
        ends = [(each.word_synset, each.word), *[(each.target_synset, each.target)] * ("new:" in each.target_synset)]
        expected |= {("word", synset, lemma.lower().replace("_", " ")) for synset, lemma in ends}
        if each.relation != "synonym":
            prefix = "instance_" * (each.relation == "instance")
            expected.add((f"{prefix}hypernym", each.word_synset, each.target_synset))
            expected.add((f"{prefix}hyponym", each.target_synset, each.word_synset))
    for synset, description in descriptions_of(project).items():
        expected |= {("text", synset, text) for text in vars(description).values() if text}
    assert facts(load_export(tmp_path, exported(project, "lmf-extension"), *bases)) == expected
    assert facts(load_with_wn(tmp_path, exported(project, "lmf"))) == expected
    genus("import_decisions", "copy", exported(project, "csv"))
    assert exported(copy, "decisions") == exported(project, "decisions")
    assert (additions_of(copy), descriptions_of(copy)) == (additions_of(project), descriptions_of(project))
    listed = [set(each.new_synsets.values_list("synset", "lemma", "attached", "described")) for each in (copy, project)]
    assert listed[0] == listed[1]
    if seed:
        assert move_project(project=project, files=files, preview=True).move.counts.keys() == {"kept"}
    exported(project, "skos")
    assert not any(PRIVATE in export.path.read_text() for export in project.exports.all())


def test_each_export_is_kept_with_its_own_version_and_its_changes(bare, decide, django_user_model):
    dill = decide("accept", "dill", "herb")
    first_text = exported(bare, "lmf").read_text()
    services.undo(decision=dill, user=django_user_model.objects.create(username="editor"))
    sorrel = decide("accept", "sorrel", "herb")
    describe(project=bare, synset=sorrel.word_synset, description=Description("a sour herb"))
    exported(bare, "skos")
    exported(bare, "lmf")
    second, _, first = bare.exports.all()
    assert (first.path.read_text(), second.previous_version) == (first_text, first.version)
    assert f'version="{second.version}"' in second.path.read_text()
    assert first.version != second.version
    assert second.details()["added"] == ["sorrel is a kind of herb", "definition of sorrel: a sour herb"]
    assert second.details()["removed"] == ["dill is a kind of herb"]


def test_what_is_incomplete_is_listed(bare, decide):
    describe(project=bare, synset=decide("accept", "dill", "herb").word_synset, description=Description("an herb"))
    decide("accept", "nori", "seaweed")
    assert {gap.kind: sorted(gap.lemmas) for gap in gaps_of(bare)} == {
        "parent": ["seaweed"],
        "definition": ["nori", "seaweed"],
        "example": ["dill", "nori", "seaweed"],
    }
    said = genus("export", "kitchen", "--format", "ewe", "-o", bare.folder / "ewe")
    assert "New synsets with no definition: 2" in said
    assert "Held back: “dill” has a parent with no lexicographer file" in said
    assert yaml.safe_load((bare.folder / "ewe").read_text()) == bare.exports.get().details()["added"] == []


def test_the_lexicon_s_header_is_settable(bare, decide, tmp_path):
    decide("accept", "dill", "herb")
    set_lexicon(project=bare, lexicon_id="herbs", lexicon_label="<Herbs>", license="MIT", email="a@example.org")
    (dill,) = load_export(tmp_path, exported(bare, "lmf-extension"), KITCHEN_WORDNET).words("dill")
    own = dill.lexicon()
    assert (dill.id, own.label, own.license, own.email) == ("herbs-dill-n", "<Herbs>", "MIT", "a@example.org")
    for bad in ("kitchen", "1st", "a b", "a:b", ""):
        with pytest.raises(InputError, match="lexicon_id"):
            set_lexicon(project=bare, lexicon_id=bad)
    assert bare.lexicon_id == Project.objects.get().lexicon_id == "herbs"


def test_an_export_that_fails_its_checks_is_not_offered(bare, decide, tmp_path, admin_client):
    bare.decisions.filter(pk=decide("accept", "dill", "herb").pk).update(target_synset="kitchen-gone-n")
    with pytest.raises(CommandError, match=r"failed its checks: “dill”.*target is missing"):
        genus("export", "kitchen", "--format", "lmf-extension", "-o", tmp_path / "out")
    assert not (tmp_path / "out").exists()
    assert not bare.exports.exists()
    export = start_export(project=bare, format_name="lmf")
    assert start_export(project=bare, format_name="lmf") == export
    work_on(export.run_id)
    assert "failed its checks" in admin_client.get("/projects/kitchen/export/").text
    assert admin_client.get(f"/projects/kitchen/export/{export.pk}/file/").status_code == 404


def test_a_worker_makes_what_the_page_asks_for(bare, decide, admin_client):
    decide("accept", "=crème", "herb")
    assert (
        "No worker is running"
        in admin_client.post("/projects/kitchen/export/start/", {"format": "csv"}, follow=True).text
    )
    export = bare.exports.get()
    work_on(export.run_id)
    content = admin_client.get(f"/projects/kitchen/export/{export.pk}/file/").getvalue().decode()
    assert [row[:2] for row in csv.reader(content.splitlines())] == [["\ufeffhyponym", "hypernym"], ["'=crème", "herb"]]
    assert "accepted: =crème is a kind of herb" in admin_client.get(f"/projects/kitchen/export/{export.pk}/").text
    admin_client.post(f"/projects/kitchen/export/{export.pk}/delete/")
    assert not export.folder.exists()


def test_a_project_on_our_own_export_goes_on_from_it(bare, decide, tmp_path):
    decide("accept", "dill", "herb")
    earlier = written(tmp_path / "earlier.xml", exported(bare, "lmf-extension").read_bytes())
    genus("create_project", "next", "--language", "en", "--wordnet", earlier, "--wordnet", KITCHEN_WORDNET)
    project = Project.objects.get(slug="next")
    set_lexicon(project=project, lexicon_id="genus-kitchen")
    decide("accept", "fernleaf", "dill")
    assert "Imported 1 decision. 1 changed nothing" in genus("import_decisions", "next", exported(bare, "csv"))
    (dill,) = load_export(tmp_path, exported(project, "lmf-extension"), KITCHEN_WORDNET).synsets("dill")
    assert [synset.lemmas() for synset in dill.hypernyms() + dill.hyponyms()] == [["herb"], ["fernleaf"]]
    assert dill.id in earlier.read_text()
