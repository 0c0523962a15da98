"""The demo project: a small model-written wordnet and corpus about cooking."""

from pathlib import Path

from lexicon_app.corpora.services import add_corpora
from lexicon_app.projects.models import Project
from lexicon_app.projects.services import create_project
from lexicon_app.projects.uploads import opened

DEMO_SLUG = "demo"
FOLDER = Path(__file__).parents[1] / "demo"


def create_demo() -> Project:
    with opened([FOLDER / "kitchen-wordnet.xml", FOLDER / "kitchen.txt"]) as (wordnet, corpus):
        project = create_project(slug=DEMO_SLUG, name="Kitchen demo (model-written)", language="en", files=[wordnet])
        add_corpora(project=project, files=[corpus])
    return project
