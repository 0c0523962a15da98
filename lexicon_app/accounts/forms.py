from typing import Any

from django.contrib.auth.forms import AuthenticationForm
from django.core.exceptions import ValidationError

from lexicon_app.accounts import throttling


class LoginForm(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        username = self.cleaned_data["username"]
        address = self.request.META.get("REMOTE_ADDR", "") if self.request else ""
        if not throttling.admit(username=username, address=address):
            raise ValidationError(
                f"Too many wrong passwords. Wait {throttling.WINDOW_MINUTES} minutes, "
                "or ask an administrator for a link that sets a new one."
            )
        cleaned = super().clean()
        throttling.forgive(username=username)
        return cleaned
