from django.urls import path

from lexicon_app.review.views import candidates, changing, definitions, disputes, history, parents, screen

urlpatterns = [
    path("review/", screen.screen, name="review"),
    path("review/deal/", screen.deal, name="deal"),
    path("review/decide/", screen.decide, name="decide"),
    path("review/undo/", screen.undo_last, name="undo_last"),
    path("review/card/", changing.card, name="card"),
    path("review/search/", changing.search, name="search_wordnet"),
    path("concordance/", changing.uses, name="concordance"),
    path("paragraph/", changing.paragraph, name="paragraph"),
    path("parents/", parents.parents, name="parents"),
    path("parents/decide/", parents.decide_all, name="decide_all"),
    path("candidates/", candidates.candidates, name="candidates"),
    path("definitions/", definitions.definitions, name="definitions"),
    path("definitions/save/", definitions.describe, name="describe"),
    path("decisions/", history.decisions, name="decisions"),
    path("decisions/<int:number>/", history.decision, name="decision"),
    path("decisions/<int:number>/undo/", history.undo, name="undo"),
    path("flags/<int:number>/lower/", history.lower_flag, name="lower_flag"),
    path("disagreements/", disputes.disputes, name="disputes"),
    path("disagreements/<int:number>/", disputes.adjudicate, name="adjudicate"),
]
