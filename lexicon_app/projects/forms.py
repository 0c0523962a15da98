from django import forms
from django.utils.text import slugify

from extraction.analysis.language import languages


class ProjectForm(forms.Form):
    name = forms.CharField(max_length=200, widget=forms.TextInput(attrs={"autofocus": True}))
    language = forms.ChoiceField(choices=lambda: [(code, language.name) for code, language in languages().items()])
    wordnet_id = forms.CharField(
        required=False,
        label="Or a wordnet’s id",
        help_text="From the index of the wn library, such as oewn:2024 or omw-nl:1.4. Genus downloads it.",
    )

    def slug(self) -> str:
        """The name in the project's address and in commands."""
        return slugify(self.cleaned_data["name"])[:40].strip("-") or "project"
