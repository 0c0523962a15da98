from playwright.sync_api import expect

from tests.browser.kitchen import decide, heading, history, review

PROPOSE = """
from lexicon_app.projects.models import Project
from tests.lexicon_app.made import propose

propose(
    Project.objects.get(),
    ("oyster shucking knife", "hypernym", "knife", 0.9),
    ("OSK", "synonym", "oyster shucking knife", 0.8),
    ("OSK", "hypernym", "utensil", 0.1),
    ("TVP", "synonym", "textured vegetable protein", 0.7),
    ("TVP", "hypernym", "grain", 0.1),
    ("textured vegetable protein", "hypernym", "food", 0.4),
    ("borage", "hypernym", "herb", 0.6),
    ("ESB", "hypernym", "grain", 0.5),
    ("ESB", "synonym", "extra sweet basil", 0.3),
    ("extra sweet basil", "hypernym", "herb", 0.45),
)
"""
SYNSETS = """
from lexicon_app.projects.models import Project
from lexicon_app.review.wordnet import LivingWordnet

project = Project.objects.get()
wordnet = LivingWordnet(project)
for synset in wordnet.synsets(list(project.new_synsets.values_list("synset", flat=True))).values():
    print(", ".join(synset.words), "<", *wordnet.parents([synset.id]))
"""


def test_either_word_first_gives_one_synset_and_neither_is_asked_about_twice(serving, sign_up):
    with serving("--no-workers") as server:
        server.run("shell", "--command", PROPOSE)
        page = sign_up(server)
        review(page, "queue=words")
        expect(page.locator(".card:visible")).to_contain_text("It is abbreviated OSK")
        decide(page, "a", "“OSK” came with it")
        decide(page, "a", "Accepted: borage")
        decide(page, "2a", "ESB means the same as")
        expect(heading(page)).to_have_text("extra sweet basil is a kind of herb")
        decide(page, "a", "Accepted: extra sweet basil")

        review(page, "queue=synonyms")
        expect(heading(page)).to_have_text("TVP means the same as textured vegetable protein")
        decide(page, "a", "Accepted: TVP")
        expect(heading(page)).to_have_text("textured vegetable protein is a kind of food")
        expect(page.locator(".card:visible")).to_contain_text("It is abbreviated TVP")
        decide(page, "a", "Accepted: textured")
        expect(page.locator("#finished")).to_be_visible()
        expect(page.locator("#alerts")).to_be_empty()
        assert len(history(page)) == 7
        assert sorted(server.run("shell", "--no-imports", "--verbosity=0", "--command", SYNSETS).splitlines()) == [
            "borage < kitchen-herb-n",
            "extra sweet basil, ESB < kitchen-herb-n",
            "oyster shucking knife, OSK < kitchen-knife-n",
            "textured vegetable protein, TVP < kitchen-food-n",
        ]
