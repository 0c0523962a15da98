import pytest
from django.core.management import CommandError

from extraction.errors import InputError
from extraction.wordnet.additions import Description
from lexicon_app.projects.moving import move_project
from lexicon_app.projects.services import create_project
from lexicon_app.review import services
from lexicon_app.review.labels import additions_of, descriptions_of
from lexicon_app.review.models import Decision, Ranking, SecondLook
from lexicon_app.review.wordnet import LivingWordnet
from tests.support import KITCHEN_WORDNET, exported, extension, genus, lmf, load_export, upload, written

SYNSETS = {
    "1": (["animal"], []),
    **{str(n): ([word], ["1"]) for n, word in enumerate(["dog", "cat", "bird", "fish", "pet", "horse"], 2)},
}
OLD = lmf(SYNSETS).replace('"i5"', '""').replace('"i7"', '""')
# The dog has a new id, and the cat is gone. A newt has the fish's id. Pets are birds now, and the robin is in.
CHANGED = {"22": SYNSETS["2"], "5": (["newt"], ["1"]), "6": (["pet"], ["4"]), "8": (["robin"], ["4"])}
NEW = (
    lmf({key: value for key, value in SYNSETS.items() if key not in "23"} | CHANGED)
    .replace('"i22"', '"i2"')
    .replace("concept 5", "amphibian")
    .replace('version="1">', 'version="2">')
)
DECISIONS = """hyponym,hypernym,verdict,hyponym_synset,reason,editor,definition
puppy,dog,accept,,,editor,a young dog
whelp,puppy,accept
foal,horse,accept
kitten,cat,accept,,,,a young cat
carp,fish,accept
bird,pet,accept,tiny-4
robin,bird,accept
redbreast,robin,accept
"""


@pytest.fixture
def grown(transactional_db, tmp_path):
    project = create_project(slug="p", language="en", files=[upload("old.xml", OLD)])
    genus("import_decisions", "p", written(tmp_path / "decisions", DECISIONS))
    for word, reason in (("stone", "wrong"), ("lion", "too general")):
        fields = {"word": word, "target": "cat", "target_synset": "tiny-3", "relation": "hypernym", "reason": reason}
        services.decide(Decision(project=project, verdict="reject", **fields), LivingWordnet(project))
    return project


def state(project):
    project.refresh_from_db()
    files = sorted(path for path in project.folder.rglob("*") if path.is_file())
    return project.index_name, files, list(project.decisions.standing().values()), list(project.wordnets.values())


def test_decisions_follow_and_those_that_cannot_are_listed(grown, tmp_path, admin_client):
    history = list(grown.decisions.values())
    said = genus("move_project", "p", "--wordnet", written(tmp_path / "new.xml", NEW))
    grown.refresh_from_db()
    move = grown.moves.get()
    assert dict(move.decisions.values_list("word", "outcome")) == {
        **dict.fromkeys(["puppy", "redbreast", "stone"], "followed"),
        **dict.fromkeys(["kitten", "carp", "bird", "lion"], "stranded"),
        "robin": "absorbed",
    }
    assert list(grown.decisions.values()[: len(history)]) == history
    assert {a.word: a.target_synset[:7] for a in additions_of(grown) if a.word != "whelp"} == {
        "puppy": "tiny-22",
        "foal": "tiny-7",
        "redbreast": "tiny-8",
    }
    assert grown.decisions.standing().get(word="puppy").editor == "editor"
    assert list(descriptions_of(grown).values()) == [Description("a young dog")]
    assert sorted(grown.new_synsets.values_list("lemma", flat=True)) == ["foal", "puppy", "redbreast", "whelp"]
    for text in (said, admin_client.get(f"/projects/p/wordnet/moves/{move.pk}/").text):
        assert "no synset for “cat” (tiny-3, the concept 3)" in text
        assert "would make a cycle" in text
        assert "definition was “a young cat”" in text
    genus("import_decisions", "p", written(tmp_path / "again", "kitten,animal,accept"))
    assert admin_client.get(f"/projects/p/wordnet/moves/{move.pk}/").text.count("placed again") == 1
    wordnet = load_export(tmp_path, exported(grown, "lmf-extension"), tmp_path / "new.xml")
    assert [s.lemmas()[0] for s in wordnet.synsets("whelp")[0].hypernym_paths()[0]] == ["puppy", "dog", "animal"]


def test_a_preview_a_bad_file_and_a_failure_change_nothing(grown, tmp_path, monkeypatch):
    before = state(grown)
    new = written(tmp_path / "new.xml", NEW)
    assert "need an editor: 4" in genus("move_project", "p", "--wordnet", new, "--preview")
    move_project(project=grown, files=[upload("new.xml", NEW)], only_to="tiny:3")
    with pytest.raises(CommandError, match="XML is broken"):
        genus("move_project", "p", "--wordnet", written(tmp_path / "bad.xml", NEW[:900]))
    monkeypatch.setattr(services, "undo_all", lambda **_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        genus("move_project", "p", "--wordnet", new)
    assert state(grown) == before
    assert not grown.moves.exists()


def test_a_dispute_goes_on_after_a_move(grown):
    puppy = grown.decisions.get(word="puppy")
    card = {"target_synset": "tiny-2"}
    SecondLook.objects.create(project=grown, first=puppy, first_user=1, card=card, state="disputed")
    move_project(project=grown, files=[upload("new.xml", NEW)])
    look = grown.looks.get()
    assert (look.state, look.first.target_synset, look.card) == ("disputed", "tiny-22", {"target_synset": "tiny-22"})
    assert "puppy" not in [addition.word for addition in additions_of(grown)]


def test_our_own_complete_export_absorbs_every_accepted_relation(grown):
    move, stranded = move_project(project=grown, files=[upload("ours.xml", exported(grown, "lmf").read_bytes())])
    assert (move.counts, stranded, additions_of(grown)) == ({"absorbed": 8, "kept": 2}, [], [])


def test_an_extension_comes_along_if_it_fits_and_is_never_dropped_silently(transactional_db):
    extra = extension('<ExternalSynset id="tiny-3"><Example>meow</Example></ExternalSynset>')
    project = create_project(slug="p", language="en", files=[upload("a", OLD), upload("b", extra)])
    move, _ = move_project(project=project, files=[upload("a", OLD.replace('version="1">', 'version="1.1">'))])
    assert move.destination == "tiny:1.1 and extra:1"
    with pytest.raises(InputError, match="extra:1 doesn't fit tiny:2, which lacks tiny-3"):
        move_project(project=project, files=[upload("a", NEW)])
    assert move_project(project=project, files=[upload("a", NEW)], drop_extensions=True).move.destination == "tiny:2"


def test_the_queues_are_extracted_again_with_the_new_ids(project, tmp_path):
    renamed = written(tmp_path / "new.xml", KITCHEN_WORDNET.read_text().replace("kitchen-herb-n", "kitchen-herbs-n"))
    genus("move_project", "kitchen", "--wordnet", renamed)
    targets = set(Ranking.objects.current(project).candidates.values_list("target_synset", flat=True))
    assert ("kitchen-herbs-n" in targets, "kitchen-herb-n" in targets) == (True, False)
