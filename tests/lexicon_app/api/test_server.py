"""The API of a real `genus serve`, with its workers."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.installations import Installation
from tests.support import KITCHEN_TEXT, KITCHEN_WORDNET, load_export

ROOT = Path(__file__).parents[3]
CHECKS = "not_a_server_error,content_type_conformance,response_schema_conformance"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("api") / "home", GENUS_API_REQUESTS_PER_MINUTE="1000000") as server:
        server.serve()
        server.run("createsuperuser", "--no-input", "--username=script", "--email=")
        server.token = server.run("create_token", "script").strip()
        yield server


def test_the_example_does_the_whole_job(server, tmp_path):
    arguments = [server.url, "herbs", KITCHEN_WORDNET, KITCHEN_TEXT, "--least=0.3", "-o", tmp_path / "extension.xml"]
    done = subprocess.run(
        [sys.executable, ROOT / "examples" / "whole_job.py", *arguments],
        env={**os.environ, "GENUS_TOKEN": server.token},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    accepted = [line.split("\t") for line in done.stdout.splitlines()]
    assert len(accepted) > 5
    wordnet = load_export(tmp_path, tmp_path / "extension.xml", KITCHEN_WORDNET)
    for word, _, target in accepted:
        assert any(target in parent.lemmas() for synset in wordnet.synsets(word) for parent in synset.hypernyms()), word


def test_schemathesis_finds_no_server_error(server, tmp_path):
    """GENUS_TEST_SCHEMATHESIS takes other options, for a longer run."""
    options = os.environ.get("GENUS_TEST_SCHEMATHESIS", "--phases=fuzzing --max-examples=8 --seed=1").split()
    run = ["run", f"{server.url}/api/schema/", f"--header=Authorization: Bearer {server.token}", f"--checks={CHECKS}"]
    done = subprocess.run(
        [
            sys.executable,
            "-m",
            "schemathesis.cli",
            *run,
            "--suppress-health-check=all",
            "--request-timeout=120",
            *options,
        ],
        env={**os.environ, "SCHEMATHESIS_HOOKS": str(Path(__file__).with_name("fuzzing.py"))},
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    print(done.stdout)
    assert done.returncode == 0, done.stderr
    # The requests got past the token, and into the demo.
    assert server.sql("SELECT 1 FROM runs_run WHERE kind = 'retrain' AND project_id = 1")
    assert "Traceback" not in server.log.read_text()
