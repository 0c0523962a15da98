from django.urls import path

from lexicon_app.exports import views

urlpatterns = [
    path("decisions/import/", views.import_file, name="import_decisions"),
    path("export/", views.page, name="exports"),
    path("export/<slug:format_name>/", views.download, name="download"),
]
