from typing import Any

from django import forms

from extraction.wordnet.additions import Reason
from lexicon_app.review.deck import ERRANDS, Scope
from lexicon_app.review.describing import MAX_LENGTH
from lexicon_app.review.models import RELATIONS, UNDECIDED, Candidate, Shelf, Verdict

ORDERS = {"id": "Best first", "by_lesson": "Most to learn from", "by_branch": "By branch"}
LARGEST_ID = 2**62


class LemmaField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=200, **options)

    def to_python(self, value: Any) -> str:
        """Pasted text can bring tabs, line breaks and control characters, which no lemma holds."""
        return " ".join("".join(c if c >= " " else " " for c in super().to_python(value) or "").split())


class DeckForm(forms.Form):
    """Which cards a review screen wants."""

    queue = forms.ChoiceField(choices=[(name, name) for name in [*UNDECIDED, *ERRANDS]], required=False)
    q = forms.CharField(required=False, max_length=100)
    order = forms.ChoiceField(choices=list(ORDERS.items()), required=False)
    branch = forms.CharField(required=False, max_length=500)

    def scope(self) -> Scope:
        self.is_valid()
        return Scope(**{name: value for name, value in self.cleaned_data.items() if value})


class SuggestionForm(forms.Form):
    lookup = forms.IntegerField(min_value=1, max_value=LARGEST_ID)
    row = forms.IntegerField(min_value=0)


class ClaimForm(forms.Form):
    """With no target, the card asks for one."""

    word = LemmaField()
    relation = forms.ChoiceField(choices=RELATIONS, required=False)
    target = LemmaField(required=False)
    target_synset = forms.CharField(required=False)

    def claim(self) -> Candidate:
        return Candidate(**self.cleaned_data | {"relation": self.cleaned_data["relation"] or RELATIONS[0][0]})


class ChangeForm(ClaimForm):
    word = LemmaField(required=False)
    reverse = forms.BooleanField(required=False)

    def changes(self) -> dict[str, Any]:
        changes = {name: value for name, value in self.cleaned_data.items() if value}
        return ({"target_synset": ""} if "target" in changes else {}) | changes


class SearchForm(forms.Form):
    q = LemmaField(required=False)
    #: Only the senses of `q`, and no other word's.
    exact = forms.BooleanField(required=False)
    under = forms.CharField(required=False)


class AnswerForm(forms.Form):
    """A verdict, a comment, or both."""

    ticket = forms.CharField()
    #: Who gave it. A browser that kept it may have been signed in to by someone else since.
    editor = forms.IntegerField(required=False)
    verdict = forms.ChoiceField(choices=Verdict.choices, required=False)
    reason = forms.ChoiceField(choices=[(reason.value, reason.value) for reason in Reason], required=False)
    sense = forms.CharField(required=False)
    comment = forms.CharField(required=False, max_length=MAX_LENGTH)
    flag_for = forms.IntegerField(required=False, min_value=1, max_value=2**31 - 1)


class PlaceForm(forms.Form):
    """Bytes of a shard."""

    shard = forms.IntegerField(min_value=0, max_value=LARGEST_ID)
    start = forms.IntegerField(min_value=0, max_value=LARGEST_ID)
    end = forms.IntegerField(min_value=0, max_value=LARGEST_ID, required=False)


class WordingForm(forms.Form):
    synset = forms.CharField()
    definition = forms.CharField(required=False)
    example = forms.CharField(required=False)
    old_definition = forms.CharField(required=False)
    old_example = forms.CharField(required=False)


class Filter(forms.Form):
    page = forms.IntegerField(min_value=1, max_value=10**6, required=False, widget=forms.HiddenInput)

    def chosen(self) -> dict[str, Any]:
        """The filters that are set and valid."""
        self.is_valid()
        return {name: value for name, value in self.cleaned_data.items() if value}


class CandidateFilter(Filter):
    SORTS = {"score": "id", "word": "key", "target": "target", "frequency": "-frequency"}

    q = forms.CharField(label="Search", required=False, max_length=100, widget=forms.SearchInput)
    shelf = forms.ChoiceField(label="Show", choices=[("", "All undecided"), *Shelf.choices], required=False)
    least = forms.IntegerField(label="Lowest %", min_value=0, max_value=100, required=False)
    sort = forms.ChoiceField(
        choices=[(f"{sign}{name}", name) for name in SORTS for sign in ("", "-")],
        required=False,
        widget=forms.HiddenInput,
    )

    def ordering(self) -> str:
        """A minus sign in the address reverses the column's natural order."""
        sort = self.cleaned_data.get("sort") or "score"
        field = self.SORTS[sort.removeprefix("-")]
        return f"-{field}".removeprefix("--") if sort.startswith("-") else field


class HistoryFilter(Filter):
    word = LemmaField(required=False, widget=forms.SearchInput(attrs={"dir": "auto"}))
    editor = forms.CharField(required=False, max_length=150, widget=forms.TextInput(attrs={"list": "editors"}))
    verdict = forms.ChoiceField(label="Show", choices=[("", "All"), *Verdict.choices], required=False)


class NewSynsetFilter(Filter):
    q = LemmaField(label="Search", required=False, widget=forms.SearchInput(attrs={"dir": "auto"}))
    show = forms.ChoiceField(choices=[("", "Still lacking text"), ("all", "All new synsets")], required=False)
