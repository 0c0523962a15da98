from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView, PasswordChangeView, PasswordResetConfirmView
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from extraction.errors import InputError
from lexicon_app.accounts import throttling
from lexicon_app.accounts.forms import LoginForm
from lexicon_app.accounts.services import opens_first_account, reset_path
from lexicon_app.projects.demo import DEMO_SLUG
from lexicon_app.projects.models import Project
from lexicon_app.teams import services as teams
from lexicon_app.teams.access import user_of


class Login(LoginView):
    template_name = "accounts/login.html"
    form_class = LoginForm
    redirect_authenticated_user = True

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(no_accounts=not User.objects.exists(), **kwargs)


@login_not_required
@transaction.atomic
def first_account(request: HttpRequest, token: str) -> HttpResponse:
    if not opens_first_account(token):
        return redirect("login")
    form: UserCreationForm[User] = UserCreationForm(request.POST or None, instance=User(is_superuser=True))
    if form.is_valid():
        login(request, form.save())
        return (
            redirect("review", DEMO_SLUG) if Project.objects.filter(slug=DEMO_SLUG).exists() else redirect("projects")
        )
    return render(request, "accounts/first_account.html", {"form": form})


@login_not_required
def join(request: HttpRequest, token: str) -> HttpResponse:
    """Take up an invitation, with the account that is signed in or with a new one."""
    invitation = teams.invitation_for(token)
    form: UserCreationForm[User] = UserCreationForm(request.POST or None)
    signed_in = request.user.is_authenticated
    if invitation and request.method == "POST" and (signed_in or form.is_valid()):
        try:
            with transaction.atomic():
                user = user_of(request) if signed_in else form.save()
                teams.join(invitation=invitation, user=user)
        except InputError:
            invitation = None
        else:
            if not signed_in:
                login(request, user)
            return redirect("review", invitation.project.slug)
    context = {"invitation": invitation, "form": form}
    return render(request, "accounts/join.html", context, status=200 if invitation else 404)


class ChangePassword(PasswordChangeView):
    template_name = "accounts/password.html"
    success_url = reverse_lazy("projects")

    def form_valid(self, form: Any) -> HttpResponse:
        messages.info(self.request, "Your password was changed, and your other sessions were signed out.")
        return super().form_valid(form)


class ResetPassword(PasswordResetConfirmView):
    template_name = "accounts/password.html"
    success_url = reverse_lazy("projects")
    post_reset_login = True

    def form_valid(self, form: Any) -> HttpResponse:
        throttling.forgive(username=form.user.get_username())
        return super().form_valid(form)


def people(request: HttpRequest) -> HttpResponse:
    return _people(request)


@never_cache
@require_POST
def reset_link(request: HttpRequest, number: int) -> HttpResponse:
    """Not for owners: the link opens a whole account, with its other projects."""
    return _people(request, number)


def _people(request: HttpRequest, resetting: int | None = None) -> HttpResponse:
    if not user_of(request).is_superuser:
        raise PermissionDenied
    context: dict[str, Any] = {"people": User.objects.order_by("username")}
    if resetting is not None:
        person = get_object_or_404(User, pk=resetting)
        context |= {"link_for": person, "link": request.build_absolute_uri(reset_path(person))}
    return render(request, "accounts/people.html", context)
