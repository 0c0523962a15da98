from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from lexicon_app.pages import refusals_shown
from lexicon_app.projects.models import Project
from lexicon_app.teams import services
from lexicon_app.teams.access import project_for, user_of, visible_projects
from lexicon_app.teams.forms import InvitationForm, OverlapForm, RoleForm
from lexicon_app.teams.models import Role


def team(request: HttpRequest, slug: str) -> HttpResponse:
    return _page(request, project_for(request, slug))


@require_POST
def invite(request: HttpRequest, slug: str) -> HttpResponse:
    project, form = project_for(request, slug, Role.OWNER), InvitationForm(request.POST)
    if not form.is_valid():
        return _page(request, project, invitation_form=form)
    secret = services.invite(project=project, by=user_of(request), **form.cleaned_data)
    return _page(request, project, link=request.build_absolute_uri(reverse("join", args=[secret])))


@require_POST
def withdraw_invitation(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    project_for(request, slug, Role.OWNER).invitations.filter(pk=number).delete()
    messages.info(request, "That link no longer works.")
    return redirect("team", slug)


@require_POST
def set_role(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    project, form = project_for(request, slug, Role.OWNER), RoleForm(request.POST)
    member = get_object_or_404(project.memberships, pk=number).user
    if form.is_valid():
        with refusals_shown(request):
            role = form.cleaned_data["role"]
            services.set_role(project=project, user=member, role=role)
            messages.info(request, f"{member} is now {role.label.lower()}." if role else f"{member} was removed.")
    return redirect("team", slug) if visible_projects(user_of(request)).contains(project) else redirect("projects")


@require_POST
def set_overlap(request: HttpRequest, slug: str) -> HttpResponse:
    project, form = project_for(request, slug, Role.OWNER), OverlapForm(request.POST)
    if not form.is_valid():
        return _page(request, project, overlap_form=form)
    services.set_overlap(project=project, percent=form.cleaned_data["overlap"])
    messages.info(request, "The overlap was saved.")
    return redirect("team", slug)


def _page(request: HttpRequest, project: Project, **more: Any) -> HttpResponse:
    overlap = services.overlap_of(project)
    context = {
        "project": project,
        "members": project.memberships.select_related("user").order_by("-role", "user__username"),
        "roles": Role.choices,
        "invitations": services.open_invitations().filter(project=project),
        "overlap": overlap,
        "invitation_form": InvitationForm(),
        "overlap_form": OverlapForm(initial={"overlap": overlap}),
    }
    return render(request, "teams/team.html", context | more)
