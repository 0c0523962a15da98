from django.urls import path

from lexicon_app.projects import views

urlpatterns = [
    path("", views.index, name="projects"),
    path("new/", views.create, name="create_project"),
    path("projects/<slug:slug>/", views.overview, name="project"),
]
