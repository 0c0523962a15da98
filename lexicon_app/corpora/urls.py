from django.urls import path

from lexicon_app.corpora import views

urlpatterns = [
    path("corpora/", views.upload, name="upload"),
    path("corpora/preview/", views.preview, name="preview_corpora"),
    path("corpora/preview/add/", views.add, name="add_drafts"),
    path("corpora/preview/<int:number>/column/", views.column, name="choose_column"),
    path("corpora/preview/<int:number>/discard/", views.discard, name="discard_draft"),
    path("corpora/<int:number>/remove/", views.remove, name="remove_corpus"),
]
