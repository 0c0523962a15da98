from django.urls import path

from lexicon_app.exports import views

urlpatterns = [
    path("decisions/import/", views.import_file, name="import_decisions"),
    path("export/", views.page, name="exports"),
    path("export/start/", views.start, name="start_export"),
    path("export/lexicon/", views.lexicon, name="set_lexicon"),
    path("export/<int:pk>/", views.detail, name="export"),
    path("export/<int:pk>/file/", views.download, name="download"),
    path("export/<int:pk>/delete/", views.delete, name="delete_export"),
]
