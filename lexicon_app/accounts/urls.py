from django.contrib.auth.views import LogoutView
from django.urls import path

from lexicon_app.accounts import views

urlpatterns = [
    path("welcome/<str:token>/", views.first_account, name="first_account"),
    path("login/", views.Login.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("join/<str:token>/", views.join, name="join"),
    path("password/", views.ChangePassword.as_view(), name="change_password"),
    path("password/<str:uidb64>/<str:token>/", views.ResetPassword.as_view(), name="reset_password"),
    path("people/", views.people, name="people"),
    path("people/<int:number>/reset/", views.reset_link, name="reset_link"),
]
