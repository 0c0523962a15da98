"""Run as a program: makes the stored project that every later version must open, from the model-written demo.

    python -m tests.operations.stored

The stored one is in the first format. Never make it again with a later version: migrations must carry it forward.
"""

import os
import tempfile
from pathlib import Path

import django

STORED = Path(__file__).parents[1] / "data" / "stored-project.zip"
ANSWERS = [("tarragon", "accept"), ("farro", "reject"), ("spelt", "accept")]
DEFINITION = "a herb with narrow leaves that taste of aniseed"


def main():
    from django.contrib.auth.models import User
    from django.core.management import call_command

    from extraction.wordnet.additions import Description
    from lexicon_app.projects.models import Project
    from lexicon_app.review.describing import describe
    from lexicon_app.teams.models import Role
    from tests.lexicon_app.screens import Screen
    from tests.support import KITCHEN_TEXT, KITCHEN_WORDNET, exported, genus

    call_command("migrate", verbosity=0)
    genus("create_project", "kitchen", "--language", "en", "--wordnet", KITCHEN_WORDNET)
    genus("add_corpus", "kitchen", KITCHEN_TEXT)
    genus("extract", "kitchen")
    project, user = Project.objects.get(), User.objects.create_user("editor")
    project.memberships.create(user=user, role=Role.OWNER)
    screen = Screen(user)
    screen.defaults["HTTP_HOST"] = "localhost"
    for word, verdict in ANSWERS:
        assert "last" in screen.decide(word, verdict, comment="Model-labelled.")
    screen.send("review/undo/")
    synset = project.decisions.get(key="tarragon").word_synset
    describe(project=project, synset=synset, description=Description(DEFINITION), editor="editor")
    genus("retrain", "kitchen")
    genus("suggest", "kitchen", "bread basket")
    exported(project, "lmf-extension").unlink()
    print(genus("backup", STORED))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(GENUS_HOME=home, DJANGO_SETTINGS_MODULE="lexicon_app.settings")
        django.setup()
        main()
