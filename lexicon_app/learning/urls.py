from django.urls import path

from lexicon_app.learning import views

urlpatterns = [
    path("learning/", views.learning, name="learning"),
    path("look-up/", views.look_up, name="look_up"),
    path("look-up/<int:number>/", views.suggestions, name="suggestions"),
]
