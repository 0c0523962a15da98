from django.urls import path

from lexicon_app.corpora import views

urlpatterns = [
    path("corpora/", views.upload, name="upload"),
    path("corpora/<int:number>/remove/", views.remove, name="remove_corpus"),
]
