from django.urls import path

from lexicon_app.teams import views

urlpatterns = [
    path("team/", views.team, name="team"),
    path("team/invite/", views.invite, name="invite"),
    path("team/invitations/<int:number>/withdraw/", views.withdraw_invitation, name="withdraw_invitation"),
    path("team/members/<int:number>/", views.set_role, name="set_role"),
    path("team/overlap/", views.set_overlap, name="set_overlap"),
]
