"""A project's standing decisions, in the form that ranking and export take."""

from extraction.wordnet.additions import Addition, Description, Rejection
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
        for d in Decision.objects.filter(project=project).counted().accepted().defer("evidence")
    ]


def rejections_of(project: Project) -> list[Rejection]:
    rejected = Decision.objects.filter(project=project, verdict=Verdict.REJECT).counted()
    return [Rejection(*row) for row in rejected.values_list("word", "relation", "target", "target_synset", "reason")]


def descriptions_of(project: Project) -> dict[str, Description]:
    """The confirmed text of each new synset that has any. A draft is never stored, so none is here."""
    standing = project.decisions.counted().accepted()
    synsets = {synset for pair in standing.values_list("word_synset", "target_synset") for synset in pair}
    rows = project.wordings.values_list("synset", "definition", "example")
    return {synset: Description(*text) for synset, *text in rows if synset in synsets and any(text)}
