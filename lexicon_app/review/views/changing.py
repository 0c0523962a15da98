"""Changing a card before it is decided, and looking further into the text. Nothing here stores anything."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from extraction.errors import InputError
from extraction.wordnet.index import word_key
from lexicon_app.corpora.models import Shard
from lexicon_app.review import concordance
from lexicon_app.review.faces import EXAMPLES_SHOWN, Choice
from lexicon_app.review.forms import ChangeForm, ClaimForm, PlaceForm, SearchForm
from lexicon_app.review.tickets import Ticket
from lexicon_app.review.views.screen import dealer_for, drawn, refusal
from lexicon_app.teams.access import project_for

SEARCH_RESULTS = 9
MOST_CHILDREN = 1000


def card(request: HttpRequest, slug: str) -> HttpResponse:
    """The card for a claim or, given a ticket, that card with some changes."""
    dealer = dealer_for(request, slug)
    try:
        if "ticket" in request.GET and (change := ChangeForm(request.GET)).is_valid():
            made = dealer.changed(Ticket.read(request.GET["ticket"], dealer.project), **change.changes())
        elif (claim := ClaimForm(request.GET)).is_valid():
            made = dealer.card_for(claim.claim())
        else:
            raise InputError("A card needs a word of up to 200 characters.")
    except InputError as error:
        return refusal(str(error), 400)
    return HttpResponse(drawn(dealer.project, [made]))


def search(request: HttpRequest, slug: str) -> HttpResponse:
    """Other targets for a card: a word's senses, each with its ancestors and children, or a synset's children."""
    wordnet, form = dealer_for(request, slug).wordnet, SearchForm(request.GET)
    asked = form.cleaned_data if form.is_valid() else {}
    text, new = asked.get("q", ""), ""
    if asked.get("under"):
        children = wordnet.first_children(asked["under"], MOST_CHILDREN)
        choices = [(Choice(synset), None, None) for synset in children if not synset.instance]
        return render(request, "review/choices.html", {"choices": choices, "children": True})
    senses = wordnet.senses(text) if text else []
    if asked.get("exact"):
        found = list(wordnet.synsets(senses).values())
    else:
        found, new = wordnet.search(text, SEARCH_RESULTS) if text else [], "" if senses else text
    described = []
    for synset in found:
        # The word that the editor typed names the synset on the card.
        words = sorted(synset.words, key=lambda word: not word_key(word).startswith(word_key(text)))
        children = wordnet.first_children(synset.id, EXAMPLES_SHOWN)
        described.append((Choice(synset._replace(words=tuple(words))), wordnet.path(synset, 3), children))
    return render(request, "review/choices.html", {"choices": described, "new": new})


def uses(request: HttpRequest, slug: str) -> HttpResponse:
    project, form, place = project_for(request, slug), SearchForm(request.GET), PlaceForm(request.GET)
    word = form.cleaned_data["q"] if form.is_valid() else ""
    start = (place.cleaned_data["shard"], place.cleaned_data["start"]) if place.is_valid() else (0, 0)
    context = {"project": project, "word": word, "page": concordance.uses_of(project, word, start=start)}
    return _piece_or_page(request, "review/uses.html", "Concordance", context)


def paragraph(request: HttpRequest, slug: str) -> HttpResponse:
    project, form = project_for(request, slug), PlaceForm(request.GET)
    if not form.is_valid():
        raise Http404
    place = form.cleaned_data
    shard = get_object_or_404(Shard, pk=place["shard"], corpus__project=project)
    if (use := concordance.paragraph_at(project, shard, place["start"], place["end"] or 0)) is None:
        raise Http404
    return _piece_or_page(request, "review/paragraph.html", "Paragraph", {"project": project, "use": use})


def _piece_or_page(request: HttpRequest, piece: str, title: str, context: dict[str, object]) -> HttpResponse:
    if "HX-Request" in request.headers:
        return render(request, piece, context)
    return render(request, "review/text.html", context | {"piece": piece, "title": title})
