from django.urls import path

from lexicon_app.api import pages

urlpatterns = [
    path("tokens/", pages.tokens, name="tokens"),
    path("tokens/<int:number>/revoke/", pages.revoke, name="revoke_token"),
]
