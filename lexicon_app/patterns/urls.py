from django.urls import path

from lexicon_app.patterns import views

urlpatterns = [
    path("patterns/", views.page, name="patterns"),
    path("patterns/try/", views.trial, name="try_pattern"),
    path("patterns/switch/", views.switch, name="switch_pattern"),
]
