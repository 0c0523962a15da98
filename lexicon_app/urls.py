from django.urls import include, path

IN_PROJECT = ["teams", "corpora", "runs", "review", "taxonomy", "dashboard", "learning", "exports"]

urlpatterns = [
    path("", include("lexicon_app.accounts.urls")),
    path("", include("lexicon_app.projects.urls")),
    *(path("projects/<slug:slug>/", include(f"lexicon_app.{package}.urls")) for package in IN_PROJECT),
]
