from django import forms

from extraction.wordnet.additions import Reason
from lexicon_app.review.models import RELATIONS, UNDECIDED, Candidate, Shelf, Verdict

DECK_SIZE = 4
ORDERS = {"id": "Best first", "by_lesson": "Most to learn from", "by_branch": "By branch"}


class DeckForm(forms.Form):
    """Which cards a review screen wants."""

    queue = forms.ChoiceField(choices=[(shelf.value, shelf.label) for shelf in UNDECIDED], required=False)
    q = forms.CharField(required=False, max_length=100)
    order = forms.ChoiceField(choices=list(ORDERS.items()), required=False)


class SuggestionForm(forms.Form):
    lookup = forms.IntegerField(min_value=1, max_value=2**62)
    row = forms.IntegerField(min_value=0)


class ClaimForm(forms.Form):
    word = forms.CharField(max_length=200)
    relation = forms.ChoiceField(choices=RELATIONS)
    target = forms.CharField(max_length=200)
    target_synset = forms.CharField(required=False)

    def claim(self) -> Candidate:
        return Candidate(**self.cleaned_data)


class AnswerForm(forms.Form):
    ticket = forms.CharField()
    verdict = forms.ChoiceField(choices=Verdict.choices)
    reason = forms.ChoiceField(choices=[(reason.value, reason.value) for reason in Reason], required=False)
    sense = forms.CharField(required=False)


class CandidateFilter(forms.Form):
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


class DecisionFilter(forms.Form):
    q = forms.CharField(label="Search", required=False, max_length=100, widget=forms.SearchInput)
    verdict = forms.ChoiceField(label="Show", choices=[("", "All"), *Verdict.choices], required=False)
