from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from lexicon_app.sources.models import SearchSource
from lexicon_app.sources.services import SourceForm
from lexicon_app.teams.access import user_of


def sources(request: HttpRequest) -> HttpResponse:
    if not user_of(request).is_superuser:
        raise PermissionDenied
    if name := request.POST.get("remove"):
        SearchSource.objects.filter(name=name).delete()
        return redirect("sources")
    form = SourceForm(request.POST or None)
    if form.is_valid():
        form.save()
        return redirect("sources")
    return render(request, "sources/page.html", {"form": form, "sources": SearchSource.objects.all()})
