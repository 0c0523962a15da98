from django.urls import path

from lexicon_app.projects import views, wordnet_views

urlpatterns = [
    path("", views.index, name="projects"),
    path("new/", views.create, name="create_project"),
    path("projects/<slug:slug>/", views.overview, name="project"),
    path("projects/<slug:slug>/wordnet/", wordnet_views.page, name="wordnet"),
    path("projects/<slug:slug>/wordnet/move/", wordnet_views.move, name="move_wordnet"),
    path("projects/<slug:slug>/wordnet/moves/<int:pk>/", wordnet_views.moved, name="moved"),
]
