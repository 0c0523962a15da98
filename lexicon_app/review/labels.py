"""A project's standing decisions, in the form that ranking and export take."""

from extraction.wordnet.additions import Addition, Description, Rejection
from lexicon_app.projects.models import Project
from lexicon_app.review.models import Decision, Verdict


def additions_of(project: Project) -> list[Addition]:
    fields = ["word", "word_synset", "relation", "target", "target_synset", "probability", "editor"]
    rows = project.decisions.counted().accepted().values_list("decided_at", "source", *fields)
    return [Addition(*claim, moment.date().isoformat(), source) for moment, source, *claim in rows]  # type: ignore[call-arg]


def rejections_of(project: Project) -> list[Rejection]:
    rejected = Decision.objects.filter(project=project, verdict=Verdict.REJECT).counted()
    return [Rejection(*row) for row in rejected.values_list("word", "relation", "target", "target_synset", "reason")]


def descriptions_of(project: Project) -> dict[str, Description]:
    """The confirmed text of each new synset that has any. A draft is never stored, so none is here."""
    standing = project.decisions.counted().accepted()
    synsets = {synset for pair in standing.values_list("word_synset", "target_synset") for synset in pair}
    rows = project.wordings.values_list("synset", "definition", "example")
    return {synset: Description(*text) for synset, *text in rows if synset in synsets and any(text)}
