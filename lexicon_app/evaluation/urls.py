from django.urls import path

from lexicon_app.evaluation import views

urlpatterns = [path("evaluation/", views.page, name="evaluation")]
