import pytest
from django.core.cache import cache
from django.test import Client

from lexicon_app.api.tokens import create_token
from lexicon_app.runs.engine import work_on
from lexicon_app.teams.models import Role


class Script:
    """Someone's script. A path with no leading slash is within the kitchen."""

    def __init__(self, user):
        self.user, self.secret = user, create_token(user=user, name="tests")
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.secret}"})

    def send(self, method, path, data=None, *, form=False):
        path = path if path.startswith("/") else f"/api/projects/kitchen/{path}"
        options = {} if form or method == "get" else {"content_type": "application/json"}
        return getattr(self.client, method)(path, data, **options)

    def get(self, path, **query):
        response = self.send("get", path, query)
        assert response.status_code == 200, response.json()
        return response.json()

    def post(self, path, status, /, *, form=False, **data):
        response = self.send("post", path, data, form=form)
        assert response.status_code == status, response.json()
        return response.json()

    def rows(self, path, **query):
        page = self.get(path, **query)
        rows = page["results"]
        while page["next"]:
            page = self.get(page["next"])
            rows += page["results"]
        return rows

    def decide(self, verdict, word, target, status=201, **fields):
        return self.post("decisions/", status, verdict=verdict, word=word, target=target, **fields)

    def finish(self, run):
        """Do a worker's part."""
        work_on(run)
        assert self.get(f"runs/{run}/")["state"] == "done"


@pytest.fixture
def script(bare, django_user_model):
    cache.clear()

    def script(name, role=Role.EDITOR):
        user = django_user_model.objects.create(username=name)
        if role:
            bare.memberships.create(user=user, role=role)
        return Script(user)

    return script


@pytest.fixture
def editor(script):
    return script("editor")
