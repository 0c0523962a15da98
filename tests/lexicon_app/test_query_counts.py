from django.db import connection
from django.test.utils import CaptureQueriesContext

from lexicon_app.corpora.services import add_corpora
from lexicon_app.exports.services import start_export
from lexicon_app.projects.services import create_project
from lexicon_app.teams import services as teams
from lexicon_app.teams.models import Role
from tests.addresses import addresses
from tests.lexicon_app.screens import KITCHEN, Screen
from tests.support import upload

VARIANTS = ["parents/?synset=kitchen-herb-n", "taxonomy/?synset=kitchen-herb-n", "decisions/?word=herb"]


def test_no_page_makes_more_queries_as_its_data_grows(project, member, decide, admin_user):
    admin = Screen(admin_user)
    teams.set_overlap(project=project, percent=100)
    # The review screen's cost depends on the cards that it is dealt, so it is dealt the same one each time.
    paths = [
        f"{path}?q=tarragon" if name in ("review", "deal") else path for name, path in addresses("kitchen").items()
    ]
    paths += [KITCHEN + each for each in VARIANTS]

    def grow(number, word):
        colleague = member(f"editor {number}")
        for each in range(10):
            decide("accept", f"herb {number}.{each}", "herb", user=colleague.user, editor=colleague.user.username)
        colleague.decide(word, "accept", comment="A comment.", flag_for=admin_user.pk)
        admin.decide(word, "reject")
        teams.invite(project=project, role=Role.VIEWER, by=admin_user)
        add_corpora(project=project, files=[upload(f"{number}.txt", f"There are {number} herbs in the garden.")])
        start_export(project=project, format_name="decisions", editor="admin")
        project.runs.filter(kind="export").update(state="failed")
        create_project(slug=f"other-{number}", language="en")

    def queries():
        counts = {}
        for path in paths:
            with CaptureQueriesContext(connection) as captured:
                status = admin.get(path).status_code
            if status == 200:
                counts[path] = len(captured)
        return counts

    grow(0, "saffron")
    before = queries()
    for number, word in enumerate(["pomelo", "kumquat", "parsnip", "turmeric"], 1):
        grow(number, word)
    assert project.looks.filter(state="disputed").count() == 5
    assert len(before) > 25
    assert queries() == before
