"""The dashboard's figures. Rates come from the latest decisions only, so the page stays quick."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from django.utils import timezone

from lexicon_app.projects.models import Project
from lexicon_app.review.models import Verdict
from lexicon_app.review.reasons import method_of

LATEST = 3000
#: A longer pause between two decisions is a break, and is not counted as work.
LONGEST_PAUSE = timedelta(minutes=5)
#: A rate from less work than this says little.
LEAST_WORK = timedelta(seconds=30)
DAYS_SHOWN = 14
BANDS = 5


class Row(NamedTuple):
    editor: str
    decided_at: datetime
    verdict: str
    probability: float | None
    votes: list[str]


class Share(NamedTuple):
    label: str
    part: int
    whole: int

    @property
    def percent(self) -> float:
        return 100 * self.part / self.whole if self.whole else 0


class Pace(NamedTuple):
    editor: str
    decisions: int
    accepted: int
    work: timedelta

    @property
    def minutes(self) -> int:
        return round(self.work / timedelta(minutes=1))

    @property
    def per_hour(self) -> tuple[int, int] | None:
        """Decisions, and accepted relations."""
        hours = self.work / timedelta(hours=1)
        return (round(self.decisions / hours), round(self.accepted / hours)) if self.work >= LEAST_WORK else None


def latest_decisions(project: Project) -> list[Row]:
    """Oldest first, without those that were undone."""
    rows = project.decisions.filter(undo=None).order_by("-id").values_list(*Row._fields)[:LATEST]
    return [Row(*row) for row in rows][::-1]


def paces(rows: Sequence[Row]) -> list[Pace]:
    """Each editor's, the busiest first, after the whole team's."""
    by_editor = defaultdict(list)
    for row in rows:
        by_editor[row.editor].append(row)
    found = []
    for editor, own in by_editor.items():
        pauses = (later - earlier for earlier, later in pairwise(sorted(row.decided_at for row in own)))
        verdicts = Counter(row.verdict for row in own)
        work = sum((pause for pause in pauses if pause <= LONGEST_PAUSE), timedelta())
        found.append(Pace(editor, len(own) - verdicts[Verdict.SKIP], verdicts[Verdict.ACCEPT], work))
    # An import takes no time, and would make the team look faster than it is.
    timed = [pace for pace in found if pace.per_hour and pace.editor]
    team = Pace(
        "", sum(p.decisions for p in timed), sum(p.accepted for p in timed), sum((p.work for p in timed), timedelta())
    )
    return [team, *sorted(found, key=lambda pace: -pace.decisions)]


def by_day(rows: Sequence[Row]) -> list[tuple[date, int]]:
    counts = Counter(row.decided_at.date() for row in rows if row.verdict != Verdict.SKIP)
    days = [timezone.now().date() - timedelta(days=back) for back in reversed(range(DAYS_SHOWN))]
    # The first day of a full sample is only partly in it.
    return [(day, counts[day]) for day in days if len(rows) < LATEST or day > rows[0].decided_at.date()]


def by_score(rows: Sequence[Row]) -> list[Share]:
    def band(probability: float) -> str:
        low = min(BANDS - 1, int(probability * BANDS)) * 100 // BANDS
        return f"{low}–{low + 100 // BANDS}%"

    shares = _shares((band(row.probability), row) for row in rows if row.probability is not None)
    return sorted(shares, reverse=True)


def by_method(rows: Sequence[Row]) -> list[Share]:
    """A proposal counts for each method that voted for it."""
    labelled = ((label, row) for row in rows for label in set(map(method_of, row.votes)))
    return sorted(_shares(labelled), key=lambda share: (-share.percent, share.label))


def _shares(labelled: Iterable[tuple[str, Row]]) -> list[Share]:
    """The accepted among the decided, for each label."""
    verdicts: dict[str, Counter[str]] = defaultdict(Counter)
    for label, row in labelled:
        if row.verdict != Verdict.SKIP:
            verdicts[label][row.verdict] += 1
    return [Share(label, own[Verdict.ACCEPT], own.total()) for label, own in verdicts.items()]
