from datetime import timedelta

import pytest
from django.core.management import CommandError
from django.db import OperationalError, connection
from django.utils import timezone

from extraction.analysis import sampling
from lexicon_app.corpora import analysing
from lexicon_app.corpora.services import add_corpora
from lexicon_app.review.models import Candidate, Ranking
from lexicon_app.runs import engine, heartbeat, services
from lexicon_app.runs.models import Run, Step, Worker
from lexicon_app.runs.status import status_of
from tests.installations import until
from tests.support import KITCHEN_TEXT, exported, genus, upload, written


@pytest.fixture
def waiting(bare):
    add_corpora(project=bare, files=[upload("kitchen.txt", KITCHEN_TEXT.read_bytes())])
    return services.start_extraction(project=bare, in_background=False)


def worked_on(run):
    with heartbeat.beating():
        engine.work_on(run.pk)
    return Run.objects.get(pk=run.pk)


def test_a_large_corpus_is_sampled_taught_and_sharded_and_later_text_alone_is_analysed(bare, tmp_path, monkeypatch):
    monkeypatch.setattr(sampling, "SAMPLE_WORDS", 2500)
    monkeypatch.setattr(sampling, "WHOLE", 1)
    monkeypatch.setattr("extraction.reading.shards.SHARD_CHARACTERS", 4000)
    genus("add_corpus", "kitchen", KITCHEN_TEXT)
    genus("extract", "kitchen")
    assert Step.objects.filter(stage="teach").count() == 1
    assert Step.objects.filter(stage="analyse").count() == bare.corpora.get().shards.count() > 2
    assert ("tarragon", "herb") in {(row["hyponym"], row["hypernym"]) for row in exported(bare, "candidates")}
    genus("add_corpus", "kitchen", written(tmp_path / "more.txt", "Herbs such as chervil are mild."))
    genus("extract", "kitchen")
    assert [step.stage for step in bare.runs.last().steps.all()] == ["analyse", "gather", "encode", "rank", "measure"]


def test_a_task_that_comes_twice_does_its_work_once(waiting):
    assert worked_on(waiting).state == worked_on(waiting).state == "done"
    assert Ranking.objects.count() == 1


def test_a_living_worker_keeps_its_step_and_a_dead_one_loses_it(waiting):
    engine._advance(waiting.pk, lambda run, helpers: None)
    waiting.steps.update(worker="other", attempts=1)
    Worker.objects.create(name="other", seen_at=timezone.now())
    assert worked_on(waiting).stage == "read"
    Worker.objects.update(seen_at=timezone.now() - timedelta(minutes=1))
    assert status_of(Run.objects.get()).unattended
    assert worked_on(waiting).state == "done"


def test_a_step_that_keeps_killing_its_worker_fails_the_run(waiting):
    engine._advance(waiting.pk, lambda run, helpers: None)
    waiting.steps.update(worker="dead", attempts=engine.MAX_ATTEMPTS)
    assert "died 3 times" in worked_on(waiting).error


def test_the_sweep_sends_a_run_whose_message_was_lost(waiting, monkeypatch):
    sent = []
    monkeypatch.setattr(heartbeat, "send", sent.append)
    heartbeat.sweep(["extract"])
    Run.objects.update(stirred_at=timezone.now() - timedelta(minutes=1))
    heartbeat.sweep(["retrain"])
    assert sent == []
    heartbeat.sweep(["extract"])
    assert sent == [waiting]


def test_an_idle_worker_joins_a_stage_that_has_steps_to_spare_unless_a_command_is_doing_it(waiting, monkeypatch):
    sent = []
    monkeypatch.setattr(heartbeat, "send", sent.append)
    engine._advance(waiting.pk, lambda run, helpers: None)
    waiting.steps.update(worker="other")
    Step.objects.create(run=waiting, stage="read", subject=0)
    Worker.objects.create(name="other", seen_at=timezone.now())
    heartbeat.sweep(["extract"])
    assert sent == []
    Worker.objects.update(queues="extract")
    heartbeat.sweep(["extract"])
    assert sent == [waiting]


def test_a_worker_that_was_taken_for_dead_can_not_fail_the_run(waiting, monkeypatch):
    def overtaken(run, subject, progress):
        Worker.objects.create(name="other", seen_at=timezone.now())
        run.steps.update(worker="other", attempts=2)
        raise FileNotFoundError

    monkeypatch.setattr(analysing, "read", overtaken)
    assert worked_on(waiting).state == "running"
    assert waiting.steps.get().worker == "other"


def test_a_step_that_the_database_failed_under_is_taken_up_again(waiting, monkeypatch):
    def refuse(*arguments):
        raise OperationalError("the server closed the connection")

    def cut_off(run, subject, progress):
        connection.execute_wrappers.append(refuse)
        progress(1)

    with heartbeat.beating():
        with monkeypatch.context() as patch, pytest.raises(OperationalError):
            patch.setattr(analysing, "read", cut_off)
            engine.work_on(waiting.pk)
        until(engine.free_steps().exists)
        engine.work_on(waiting.pk)
    assert Run.objects.get().state == "done"


def test_a_failure_gives_its_cause_and_a_retry_succeeds(waiting, monkeypatch, tmp_path):
    with monkeypatch.context() as patch:
        patch.setenv("GENUS_PIPELINE_EN", str(tmp_path))
        failed = worked_on(waiting)
    assert (failed.state, "can't be loaded" in failed.error) == ("failed", True)
    assert worked_on(services.retry_run(run=failed)).state == "done"


def test_cancelling_while_candidates_are_written_keeps_the_old_ranking(project, monkeypatch):
    from lexicon_app.review import publishing

    before, insert = Ranking.objects.current(project), publishing._insert

    def cancel_after(ranking, *arguments):
        insert(ranking, *arguments)
        services.cancel_run(run=ranking.run)

    monkeypatch.setattr(publishing, "_insert", cancel_after)
    with pytest.raises(CommandError, match="stopped"):
        genus("extract", "kitchen")
    assert list(Ranking.objects.all()) == [before]
    assert set(Candidate.objects.values_list("ranking", flat=True)) == {before.pk}


def test_an_extraction_leaves_the_evidence_that_a_retraining_is_reading(project):
    older, retraining = project.runs.get(), project.runs.create(kind="retrain", state="running")
    genus("extract", "kitchen")
    assert older.evidence_folder.exists()
    services.cancel_run(run=retraining)
    genus("retrain", "kitchen")
    assert not older.folder.exists()


def test_retraining_starts_by_itself_after_a_batch_of_decisions(project, decide):
    for number in range(services.DECISIONS_PER_RETRAINING):
        assert project.runs.count() == 1
        decide("reject", f"word{number}", "herb")
        services.retrain_if_due(project=project)
    assert (project.runs.last().kind, project.runs.last().state) == ("retrain", "waiting")


@pytest.mark.parametrize(("foresight", "standing"), [(False, "current"), (True, "held back")])
def test_a_ranking_that_does_worse_on_held_out_decisions_does_not_replace_the_current_one(
    project, decide, foresight, standing
):
    old = Ranking.objects.current(project)
    first = old.candidates.filter(queue="words", relation="hypernym")[:60]
    for number, candidate in enumerate({each.key: each for each in reversed(first)}.values()):
        decide("accept" if number % 2 else "reject", candidate.word, candidate.target)
    if foresight:
        old.candidates.filter(shelf="accepted").update(probability=0.99)
        old.candidates.filter(shelf="rejected").update(probability=0.01)
    assert ("did worse" in genus("retrain", "kitchen")) == foresight
    new = project.rankings.latest("id")
    assert (new.standing, bool(new.curve)) == (standing, True)
    assert (Ranking.objects.current(project) == old) == foresight
