from django.urls import path

from lexicon_app.taxonomy import views

urlpatterns = [
    path("taxonomy/", views.browse, name="taxonomy"),
    path("taxonomy/level/", views.level, name="taxonomy_level"),
    path("taxonomy/search/", views.search, name="taxonomy_search"),
]
