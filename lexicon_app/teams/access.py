"""The one way to get a project for a user."""

from typing import cast

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest

from lexicon_app.projects.models import Project
from lexicon_app.teams.models import Membership, Role

WITH_ROLE = """
SELECT p.*, m.role FROM projects_project p
LEFT JOIN teams_membership m ON m.project_id = p.id AND m.user_id = %s WHERE p.slug = %s
"""


def user_of(request: HttpRequest) -> User:
    """The middleware has turned anonymous visitors away."""
    return cast(User, request.user)


def visible_projects(user: User) -> QuerySet[Project]:
    """An administrator sees every project, including those made on the command line."""
    return Project.objects.all() if user.is_superuser else Project.objects.filter(memberships__user=user)


def role_of(user: User, project: Project) -> Role:
    """The role of someone who may see the project. An administrator is an owner of every one."""
    return Role.OWNER if user.is_superuser else Role(project.memberships.get(user=user).role)


def editors_of(project: Project) -> QuerySet[User]:
    members = Membership.objects.filter(project=project, role__gte=Role.EDITOR).values("user")
    return User.objects.filter(Q(pk__in=members) | Q(is_superuser=True), is_active=True).order_by("username")


def project_for(request: HttpRequest, slug: str, role: Role = Role.VIEWER) -> Project:
    """An outsider gets 404, so that a project's name doesn't leak. A member below `role` gets 403.

    It sets `request.can_edit` and `request.can_manage`, with which templates leave out what a role may not use.
    """
    user = user_of(request)
    project = next(iter(Project.objects.raw(WITH_ROLE, [user.pk, slug])), None)
    own = project and (Role.OWNER if user.is_superuser else vars(project).pop("role"))
    if not project or not own:
        raise Http404
    vars(request).update(can_edit=own >= Role.EDITOR, can_manage=own >= Role.OWNER)
    if own < role:
        raise PermissionDenied
    return project


def can_edit(request: HttpRequest) -> bool:
    """In the project that `project_for` has just returned."""
    return bool(vars(request)["can_edit"])
