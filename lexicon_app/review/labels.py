"""A project's standing decisions, in the form that ranking and export take."""

from extraction.wordnet.additions import Addition, Rejection
from lexicon_app.projects.models import Project
from lexicon_app.review.models import Decision, Verdict


def additions_of(project: Project) -> list[Addition]:
    return [
        Addition(
            d.word,
            d.word_synset,
            d.relation,
            d.target,
            d.target_synset,
            d.probability,
            d.editor,
            f"{d.decided_at:%Y-%m-%d}",
            d.source,
        )
        for d in Decision.objects.filter(project=project).accepted().defer("evidence")
    ]


def rejections_of(project: Project) -> list[Rejection]:
    rejected = Decision.objects.filter(project=project, verdict=Verdict.REJECT).standing()
    return [Rejection(*row) for row in rejected.values_list("word", "relation", "target", "target_synset", "reason")]
