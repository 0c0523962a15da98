from django.contrib import messages
from django.core.paginator import Paginator
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from lexicon_app.exports import services
from lexicon_app.exports.formats import FORMATS
from lexicon_app.exports.importing import import_decisions
from lexicon_app.pages import on_disk, refusals_shown
from lexicon_app.projects.forms import LexiconForm
from lexicon_app.projects.models import Project
from lexicon_app.projects.services import set_lexicon
from lexicon_app.runs.models import Kind, Worker
from lexicon_app.runs.services import retrain_if_due
from lexicon_app.teams.access import project_for, user_of
from lexicon_app.teams.models import Role

NOTES_SHOWN = 10
EXPORTS_SHOWN = 10
LINES_SHOWN = 100
LISTS = {"warnings": "Warnings", "held_back": "Held back", "added": "Added", "removed": "Removed"}


def page(request: HttpRequest, slug: str) -> HttpResponse:
    """While an export is under way, the list of them asks for this again."""
    return _page(request, project_for(request, slug))


def _page(request: HttpRequest, project: Project, form: LexiconForm | None = None) -> HttpResponse:
    exports = Paginator(project.exports.select_related("run"), EXPORTS_SHOWN).get_page(request.GET.get("page"))
    busy = any(export.run and export.run.active for export in exports)
    context = {
        "project": project,
        "page": exports,
        "rows": [(export, FORMATS[export.format]) for export in exports],
        "busy": busy,
        "unattended": busy and not Worker.objects.alive().filter(queues__contains=Kind.EXPORT).exists(),
    }
    if request.headers.get("HX-Request"):
        return render(request, "exports/page.html#list", context)
    base = project.wordnets.first()
    return render(
        request,
        "exports/page.html",
        {
            **context,
            "base": base,
            # With no base there is nothing to extend or to change.
            "formats": [each for each in FORMATS.values() if base or each.name not in ("lmf-extension", "ewe")],
            "gaps": services.gaps_of(project),
            "form": form or LexiconForm(instance=project),
        },
    )


@require_POST
def start(request: HttpRequest, slug: str) -> HttpResponse:
    project = project_for(request, slug, Role.EDITOR)
    with refusals_shown(request):
        editor = user_of(request).get_username()
        services.start_export(project=project, format_name=request.POST.get("format", ""), editor=editor)
    return redirect("exports", slug)


@require_POST
def lexicon(request: HttpRequest, slug: str) -> HttpResponse:
    project = project_for(request, slug, Role.OWNER)
    form = LexiconForm(request.POST, instance=Project.objects.get(pk=project.pk))
    if not form.is_valid():
        return _page(request, project, form)
    set_lexicon(project=project, **form.cleaned_data)
    messages.info(request, "Saved. The next export will say so.")
    return redirect("exports", slug)


def detail(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    project = project_for(request, slug)
    export = get_object_or_404(project.exports.exclude(finished_at=None), pk=pk)
    lists = [(name, label, export.counts[name]) for name, label in LISTS.items() if export.counts[name]]
    shown = request.GET.get("list", "") if request.GET.get("list") in LISTS else lists[0][0] if lists else "added"
    lines = Paginator(export.details()[shown], LINES_SHOWN).get_page(request.GET.get("page"))  # type: ignore[literal-required]
    context = {"export": export, "format": FORMATS[export.format], "lists": lists, "shown": shown, "page": lines}
    return render(request, "exports/detail.html", {"project": project, **context})


def download(request: HttpRequest, slug: str, pk: int) -> FileResponse:
    export = get_object_or_404(project_for(request, slug).exports.exclude(finished_at=None), pk=pk)
    media_type = FORMATS[export.format].media_type
    return FileResponse(export.path.open("rb"), as_attachment=True, filename=export.file_name, content_type=media_type)


@require_POST
def delete(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    """Any editor may clear away one that failed or is under way. One that may have been published is an owner's."""
    export = get_object_or_404(project_for(request, slug, Role.EDITOR).exports, pk=pk)
    if export.finished_at:
        project_for(request, slug, Role.OWNER)
    services.delete_export(export=export)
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
            if unseen := report.notes[NOTES_SHOWN:]:
                messages.info(request, f"There are {len(unseen):,} more such notes.")
    retrain_if_due(project=project)
    return redirect("decisions", slug)
