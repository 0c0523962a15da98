from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from extraction.reading.quotes import plain
from extraction.wordnet.additions import Queue
from lexicon_app.api.endpoints import Input, Lemma, ProjectEndpoint, Shape
from lexicon_app.api.paging import Page, PageQuery, Pager, page_of
from lexicon_app.api.queue import Walk
from lexicon_app.api.views.runs import FollowedRunSerializer, finished, followed
from lexicon_app.learning.suggestions import MAX_WORDS, distinct_words, suggestions_of
from lexicon_app.projects.models import Project
from lexicon_app.review.models import RELATIONS, UNDECIDED, Candidate, Shelf
from lexicon_app.review.reasons import in_words
from lexicon_app.review.sentences import Sentence, SentenceReader
from lexicon_app.runs.models import Kind
from lexicon_app.runs.services import start_suggesting

RELATION_NAMES = [name for name, _ in RELATIONS]


class PieceSerializer(Shape):
    role = serializers.CharField(help_text="word, other (the target or a sibling), or empty for the text around them.")
    text = serializers.CharField()


class SentenceSerializer(Shape):
    kind = serializers.CharField(
        help_text="It states the relation, supports it through a broader word, lists the word with a sibling, "
        "or just uses the word."
    )
    text = serializers.CharField()
    source = serializers.CharField(help_text="The document, and its page or line.")  # type: ignore[assignment]
    pieces = PieceSerializer(many=True, help_text="The text, cut at the words that matter.")

    def to_representation(self, instance: Sentence) -> dict[str, Any]:
        pieces = [{"role": role, "text": text} for role, text in instance["pieces"]]
        text = plain(instance["pieces"])
        return {"kind": instance["kind"], "text": text, "source": instance["source"], "pieces": pieces}


class ProposalSerializer(Shape):
    word = serializers.CharField()
    relation = serializers.ChoiceField(RELATION_NAMES)
    target = serializers.CharField()
    target_synset = serializers.CharField(help_text="Empty if the target is a new word itself.")
    gloss = serializers.SerializerMethodField(help_text="The target’s, in the base wordnet.")
    probability = serializers.FloatField(
        allow_null=True, help_text="That it can be accepted as it stands: a real term, this relation, this synset."
    )
    term = serializers.FloatField(help_text="The probability that the word is a term. The one above allows for it.")
    queue = serializers.ChoiceField(
        [queue.value for queue in Queue], help_text="The word’s. It says nothing of the relation."
    )
    frequency = serializers.IntegerField(help_text="The word’s, in the corpora.")
    reasons = serializers.SerializerMethodField()
    evidence = serializers.SerializerMethodField()

    def get_gloss(self, candidate: Candidate) -> str:
        synset = self.context["index"].synset(candidate.target_synset)
        return synset.gloss if synset else ""

    def get_reasons(self, candidate: Candidate) -> list[str]:
        return in_words(candidate.reasons)

    @extend_schema_field(SentenceSerializer(many=True))
    def get_evidence(self, candidate: Candidate) -> Any:
        return as_evidence(self.context["reader"].read(candidate.citations))


class SuggestionSerializer(ProposalSerializer):
    score = serializers.FloatField(help_text="The order of the queue.")


class CandidateSerializer(SuggestionSerializer):
    shelf = serializers.ChoiceField(Shelf.values, help_text="Its queue, until a decision moves it.")
    abbreviations = serializers.ListField(
        child=serializers.CharField(),
        help_text="In lower case. Accepting the word accepts those that are pending.",
    )


class CandidateQuery(PageQuery):
    shelf = serializers.ListField(
        child=serializers.ChoiceField(Shelf.values), required=False, help_text="Repeatable. With none, all undecided."
    )
    word = Lemma(required=False)
    target_synset = serializers.CharField(required=False)
    relation = serializers.ChoiceField(RELATION_NAMES, required=False)
    min_probability = serializers.FloatField(min_value=0, max_value=1, required=False)
    order = serializers.ChoiceField(["score", "word"], default="score")


class Words(Input):
    words = serializers.ListField(child=serializers.CharField(), min_length=1, max_length=MAX_WORDS)


def as_evidence(sentences: list[Sentence]) -> list[dict[str, Any]]:
    return list(map(SentenceSerializer().to_representation, sentences))


def _with_evidence(pager: Pager, page: Page, shape: type[ProposalSerializer], project: Project) -> Response:
    reader = SentenceReader(project)
    reader.prepare(citation for candidate in page.rows for citation in candidate.citations)
    return pager.respond(page, shape, reader=reader, index=project.open_index())


class Candidates(ProjectEndpoint):
    @extend_schema("list_candidates", [CandidateQuery], responses=page_of(CandidateSerializer))
    def get(self, request: Request, slug: str) -> Response:
        """List candidates with their evidence.

        Retraining replaces them all. A cursor by score then gets 409 list_replaced, and one by word carries on.
        By word, a page runs on to the end of its last word. With filters, a page can be short or empty before the end.
        """
        pager = Pager(request, query := self.query(CandidateQuery))
        shelves = sorted(set(query.get("shelf") or UNDECIDED))
        filters = {name: value for name, value in query.items() if name not in ("cursor", "shelf")}
        page = Walk(self.project, self.user.pk, shelves=shelves, **filters).page(pager.after)
        return _with_evidence(pager, page, CandidateSerializer, self.project)


class SecondOpinions(ProjectEndpoint):
    @extend_schema("list_second_opinions", [PageQuery], responses=page_of(ProposalSerializer))
    def get(self, request: Request, slug: str) -> Response:
        """List what colleagues decided that waits for a second opinion.

        It shows the proposal, and nothing of their answer. Your decision on one is stored as the second opinion.
        """
        pager = Pager(request, self.query(PageQuery))
        looks, end = pager.by_id(self.project.looks.open_to(self.user.pk))
        page = Page([Candidate(**look.card) for look in looks], end)
        return _with_evidence(pager, page, ProposalSerializer, self.project)


class Suggest(ProjectEndpoint):
    @extend_schema("suggest", request=Words, responses={202: FollowedRunSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Start looking for the parents of any words.

        They need not be in the corpora.
        """
        return followed(start_suggesting(project=self.project, words=distinct_words(self.body(Words)["words"])), 202)


class Suggestions(ProjectEndpoint):
    @extend_schema("list_suggestions", [PageQuery], responses=page_of(SuggestionSerializer))
    def get(self, request: Request, slug: str, id: int) -> Response:
        """List what a look-up found, best first.

        The id is its run’s.
        """
        pager = Pager(request, self.query(PageQuery))
        page = pager.by_place(suggestions_of(finished(self.project, id, Kind.SUGGEST)))
        return _with_evidence(pager, page, SuggestionSerializer, self.project)
