"""One real server with its workers on each stack, and twenty editors. The tests of a stack share it."""

from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import httpx
import psutil
import pytest

from tests.installations import Installation, interrupt, until
from tests.operations.editors import deciding, nonsense, saved_by, stored_in, team_of
from tests.support import KITCHEN_WORDNET, written

STACKS = ["embedded", "postgresql and redis"]
CANDIDATES = """
SELECT word, relation, target, target_synset, score, shelf FROM review_candidate c
JOIN review_ranking r ON r.id = c.ranking_id WHERE standing = 'current' ORDER BY c.id
"""
TAKEN = "SELECT worker FROM runs_step WHERE run_id = (SELECT max(id) FROM runs_run) AND worker != ''"
on_redis = pytest.mark.parametrize("genus", STACKS[1:], indirect=True)


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    """Each stack's server, started when a test first asks for it."""
    started = {}

    def server(stack):
        if stack not in started:
            genus = stack_of_all.enter_context(Installation(tmp_path_factory.mktemp("live") / "home"))
            if stack != "embedded":
                genus.use_postgresql()
                genus.use_redis()
                genus.run("migrate")
            genus.run("create_project", "kitchen", "--language=en", "--wordnet", KITCHEN_WORDNET)
            genus.run("add_corpus", "kitchen", written(genus.home.with_suffix(".txt"), nonsense(0, 1200)))
            genus.python("User.objects.create(username='owner')")
            genus.serve()
            genus.editors = team_of(genus)
            extract(genus)
            started[stack] = genus
        return started[stack]

    with ExitStack() as stack_of_all:
        yield server


@pytest.fixture(params=STACKS)
def genus(servers, request):
    genus = servers(request.param)
    genus.finish_runs()
    yield genus
    print(genus.log.read_text())


def extract(genus):
    methods = ["hearst", "definitions", "conjunctions", "suffix"]
    assert genus.editors[0].post("runs/extract/", data={"method": methods}).status_code == 302


def health(genus):
    return httpx.get(f"{genus.url}/health/", timeout=60).json()["status"]


def done(genus, kind):
    return len(genus.sql(f"SELECT id FROM runs_run WHERE kind = '{kind}' AND state = 'done'"))


def assert_nothing_lost(genus):
    genus.finish_runs()
    assert stored_in(genus) == saved_by(genus.editors)
    undecided = {row["hyponym"] for row in genus.exported("kitchen", "candidates")}
    assert not undecided & {word for _, word, verdict in stored_in(genus) if verdict == "accept"}


def test_a_killed_worker_is_replaced_and_its_run_gives_the_same_candidates(genus):
    extract(genus)
    genus.finish_runs()
    before = genus.sql(CANDIDATES)
    workers = {worker.pid: worker for worker in genus.server.children()}
    while not genus.sql("SELECT 1 FROM runs_step WHERE attempts > 1"):
        extract(genus)
        held = until(lambda: genus.sql(TAKEN))
        workers[int(held[0][0].rpartition(":")[2])].kill()
        genus.finish_runs()
        workers = {worker.pid: worker for worker in genus.server.children()}
    assert genus.sql(CANDIDATES) == before
    assert "ended with status -9" in genus.log.read_text()


def test_a_task_that_is_delivered_many_times_to_two_workers_ranks_once(genus):
    second, rankings = genus.start("worker", "--queue=extract"), len(genus.sql("SELECT id FROM review_ranking"))
    until(lambda: len(genus.sql("SELECT 1 FROM runs_worker WHERE queues LIKE '%extract%'")) == 2)
    genus.python(
        "from lexicon_app.runs import services, tasks\n"
        "tasks.send(services.start_extraction(project=Project.objects.get()), workers=5)"
    )
    genus.finish_runs()
    interrupt(second)
    assert len(genus.sql("SELECT id FROM review_ranking")) == rankings + 1
    steps = genus.sql("SELECT stage, attempts FROM runs_step WHERE run_id = (SELECT max(id) FROM runs_run) ORDER BY id")
    assert steps == [("gather", 1), ("rank", 1), ("measure", 1)]


@on_redis
def test_a_run_that_is_asked_for_while_the_broker_is_down_says_so_and_starts_when_it_is_back(genus):
    before = done(genus, "extract")
    genus.broker.kill()
    try:
        extract(genus)
        until(lambda: health(genus) == "degraded")
        until(lambda: "No worker is running" in genus.editors[0].get("runs/status/").text)
    finally:
        genus.broker.start()
    genus.finish_runs()
    assert done(genus, "extract") == before + 1
    until(lambda: health(genus) == "ok")


@on_redis
def test_workers_carry_on_after_the_database_has_dropped_every_connection(genus):
    extract(genus)
    until(lambda: genus.sql(TAKEN))
    genus.sql(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
        "WHERE datname = current_database() AND pid != pg_backend_pid()"
    )
    genus.finish_runs()
    assert genus.editors[0].get("").status_code == 200


def test_twenty_editors_lose_nothing_to_an_extraction_retrainings_and_a_backup(genus, tmp_path):
    backup, runs = tmp_path / "backup.zip", {kind: done(genus, kind) for kind in ("extract", "retrain")}
    with deciding(genus.editors):
        until(lambda: len(saved_by(genus.editors)) > 20)
        upload = {"files": ("more.txt", nonsense(1, 300))}
        assert genus.editors[0].post("corpora/", files=upload).status_code == 302
        before_backup = saved_by(genus.editors)
        genus.run("backup", backup)
        until(lambda: all(done(genus, kind) > count for kind, count in runs.items()))
    assert_nothing_lost(genus)
    assert "Traceback" not in genus.log.read_text().rpartition("(extract, kitchen): read")[2]

    with Installation(tmp_path / "restored") as restored:
        restored.run("restore", backup)
        assert set(before_backup) <= set(stored_in(restored)) <= set(stored_in(genus))
        # Any run that the backup caught under way is finished here.
        restored.start("worker")
        restored.finish_runs()
        restored.run("retrain", "kitchen")


def test_a_server_killed_in_mid_decision_stores_each_answer_once_and_takes_its_workers_with_it(genus):
    def more_are_saved():
        count = len(saved_by(genus.editors))
        until(lambda: len(saved_by(genus.editors)) > count + 10)

    with deciding(genus.editors):
        while not any(editor.cut_off for editor in genus.editors):
            more_are_saved()
            workers = genus.server.children()
            genus.server.kill()
            genus.server.wait()
            until(lambda workers=workers: not any(map(is_alive, workers)))
            genus.serve(port=urlsplit(genus.url).port)
        more_are_saved()
    assert_nothing_lost(genus)


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False
