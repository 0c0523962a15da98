from django.contrib.auth import views as auth
from django.urls import include, path

from lexicon_app.accounts import views as accounts
from lexicon_app.corpora import views as corpora
from lexicon_app.exports import views as exports
from lexicon_app.learning import views as learning
from lexicon_app.projects import views as projects
from lexicon_app.review import table_views as tables
from lexicon_app.review import views as review
from lexicon_app.runs import views as runs

in_project = [
    path("", projects.overview, name="project"),
    path("corpora/", corpora.upload, name="upload"),
    path("corpora/<int:number>/remove/", corpora.remove, name="remove_corpus"),
    path("runs/status/", runs.status, name="run_status"),
    path("runs/extract/", runs.extract, name="extract"),
    path("runs/retrain/", runs.retrain, name="retrain"),
    path("runs/<int:number>/cancel/", runs.cancel, name="cancel_run"),
    path("runs/<int:number>/retry/", runs.retry, name="retry_run"),
    path("review/", review.screen, name="review"),
    path("review/card/", review.card, name="card"),
    path("review/search/", review.search, name="search_wordnet"),
    path("review/decide/", review.decide, name="decide"),
    path("review/undo/", review.undo_last, name="undo_last"),
    path("candidates/", tables.candidates, name="candidates"),
    path("decisions/", tables.decisions, name="decisions"),
    path("decisions/<int:number>/undo/", tables.undo, name="undo"),
    path("decisions/import/", exports.import_file, name="import_decisions"),
    path("learning/", learning.learning, name="learning"),
    path("look-up/", learning.look_up, name="look_up"),
    path("look-up/<int:number>/", learning.suggestions, name="suggestions"),
    path("export/", exports.page, name="exports"),
    path("export/<slug:format_name>/", exports.download, name="download"),
]

urlpatterns = [
    path("", projects.index, name="projects"),
    path("new/", projects.create, name="create_project"),
    path("welcome/<str:token>/", accounts.first_account, name="first_account"),
    path("login/", accounts.Login.as_view(), name="login"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    path("projects/<slug:slug>/", include(in_project)),
]
