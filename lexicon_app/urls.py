from django.urls import include, path

from lexicon_app.operations.health import health

IN_PROJECT = [
    "teams",
    "corpora",
    "runs",
    "review",
    "taxonomy",
    "dashboard",
    "learning",
    "patterns",
    "evaluation",
    "exports",
]

urlpatterns = [
    path("health/", health),
    path("", include("lexicon_app.accounts.urls")),
    path("", include("lexicon_app.projects.urls")),
    path("", include("lexicon_app.sources.urls")),
    path("", include("lexicon_app.api.token_urls")),
    path("api/", include("lexicon_app.api.urls")),
    *(path("projects/<slug:slug>/", include(f"lexicon_app.{package}.urls")) for package in IN_PROJECT),
]
