"""Run as a program: does runs in processes that SIGKILL themselves, each at the first moment that none has died at.

The moments are a stage's end, and the first of each kind of write that it makes to a file or a table.
Forking from a process that has the libraries loaded makes each death cheap.
"""

import os
import re
import signal
import sys
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "lexicon_app.settings"
django.setup()

from django.conf import settings  # noqa: E402
from django.db import connection  # noqa: E402

from extraction.analysis import sampling  # noqa: E402
from extraction.analysis.pipelines import load_pipeline, locate_pipeline  # noqa: E402
from extraction.reading import shards  # noqa: E402
from lexicon_app.runs import engine, heartbeat, ranking  # noqa: E402, F401
from lexicon_app.runs.models import Run, Step  # noqa: E402
from lexicon_app.runs.stages import Stage  # noqa: E402

DEATHS = settings.GENUS_HOME / "deaths.txt"
WRITE = re.compile(r'\s*(INSERT|UPDATE|DELETE)(?: OR IGNORE)?(?: INTO| FROM)? "?(?!runs_step)(\w+)')


def doom():
    perform, passed, under_way = Stage.perform, DEATHS.read_text().splitlines(), []

    def reach(moment):
        if under_way and (line := f"{under_way[0]} {moment}") not in passed:
            with DEATHS.open("a") as file:
                print(line, file=file)
            os.kill(os.getpid(), signal.SIGKILL)

    def at_query(execute, sql, *more):
        if write := WRITE.match(sql):
            reach(" ".join(write.groups()))
        return execute(sql, *more)

    def perform_and_die(stage, run, subject, progress):
        under_way.append(f"{run.kind} {stage.name}")
        with connection.execute_wrapper(at_query):
            perform(stage, run, subject, progress)
        reach("end")
        under_way.pop()

    Stage.perform = perform_and_die
    sys.addaudithook(lambda event, paths: event == "os.rename" and reach(f"rename {Path(paths[1]).suffix}"))


def work(run, *, dying):
    while Run.objects.get(pk=run.pk).active:
        connection.close()
        if (worker := os.fork()) == 0:
            if dying:
                doom()
            with heartbeat.beating():
                engine.work_on(run.pk)
            os._exit(0)
        assert os.waitstatus_to_exitcode(os.waitpid(worker, 0)[1]) in (0, -signal.SIGKILL)
        engine.release(worker, died=True)
        Step.objects.update(attempts=0)


if __name__ == "__main__":
    # A small corpus then passes through the stages of a large one.
    sampling.SAMPLE_WORDS, sampling.WHOLE, shards.SHARD_CHARACTERS = 2500, 1, 4000
    DEATHS.touch()
    for waiting in Run.objects.filter(state="waiting").select_related("project"):
        for extras in ((), ("parser",)):
            load_pipeline(locate_pipeline(waiting.project.language), *extras)
        work(waiting, dying=waiting.project.slug == "disturbed")
