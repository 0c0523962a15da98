"""The one way to get a project for a user."""

from typing import cast

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from lexicon_app.projects.models import Project
from lexicon_app.teams.models import Role


def user_of(request: HttpRequest) -> User:
    """The middleware has turned anonymous visitors away."""
    return cast(User, request.user)


def visible_projects(user: User) -> QuerySet[Project]:
    """An administrator sees every project, including those made on the command line."""
    return Project.objects.all() if user.is_superuser else Project.objects.filter(memberships__user=user)


def project_for(request: HttpRequest, slug: str, role: Role = Role.VIEWER) -> Project:
    """An outsider gets 404, so that a project's name doesn't leak. A member below `role` gets 403."""
    user = user_of(request)
    project = get_object_or_404(visible_projects(user), slug=slug)
    if not user.is_superuser and not project.memberships.filter(user=user, role__gte=role).exists():
        raise PermissionDenied
    return project
