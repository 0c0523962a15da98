import tempfile
from pathlib import Path

from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from lexicon_app.exports.formats import FORMATS
from lexicon_app.exports.importing import import_decisions
from lexicon_app.pages import on_disk, refusals_shown
from lexicon_app.review.models import Decision
from lexicon_app.runs.services import retrain_if_due
from lexicon_app.teams.access import project_for, user_of
from lexicon_app.teams.models import Role

NOTES_SHOWN = 10


def page(request: HttpRequest, slug: str) -> HttpResponse:
    project = project_for(request, slug)
    accepted = Decision.objects.filter(project=project).accepted().count()
    return render(
        request, "exports/page.html", {"project": project, "accepted": accepted, "base": project.wordnets.first()}
    )


def download(request: HttpRequest, slug: str, format_name: str) -> HttpResponseBase:
    project = project_for(request, slug)
    if (chosen := FORMATS.get(format_name)) is None:
        raise Http404
    with refusals_shown(request), tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder) / f"{slug}-{format_name}.{chosen.suffix}"
        chosen.write(project, path)
        return FileResponse(path.open("rb"), as_attachment=True, content_type=chosen.media_type)
    return redirect("exports", slug)


@require_POST
def import_file(request: HttpRequest, slug: str) -> HttpResponse:
    project = project_for(request, slug, Role.EDITOR)
    for upload in request.FILES.getlist("file"):
        with refusals_shown(request), on_disk(upload) as path:
            report = import_decisions(
                project=project, path=path, name=str(upload.name), editor=user_of(request).get_username()
            )
            for line in [str(report), *report.notes[:NOTES_SHOWN]]:
                messages.info(request, line)
    retrain_if_due(project=project)
    return redirect("decisions", slug)
