import pytest

from extraction.wordnet.index import word_key
from lexicon_app.projects.models import Project
from lexicon_app.review import services
from lexicon_app.review.models import PENDING, Decision, Ranking
from lexicon_app.review.wordnet import LivingWordnet
from lexicon_app.teams.models import Role
from tests.lexicon_app.screens import Screen
from tests.support import KITCHEN_TEXT, KITCHEN_WORDNET, genus


@pytest.fixture
def bare(transactional_db):
    """The kitchen wordnet, with no corpus."""
    genus("create_project", "kitchen", "--language", "en", "--wordnet", KITCHEN_WORDNET)
    return Project.objects.get(slug="kitchen")


@pytest.fixture
def project(bare):
    genus("add_corpus", "kitchen", KITCHEN_TEXT)
    genus("extract", "kitchen")
    return bare


@pytest.fixture
def decide(bare):
    def decide(verdict, word, target, *, relation="hypernym", **fields):
        wordnet = LivingWordnet(bare)
        fields.setdefault("target_synset", next(iter(wordnet.senses(target)), ""))
        return services.decide(
            Decision(project=bare, verdict=verdict, word=word, target=target, relation=relation, **fields), wordnet
        )

    return decide


@pytest.fixture
def member(bare, django_user_model):
    """Make a member of the kitchen, and return their review screen."""

    def member(name, role=Role.EDITOR):
        user = django_user_model.objects.create(username=name)
        bare.memberships.create(user=user, role=role)
        return Screen(user)

    return member


@pytest.fixture
def shelves(bare):
    """A word's proposed hypernyms as {target: shelf}, with "pending" for whichever queue the word waits in."""

    def shelves(word):
        proposed = Ranking.objects.current(bare).candidates.filter(key=word_key(word), relation="hypernym")
        return {each.target: "pending" if each.shelf in PENDING else each.shelf for each in proposed}

    return shelves
