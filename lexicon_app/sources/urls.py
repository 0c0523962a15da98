from django.urls import path

from lexicon_app.sources import views

urlpatterns = [path("sources/", views.sources, name="sources")]
