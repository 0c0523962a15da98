from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.vary import vary_on_headers

from extraction.wordnet.index import Synset
from lexicon_app.taxonomy.graph import BOX, neighbourhood
from lexicon_app.taxonomy.tree import Tree
from lexicon_app.teams.access import project_for, user_of

SEARCH_RESULTS = 20


class Query(forms.Form):
    synset = forms.CharField(required=False)
    #: A child that is on show already.
    beside = forms.CharField(required=False)
    q = forms.CharField(required=False, max_length=200)
    start = forms.IntegerField(required=False, min_value=0, max_value=10**6)


@vary_on_headers("HX-Request")
def browse(request: HttpRequest, slug: str) -> HttpResponse:
    """The whole page or, for a click in the tree, only the synset's entry."""
    tree, asked = _open(request, slug)
    context: dict[str, Any] = {"project": tree.project, "q": asked["q"]}
    synset = tree.wordnet.synset(asked["synset"])
    if asked["synset"] and not synset:
        raise Http404
    if synset:
        context |= _entry(tree, synset)
        if "HX-Request" in request.headers:
            return render(request, "taxonomy/entry.html", context)
    context |= _found(tree, asked["q"]) | {"level": tree.opened_to(synset) if synset else tree.level("")}
    return render(request, "taxonomy/browser.html", context)


def level(request: HttpRequest, slug: str) -> HttpResponse:
    tree, asked = _open(request, slug)
    context = {
        "project": tree.project,
        "level": tree.level(asked["synset"], asked["start"] or 0, without=asked["beside"]),
    }
    return render(request, "taxonomy/level.html", context)


def search(request: HttpRequest, slug: str) -> HttpResponse:
    tree, asked = _open(request, slug)
    return render(
        request, "taxonomy/browser.html#found", {"project": tree.project, "q": asked["q"], **_found(tree, asked["q"])}
    )


def _open(request: HttpRequest, slug: str) -> tuple[Tree, dict[str, Any]]:
    tree, query = Tree(project_for(request, slug), user_of(request).pk), Query(request.GET)
    if not query.is_valid():
        raise Http404
    return tree, query.cleaned_data


def _found(tree: Tree, text: str) -> dict[str, Any]:
    return {"found": tree.nodes(tree.wordnet.search(text, SEARCH_RESULTS)) if text else []}


def _entry(tree: Tree, synset: Synset) -> dict[str, Any]:
    branch = tree.ranking.branches.filter(synset=synset.id).first() if tree.ranking else None
    return {
        "chosen": tree.nodes([synset])[0],
        "own_pending": branch.pending if branch else 0,
        "wording": tree.project.wordings.filter(synset=synset.id).first(),
        "graph": neighbourhood(synset, tree.wordnet),
        "box_width": BOX,
    }
