from django.urls import path

from lexicon_app.review import table_views, views

urlpatterns = [
    path("review/", views.screen, name="review"),
    path("review/card/", views.card, name="card"),
    path("review/search/", views.search, name="search_wordnet"),
    path("review/decide/", views.decide, name="decide"),
    path("review/undo/", views.undo_last, name="undo_last"),
    path("candidates/", table_views.candidates, name="candidates"),
    path("decisions/", table_views.decisions, name="decisions"),
    path("decisions/<int:number>/undo/", table_views.undo, name="undo"),
]
