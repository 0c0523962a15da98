"""Inviting people, and changing what they may do."""

import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from extraction.errors import InputError
from lexicon_app.accounts.services import digest_of
from lexicon_app.projects.models import Project
from lexicon_app.review.models import LookState
from lexicon_app.teams.models import Invitation, Policy, Role

INVITATION_LIFE = timedelta(days=7)


def invite(*, project: Project, role: Role, by: User, label: str = "") -> str:
    """The secret for a link that works once."""
    secret = secrets.token_urlsafe(24)
    project.invitations.create(
        digest=digest_of(secret), role=role, label=label, invited_by=by, expires_at=timezone.now() + INVITATION_LIFE
    )
    return secret


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now()).order_by("id")


def invitation_for(secret: str) -> Invitation | None:
    return open_invitations().filter(digest=digest_of(secret)).select_related("project").first()


@transaction.atomic
def join(*, invitation: Invitation, user: User) -> None:
    """Use an invitation up. It never lowers a member's role."""
    if not open_invitations().filter(pk=invitation.pk).delete()[0]:
        raise InputError("This invitation has just been used.")
    memberships = invitation.project.memberships
    memberships.get_or_create(user=user, defaults={"role": invitation.role})
    memberships.filter(user=user, role__lt=invitation.role).update(role=invitation.role)


@transaction.atomic
def set_role(*, project: Project, user: User, role: Role | None) -> None:
    """None removes the member. Their decisions stay, under their name."""
    project.lock()
    membership = project.memberships.filter(user=user)
    if role != Role.OWNER:
        if list(project.memberships.filter(role=Role.OWNER).values_list("user", flat=True)) == [user.pk]:
            raise InputError("A project needs an owner. Make someone else one first.")
        # Or they could come back through a link of their own.
        project.invitations.filter(invited_by=user).delete()
    if role is None or role < Role.EDITOR:
        project.holds.filter(user=user).delete()
    if role is None:
        membership.delete()
    else:
        membership.update(role=role)


def overlap_of(project: Project) -> int:
    return Policy.objects.filter(project=project).values_list("overlap", flat=True).first() or 0


@transaction.atomic
def set_overlap(*, project: Project, percent: int) -> None:
    """With none, decisions stop waiting for a second opinion. Disagreements must still be settled."""
    project.lock()
    Policy.objects.update_or_create(project=project, defaults={"overlap": percent})
    if not percent:
        project.looks.filter(state=LookState.WAITING).delete()
