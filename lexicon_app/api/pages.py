"""The two pages about the API: a user's tokens, and the reference."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from lexicon_app.api import reference
from lexicon_app.api.models import Token
from lexicon_app.api.schema import document
from lexicon_app.api.tokens import MAX_NAME, create_token, revoke_token
from lexicon_app.pages import refusals_shown
from lexicon_app.teams.access import user_of


@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    user, secret = user_of(request), ""
    if request.method == "POST":
        with refusals_shown(request):
            secret = create_token(user=user, name=request.POST.get("name", ""))
    context = {"tokens": Token.objects.filter(user=user), "secret": secret, "max_name": MAX_NAME}
    return render(request, "api/tokens.html", context)


@require_POST
def revoke(request: HttpRequest, number: int) -> HttpResponse:
    token = get_object_or_404(Token, user=user_of(request), pk=number)
    revoke_token(token=token)
    messages.info(request, f"“{token.name}” no longer works.")
    return redirect("tokens")


@login_not_required
@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    """It describes the software, and nothing that is stored."""
    return JsonResponse(document())


@login_not_required
@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    whole = document()
    context = {"info": whole["info"], "sections": reference.sections(whole), "shapes": reference.shapes(whole)}
    return render(request, "api/docs.html", context)
