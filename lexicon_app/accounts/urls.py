from django.contrib.auth.views import LogoutView
from django.urls import path

from lexicon_app.accounts import views

urlpatterns = [
    path("welcome/<str:token>/", views.first_account, name="first_account"),
    path("login/", views.Login.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
]
