from django.urls import path

from lexicon_app.dashboard import views

urlpatterns = [path("dashboard/", views.dashboard, name="dashboard")]
