from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.generic import RedirectView

from lexicon_app.api import pages
from lexicon_app.api.views import candidates, corpora, decisions, exports, patterns, projects, runs, synsets, wordnets

IN_PROJECT = [
    path("", projects.OneProject.as_view(), name="project"),
    path("queues/", projects.Queues.as_view(), name="queues"),
    path("wordnets/", wordnets.Wordnets.as_view(), name="wordnets"),
    path("wordnets/flaws/", wordnets.Flaws.as_view(), name="flaws"),
    path("moves/", wordnets.Moves.as_view(), name="moves"),
    path("moves/<int:id>/decisions/", wordnets.MovedDecisions.as_view(), name="moved_decisions"),
    path("corpora/", corpora.Corpora.as_view(), name="corpora"),
    path("corpora/preview/", corpora.Previews.as_view(), name="preview"),
    path("corpora/<int:id>/", corpora.OneCorpus.as_view(), name="corpus"),
    path("methods/", runs.Methods.as_view(), name="methods"),
    path("runs/", runs.Runs.as_view(), name="runs"),
    path("runs/extract/", runs.Extract.as_view(), name="extract"),
    path("runs/retrain/", runs.Retrain.as_view(), name="retrain"),
    path("runs/evaluate/", runs.Evaluate.as_view(), name="evaluate"),
    path("runs/<int:id>/", runs.OneRun.as_view(), name="run"),
    path("runs/<int:id>/cancel/", runs.Cancel.as_view(), name="cancel"),
    path("runs/<int:id>/retry/", runs.Retry.as_view(), name="retry"),
    path("runs/<int:id>/report/", runs.Report.as_view(), name="report"),
    path("candidates/", candidates.Candidates.as_view(), name="candidates"),
    path("second-opinions/", candidates.SecondOpinions.as_view(), name="second_opinions"),
    path("suggestions/", candidates.Suggest.as_view(), name="suggest"),
    path("suggestions/<int:id>/", candidates.Suggestions.as_view(), name="suggestions"),
    path("decisions/", decisions.Decisions.as_view(), name="decisions"),
    path("decisions/bulk/", decisions.Bulk.as_view(), name="bulk"),
    path("decisions/import/", decisions.Import.as_view(), name="import"),
    path("decisions/<int:id>/", decisions.OneDecision.as_view(), name="decision"),
    path("decisions/<int:id>/undo/", decisions.Undo.as_view(), name="undo"),
    path("synsets/", synsets.Senses.as_view(), name="synsets"),
    path("new-synsets/", synsets.AddedSynsets.as_view(), name="new_synsets"),
    path("new-synsets/<str:synset>/", synsets.AddedSynset.as_view(), name="new_synset"),
    path("patterns/", patterns.Patterns.as_view(), name="patterns"),
    path("patterns/trial/", patterns.Trial.as_view(), name="trial"),
    path("patterns/choices/", patterns.Choices.as_view(), name="choices"),
    path("exports/", exports.Exports.as_view(), name="exports"),
    path("exports/gaps/", exports.Gaps.as_view(), name="gaps"),
    path("exports/<int:id>/", exports.OneExport.as_view(), name="export"),
    path("exports/<int:id>/details/", exports.ExportDetails.as_view(), name="export_details"),
    path("exports/<int:id>/file/", exports.ExportFile.as_view(), name="export_file"),
]

app_name = "api"
urlpatterns = [
    path("", login_not_required(RedirectView.as_view(pattern_name="api:docs"))),
    path("docs/", pages.docs, name="docs"),
    path("schema/", pages.schema, name="schema"),
    path("projects/", projects.Projects.as_view(), name="projects"),
    path("projects/<slug:slug>/", include(IN_PROJECT)),
]
