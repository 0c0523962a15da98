import logging
import socket
import subprocess
import sys

import httpx
import pytest
from django.core.management import get_commands
from django.db import OperationalError, connection
from django.utils import timezone

from lexicon_app.runs.models import Worker
from tests.installations import Installation
from tests.search_servers import free_port

HOST = "genus.example.org"


def test_health_needs_no_login_and_tells_which_part_is_missing(db, client):
    def refuse(*arguments):
        raise OperationalError

    def health():
        response = client.get("/health/")
        return response.status_code, response.json()["status"]

    Worker.objects.create(name="long", queues="extract evaluate", seen_at=timezone.now())
    assert health() == (200, "degraded")
    Worker.objects.create(name="short", queues="retrain suggest export", seen_at=timezone.now())
    assert health() == (200, "ok")
    with connection.execute_wrapper(refuse):
        assert health() == (503, "failing")
        assert (client.get("/login/").status_code, client.get("/login/").text[:12]) == (503, "The database")


def test_every_kind_of_response_has_a_policy_that_allows_only_the_site_s_own_files(db, client):
    for path in ("/login/", "/", "/nowhere/", "/static/icon.svg"):
        policy = dict(rule.split(" ", 1) for rule in client.get(path)["Content-Security-Policy"].split("; "))
        assert (policy["default-src"], set(policy.values())) == ("'none'", {"'none'", "'self'"})


def test_the_request_log_leaves_out_the_secret_in_a_link(db, client, caplog):
    with caplog.at_level(logging.DEBUG, "lexicon_app"):
        client.get("/join/open-sesame/")
    assert "GET /join/<str:token>/ answered 404" in caplog.text
    assert "sesame" not in caplog.text


def test_behind_a_proxy_the_checks_are_clean_cookies_are_secure_and_visitors_keep_their_addresses(tmp_path):
    port = free_port()
    with Installation(tmp_path / "home", GENUS_URL=f"https://{HOST}") as genus:
        assert "no issues (0 silenced)" in genus.run("check", "--deploy", "--fail-level=WARNING")
        genus.run("migrate")
        genus.python("User.objects.create(username='owner')")
        genus.serve("--no-workers", port=port)
        assert genus.link == f"https://{HOST}/"
        forwarded = {"Host": HOST, "X-Forwarded-Proto": "https", "X-Forwarded-For": "198.51.100.9, 203.0.113.7"}
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", headers=forwarded, timeout=120) as proxy:
            page = proxy.get("/login/")
            assert "Secure" in page.headers["Set-Cookie"]
            assert "max-age" in page.headers["Strict-Transport-Security"]
            plain = proxy.get("/login/", headers={"X-Forwarded-Proto": "http"})
            assert plain.headers["Location"] == f"https://{HOST}/login/"
            assert proxy.get("/login/", headers={"Host": "other.example.org"}).status_code == 400
            token = page.cookies["genus_csrf"]
            headers = {"Cookie": f"genus_csrf={token}", "X-CSRFToken": token, "Origin": f"https://{HOST}"}
            assert proxy.post("/login/", data={"username": "owner", "password": "no"}, headers=headers).is_success
        assert genus.sql("SELECT address FROM accounts_loginattempt") == [("203.0.113.7",)]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("GENUS_URL", HOST),
        ("GENUS_LOG_LEVEL", "loud"),
        ("DATABASE_URL", "mysql://genus@127.0.0.1/genus"),
        ("DATABASE_URL", "postgres://genus@127.0.0.1:{closed}/genus"),
        ("GENUS_HOME", __file__),
    ],
    ids=["url", "log level", "other database", "database down", "home"],
)
def test_a_bad_setting_gets_one_line_that_names_it(tmp_path, name, value):
    # The port is this test's own, and nothing listens on it.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        genus = Installation(tmp_path / "home", **{name: value.format(closed=closed.getsockname()[1])})
        done = genus.attempt("clean")
    assert (done.returncode, done.stderr.count("\n"), name in done.stderr) == (1, 1, True), done.stderr


def test_the_help_lists_genus_s_commands_and_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "lexicon_app", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    listed = [line.split()[0] for line in done.stdout.splitlines() if line.startswith("  ")]
    assert listed[0] == "serve"
    assert sorted(listed) == sorted(name for name, app in get_commands().items() if app == "lexicon_app")
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "django" in imported
    assert not imported & {"spacy", "sklearn", "scipy", "polars", "onnxruntime"}
