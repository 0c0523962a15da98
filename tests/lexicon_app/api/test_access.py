import re

import pytest
from django.core.management import CommandError
from django.test import Client
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.validation import validate_schema

from lexicon_app.api.models import Token
from lexicon_app.api.schema import document
from lexicon_app.teams.models import Role
from tests.support import genus

OWNERS_ONLY = {"set_lexicon", "move_project", "remove_corpus"}


def status_with(secret):
    return Client().get("/api/projects/", headers={"Authorization": f"Bearer {secret}"}).status_code


def test_every_operation_as_a_visitor_an_outsider_and_each_role(script):
    outsider, (viewer, editor, owner) = script("outsider", None), (script(role.label, role) for role in Role)
    signed_in = Client()
    signed_in.force_login(owner.user)
    operations = [(path, *each) for path, methods in document()["paths"].items() for each in methods.items()]
    assert {operation["operationId"] for *_, operation in operations} > OWNERS_ONLY
    for template, method, operation in operations:
        path, name = template.format(slug="kitchen", id=999999, synset="new:0"), operation["operationId"]
        assert getattr(signed_in, method)(path).json()["code"] == "not_authenticated", name
        if "{slug}" in template:
            assert outsider.send(method, path).json() == outsider.send(method, path.replace("kitchen", "no")).json()
            statuses = [each.send(method, path).status_code for each in (outsider, viewer, editor, owner)]
            assert statuses[0] == 404 and max(statuses) < 500, name
            assert [status == 403 for status in statuses[1:]] == [method != "get", name in OWNERS_ONLY, False], name
    assert outsider.rows("/api/projects/") == []
    assert [(each["slug"], each["role"]) for each in viewer.rows("/api/projects/")] == [("kitchen", "viewer")]


def test_a_token_is_shown_once_stored_hashed_and_revoked_only_by_its_user(script):
    one, other = Client(), Client()
    one.force_login(script("one").user)
    other.force_login(script("other").user)
    made = one.post("/tokens/", {"name": "<b>nightly</b>"})
    secret = re.search(r"genus_\w{48}", made.text)[0]
    assert "no-store" in made["Cache-Control"] and "&lt;b&gt;nightly" in made.text
    assert secret not in one.get("/tokens/").text + str(list(Token.objects.values()))
    assert "nightly" not in other.get("/tokens/").text
    assert "Give the token a name" in one.post("/tokens/", {"name": " "}).text
    revoke = f"/tokens/{Token.objects.first().pk}/revoke/"
    assert other.post(revoke).status_code == 404
    assert status_with(secret) == 200 and "last used" in one.get("/tokens/").text
    one.post(revoke)
    assert status_with(secret) == 401


def test_a_token_from_the_command_ends_with_its_account(editor):
    secret = genus("create_token", "editor").strip()
    assert status_with(secret) == 200
    editor.user.is_active = False
    editor.user.save()
    assert status_with(secret) == 401
    with pytest.raises(CommandError, match="no user 'editor'"):
        genus("create_token", "editor")


def test_one_users_flood_is_refused_and_stops_no_one_else(script, settings):
    settings.API_REQUESTS_PER_MINUTE = 3
    busy, calm = script("busy"), script("calm")
    *allowed, refused = (busy.send("get", "") for _ in range(4))
    assert [response.status_code for response in allowed] == [200] * 3
    assert refused.json()["code"] == "too_many_requests" and 0 < int(refused["Retry-After"]) <= 60
    assert calm.get("")["slug"] == "kitchen"


def test_every_refusal_has_one_shape(editor, monkeypatch):
    def post(body, kind="application/json"):
        return editor.client.post("/api/projects/kitchen/decisions/", body, content_type=kind)

    monkeypatch.setattr("lexicon_app.exports.services.gaps_of", lambda project: 1 / 0)
    editor.client.raise_request_exception = False
    bad_row = editor.send("post", "decisions/bulk/", {"decisions": [{"word": "a", "target": "b", "verdict": "\ud800"}]})
    misspelt = editor.send("get", "decisions/", {"verdit": "accept"})
    for response, status, code in [
        (bad_row, 400, "invalid"),
        (misspelt, 400, "invalid"),
        (post("{"), 400, "invalid"),
        (post("[]"), 400, "invalid"),
        (post("[" * 100_000), 400, "invalid"),
        (editor.send("get", "runs/", {"cursor": "x"}), 400, "invalid"),
        (editor.send("get", "/api/nothing"), 404, "not_found"),
        (editor.send("put", "runs/"), 405, "method_not_allowed"),
        (post(f'"{"x" * 3_000_000}"'), 413, "too_large"),
        (post("x", "text/plain"), 415, "unsupported_media_type"),
        (editor.send("post", "runs/retrain/"), 422, "refused"),
        (editor.send("get", "exports/gaps/"), 500, "server_error"),
    ]:
        error = response.json()
        assert (response.status_code, error["code"], set(error)) == (status, code, {"code", "message", "details"})
        assert error["message"]
    assert list(bad_row.json()["details"]) == ["decisions.0.verdict"]
    assert "verdict" in misspelt.json()["details"]["verdit"]


def test_the_schema_is_valid_and_the_reference_shows_all_of_it(client):
    schema, page = client.get("/api/schema/").json(), client.get("/api/", follow=True).text
    validate_schema(schema)
    assert not GENERATOR_STATS
    ids = set(re.findall(r' id="([^"]+)"', page))
    assert ids >= {operation["operationId"] for path in schema["paths"].values() for operation in path.values()}
    assert ids >= set(re.findall(r'href="#([^"]+)"', page)) > {"Candidate"}
    assert not re.search(r'(src|href)="(https?:)?//| style=|<style|<script>', page)
