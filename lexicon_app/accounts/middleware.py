from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse


class LoginRequired(LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        # htmx would follow a redirect and take the login page for a saved decision.
        if "HX-Request" in request.headers:
            return HttpResponse(
                "You are signed out. Sign in again, in another tab if you have typed something here.",
                status=401,
                content_type="text/plain",
            )
        return super().handle_no_permission(request, view_func)
