import subprocess
import sys

from lexicon_app.runs.stages import STAGES
from tests.installations import Installation

PROJECTS = """
from extraction.evidence.methods import METHODS
from lexicon_app.corpora.services import add_corpora
from lexicon_app.projects.services import create_project
from lexicon_app.projects.uploads import opened
from lexicon_app.runs.services import start_extraction
from tests.support import KITCHEN_TEXT, KITCHEN_WORDNET

for slug in ("calm", "disturbed"):
    with opened([KITCHEN_WORDNET, KITCHEN_TEXT]) as (wordnet, text):
        project = create_project(slug=slug, language="en", files=[wordnet])
        add_corpora(project=project, files=[text])
    methods = [name for name, method in METHODS.items() if method.default] + ["dependency", "web"]
    start_extraction(project=project, methods=methods, options={"words": ["tarragon"]}, in_background=False)
"""
SHORT_JOBS = """
from lexicon_app.exports.services import start_export
from lexicon_app.review import services
from lexicon_app.review.wordnet import LivingWordnet
from lexicon_app.runs.services import start_evaluation, start_retraining, start_suggesting

for project in Project.objects.all():
    for verdict, word, target in (("accept", "tarragon", "herb"), ("reject", "farro", "herb")):
        decision = Decision(project=project, verdict=verdict, word=word, relation="hypernym", target=target)
        services.decide(decision, LivingWordnet(project))
    start_retraining(project=project, in_background=False)
    start_suggesting(project=project, words=["oyster knife"], in_background=False)
    start_evaluation(project=project, methods=["hearst"], in_background=False)
    start_export(project=project, format_name="candidates")
"""


def test_runs_whose_worker_is_killed_at_every_stage_and_write_give_what_undisturbed_ones_do(tmp_path):
    with Installation(tmp_path / "home") as genus:
        genus.run("migrate")
        for script in (PROJECTS, SHORT_JOBS):
            genus.python(script)
            subprocess.run([sys.executable, "-m", "tests.operations.doomed"], env=genus.environment, check=True)
            genus.finish_runs()
            calm = genus.exported("calm", "candidates")
            assert len(calm) > 100
            assert genus.exported("disturbed", "candidates") == calm
        for pattern in ("exports/*/file", "runs/*/suggestions.json", "runs/*/report.json"):
            calm, disturbed = (
                sorted(path.read_text() for path in folder.glob(pattern)) for folder in genus.home.glob("projects/*")
            )
            assert calm == disturbed != []
        # Nothing is left of the rankings that were cut off.
        assert len(genus.sql("SELECT DISTINCT ranking_id FROM review_candidate")) == 2
        assert genus.sql("SELECT id FROM review_ranking WHERE standing = 'unfinished'") == []

    deaths = (genus.home / "deaths.txt").read_text().splitlines()
    stages = {f"{kind} {stage.name} end" for kind in STAGES for stage in STAGES[kind]}
    # Evaluations share these two with extractions.
    stages -= {"evaluate parse end", "evaluate collect end"}
    assert {*stages, "extract rank INSERT review_candidate", "extract read INSERT corpora_shard"} <= set(deaths)
