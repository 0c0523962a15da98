from typing import Any

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from lexicon_app.accounts.services import opens_first_account
from lexicon_app.projects.demo import DEMO_SLUG
from lexicon_app.projects.models import Project


class Login(LoginView):
    template_name = "accounts/login.html"
    redirect_authenticated_user = True

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(no_accounts=not User.objects.exists(), **kwargs)


@login_not_required
@transaction.atomic
def first_account(request: HttpRequest, token: str) -> HttpResponse:
    if not opens_first_account(token):
        return redirect("login")
    form: UserCreationForm[User] = UserCreationForm(
        request.POST or None, instance=User(is_superuser=True), label_suffix=""
    )
    if form.is_valid():
        login(request, form.save())
        return (
            redirect("review", DEMO_SLUG) if Project.objects.filter(slug=DEMO_SLUG).exists() else redirect("projects")
        )
    return render(request, "accounts/first_account.html", {"form": form})
