from django import forms
from django.utils.text import slugify

from extraction.analysis.language import language_names
from lexicon_app.projects.models import Project


class WordnetForm(forms.Form):
    """What goes with the uploaded files of a wordnet."""

    wordnet_id = forms.CharField(
        required=False,
        label="Or a wordnet’s id",
        help_text="From the index of the wn library, such as oewn:2024 or omw-nl:1.4. Genus downloads it.",
    )
    base = forms.CharField(
        required=False,
        label="Which one to grow",
        help_text="Only if the files hold several wordnets in this language: the id of one, such as omw-en31.",
    )

    @property
    def wordnet_ids(self) -> list[str]:
        return self.cleaned_data["wordnet_id"].replace(",", " ").split()


class ProjectForm(WordnetForm):
    name = forms.CharField(max_length=200, widget=forms.TextInput(attrs={"autofocus": True}))
    language = forms.ChoiceField(choices=lambda: list(language_names().items()))

    def slug(self) -> str:
        """The name in the project's address and in commands."""
        return slugify(self.cleaned_data["name"])[:40].strip("-") or "project"


class MoveForm(WordnetForm):
    drop_extensions = forms.BooleanField(required=False, label="Leave out the extensions that the project has now")


class LexiconForm(forms.ModelForm):  # type: ignore[type-arg]
    lexicon_id = forms.RegexField(
        r"\A[A-Za-z][A-Za-z0-9_.-]*\Z",
        max_length=100,
        strip=True,
        label="Id",
        help_text="Every new id starts with it, so choose it before you publish.",
        error_messages={"invalid": "Start with a letter, and use only A to Z, digits, dots, hyphens and underscores."},
    )
    lexicon_label = forms.CharField(max_length=200, label="Label")
    url = forms.URLField(
        required=False,
        max_length=200,
        assume_scheme="https",
        label="Address",
        help_text="Where it is published, if anywhere. Concepts in SKOS get addresses below this one.",
    )

    class Meta:
        model = Project
        fields = ["lexicon_id", "lexicon_label", "license", "email", "url"]
        labels = {"license": "Licence", "email": "Contact"}
        help_texts = {"license": "By custom its address, such as https://creativecommons.org/licenses/by/4.0/."}

    def clean_lexicon_id(self) -> str:
        wanted = self.cleaned_data["lexicon_id"]
        if self.instance.wordnets.filter(lexicon_id=wanted, is_extension=False).exists():
            raise forms.ValidationError("One of the project’s wordnets has this id. Its extension needs another.")
        return wanted
