from django.db import transaction
from django.test import Client

from lexicon_app.teams.models import Role
from tests.addresses import addresses

PUBLIC = {"login", "first_account", "join", "reset_password"}
ADMINISTRATORS_ONLY = {"people", "reset_link", "sources"}
OWNERS_ONLY = {"invite", "withdraw_invitation", "set_role", "set_overlap", "set_lexicon", "move_wordnet"}
#: What a viewer may ask for by POST. It changes nothing that editors decided.
OPEN_TO_VIEWERS = set()


def test_every_address_as_a_visitor_an_outsider_and_each_role(project, member, decide, django_user_model):
    decide("accept", "farro", "wheat")
    visitor, outsider = Client(), Client()
    outsider.force_login(django_user_model.objects.create(username="outsider"))
    viewer, editor, owner = (member(role.label, role) for role in Role)

    def statuses(client, path):
        """Of a GET and a POST. A rollback brings back no file, so the POST names no real row."""
        with transaction.atomic():
            found = client.get(path).status_code, client.post(path.replace("/1/", "/999999/")).status_code
            transaction.set_rollback(True)
        return found

    paths = addresses("kitchen")
    assert {*PUBLIC, *OWNERS_ONLY, "decide", "taxonomy", "dashboard", "exports"} <= paths.keys()
    for name, path in paths.items():
        if name in PUBLIC or name == "logout":
            assert max(statuses(visitor, path)) < 500, name
            continue
        assert visitor.get(path).url.startswith("/login/"), name
        assert visitor.post(path).url.startswith("/login/"), name
        assert visitor.post(path, headers={"HX-Request": "true"}).status_code == 401, name
        if not path.startswith("/projects/kitchen/"):
            for client in (outsider, viewer, editor, owner):
                got, posted = statuses(client, path)
                assert max(got, posted) < 500, name
                assert name not in ADMINISTRATORS_ONLY or (posted == 403 and got in (403, 405)), name
            continue
        assert set(statuses(outsider, path)) in ({404}, {404, 405}), name
        as_viewer, as_editor, as_owner = (statuses(client, path) for client in (viewer, editor, owner))
        assert max(*as_viewer, *as_editor, *as_owner) < 500, name
        assert 403 not in as_owner, name
        if as_owner[0] == 405 and name not in OPEN_TO_VIEWERS:
            assert as_viewer[1] == 403, name
        if name in OWNERS_ONLY:
            assert as_editor[1] == 403, name
        if name in ("decide", "decide_all", "undo_last", "describe", "adjudicate"):
            assert as_editor[1] != 403, name
        if name in ("review", "taxonomy", "decisions", "dashboard", "team"):
            assert as_viewer[0] == as_editor[0] == as_owner[0] == 200, name
