"""The lines of the Learning page's two plots."""

from collections.abc import Sequence

from lexicon_app.projects.models import Project
from lexicon_app.review.models import Decision, Verdict

# The plotting area of templates/learning/plot.html
WIDTH, HEIGHT = 400, 240
MOST_BATCHES = 25
LEAST_BATCH = 10
LATEST_DECISIONS = 5000


def polyline(points: Sequence[Sequence[float]]) -> str:
    """Points between 0 and 1 as the `points` of an SVG line."""
    return " ".join(f"{x * WIDTH:.1f},{(1 - y) * HEIGHT:.1f}" for x, y in points)


def acceptance(project: Project) -> tuple[list[tuple[float, float]], int, int]:
    """The share accepted in each batch of the latest decisions as points, a batch's size, and their number."""
    verdicts = list(
        Decision.objects.filter(project=project)
        .standing()
        .exclude(verdict=Verdict.SKIP)
        .order_by("-id")
        .values_list("verdict", flat=True)[:LATEST_DECISIONS]
    )[::-1]
    size = max(LEAST_BATCH, len(verdicts) // MOST_BATCHES)
    ends = range(size, len(verdicts) + 1, size)
    return (
        [(end / len(verdicts), verdicts[end - size : end].count(Verdict.ACCEPT) / size) for end in ends],
        size,
        len(verdicts),
    )
