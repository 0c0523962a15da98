from django.urls import path

from lexicon_app.runs import views

urlpatterns = [
    path("runs/status/", views.status, name="run_status"),
    path("runs/extract/", views.extract, name="extract"),
    path("runs/retrain/", views.retrain, name="retrain"),
    path("runs/<int:number>/cancel/", views.cancel, name="cancel_run"),
    path("runs/<int:number>/retry/", views.retry, name="retry_run"),
]
