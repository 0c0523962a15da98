"""Walking through a project's candidates. Each page reads a bounded stretch of one index, whatever the filters."""

from dataclasses import dataclass
from typing import Any

from django.db.models import F, QuerySet, TextField, Value
from django.db.models.functions import Concat

from extraction.wordnet.index import word_key
from lexicon_app.api.errors import ListReplaced
from lexicon_app.api.paging import Page
from lexicon_app.projects.models import Project
from lexicon_app.review.models import UNDECIDED, Candidate, Ranking

#: A page ends after this many candidates, even if the filters let none of them through.
SEARCHED_ROWS = 20_000


@dataclass(frozen=True)
class Walk:
    project: Project
    user_id: int
    limit: int
    order: str
    shelves: list[str]
    word: str = ""
    target_synset: str = ""
    relation: str = ""
    min_probability: float = 0

    def page(self, after: Any) -> Page:
        """A ranking's rows are deleted once it is replaced, so a page counts only if it was current throughout."""
        ranking = Ranking.objects.current(self.project)
        while True:
            if self.order == "score" and after and (not ranking or after[0] != ranking.pk):
                raise ListReplaced(
                    "The candidates have been ranked again since this list began. "
                    "Start it again, or use order=word, which carries on across rankings."
                )
            if not ranking:
                return Page([], None)
            page = self._by_word(ranking, after) if self.order == "word" else self._by_score(ranking, after)
            read, ranking = ranking, Ranking.objects.current(self.project)
            if ranking == read:
                return page

    def _by_score(self, ranking: Ranking, after: list[int] | None) -> Page:
        last, edge = after[1] if after else 0, None
        rows: QuerySet[Candidate]
        if self.word or self.target_synset:
            rows = ranking.candidates.alias(place=F("id") + 0).filter(place__gt=last).order_by("place")
        elif (first := self._first_after(ranking, last)) is None:
            return Page([], None)
        else:
            edge = first + SEARCHED_ROWS
            # Adding 0 makes the database walk these ids, and not the ranking's index.
            rows = Candidate.objects.alias(own=F("ranking_id") + 0).filter(own=ranking.pk, pk__range=(first, edge))
        found = list(self._wanted(rows)[: self.limit + 1])
        if len(found) > self.limit:
            return Page(found[:-1], [ranking.pk, found[-2].pk])
        return Page(found, [ranking.pk, edge] if edge and self._first_after(ranking, edge) else None)

    def _by_word(self, ranking: Ranking, after: str | None) -> Page:
        """A page ends with a whole word, since a word's place is the same in every ranking and a row's is not."""
        rows, edge = ranking.candidates.filter(key__gt=after or "").order_by("key", "id"), None
        if self.word or self.target_synset:
            rows = ranking.candidates.alias(name=_unindexed("key")).filter(name__gt=after or "").order_by("name", "id")
        elif edge := rows.order_by("key").values_list("key", flat=True)[SEARCHED_ROWS : SEARCHED_ROWS + 1].first():
            rows = rows.filter(key__lte=edge)
        found = list(self._wanted(rows)[: self.limit + 1])
        if len(found) <= self.limit:
            return Page(found, edge)
        key = found[-2].key
        whole = self._wanted(ranking.candidates.filter(key=key).order_by())
        return Page([row for row in found[:-1] if row.key != key] + sorted(whole, key=lambda row: row.pk), key)

    def _first_after(self, ranking: Ranking, last: int) -> int | None:
        rows = ranking.candidates.filter(pk__gt=last).values_list("id", flat=True)
        return min(filter(None, [rows.filter(shelf=shelf).first() for shelf in self.shelves]), default=None)

    def _wanted(self, rows: QuerySet[Candidate]) -> QuerySet[Candidate]:
        exact = {"key": word_key(self.word), "target_synset": self.target_synset, "relation": self.relation}
        rows = rows.alias(place_now=_unindexed("shelf")).filter(place_now__in=self.shelves)
        rows = rows.filter(**{name: value for name, value in exact.items() if value})
        if self.min_probability:
            rows = rows.filter(probability__gte=self.min_probability)
        if not set(self.shelves) <= set(UNDECIDED):
            blind = self.project.looks.open_to(self.user_id)
            rows = rows.exclude(key__in=blind.values("key"), place_now__in=set(self.shelves) - set(UNDECIDED))
        return rows


def _unindexed(column: str) -> Concat:
    """The column's value, in a form that doesn't tempt the database to start from that column's index."""
    return Concat(column, Value(""), output_field=TextField())
