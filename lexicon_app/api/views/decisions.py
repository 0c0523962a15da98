import uuid
from dataclasses import asdict
from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from extraction.errors import InputError
from extraction.wordnet.additions import Reason
from extraction.wordnet.index import word_key
from lexicon_app.api.claims import OUTCOMES, REFUSED, STORED, Answer, Result, answer_claim
from lexicon_app.api.endpoints import Input, Lemma, ProjectEndpoint, Shape
from lexicon_app.api.errors import ErrorSerializer, refusal_of
from lexicon_app.api.paging import PageQuery, Pager, among, page_of
from lexicon_app.api.views.candidates import RELATION_NAMES, SentenceSerializer
from lexicon_app.exports.importing import import_decisions
from lexicon_app.pages import on_disk
from lexicon_app.review.cards import Dealer
from lexicon_app.review.history import take_back, visible_to
from lexicon_app.review.models import Decision, LookState, Verdict
from lexicon_app.runs.services import retrain_if_due

MAX_DECISIONS = 500


class DecisionSerializer(serializers.ModelSerializer[Decision]):
    state = serializers.SerializerMethodField(
        help_text="counted, undone, disputed or second opinion. Training and exports use only the first."
    )
    evidence = SentenceSerializer(many=True)

    class Meta:
        model = Decision
        fields = [
            "id", "word", "word_synset", "relation", "target", "target_synset", "verdict", "reason", "state",
            "probability", "proposed_as", "editor", "decided_at", "batch", "evidence",
        ]  # fmt: skip

    def get_state(self, decision: Decision) -> str:
        if hasattr(decision, "undo"):
            return "undone"
        if decision.second_opinion:
            return "second opinion"
        return "disputed" if hasattr(decision, "look") and decision.look.state == LookState.DISPUTED else "counted"


class NewDecision(Input):
    word = Lemma()
    relation = serializers.ChoiceField(RELATION_NAMES, default="hypernym")
    target = Lemma()
    target_synset = serializers.CharField(
        required=False, allow_blank=True, help_text="With none, the target’s first sense, or a new synset for it."
    )
    verdict = serializers.ChoiceField(Verdict.values)
    reason = serializers.ChoiceField(
        [reason.value for reason in Reason], required=False, help_text="Of a rejection. With none, wrong."
    )
    word_synset = serializers.CharField(
        required=False, allow_blank=True, help_text="To accept a word that the wordnet has: one of its synsets, or new."
    )
    request_id = serializers.CharField(
        max_length=200, required=False, help_text="Any text. A request that you send again with it is stored once."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.get("reason") and attrs["verdict"] != Verdict.REJECT:
            raise exceptions.ValidationError({"reason": "Only a rejection has a reason."})
        return attrs


class NewDecisions(Input):
    decisions = serializers.ListField(child=NewDecision(), min_length=1, max_length=MAX_DECISIONS)


class ResultSerializer(Shape):
    outcome = serializers.ChoiceField(
        OUTCOMES, help_text="Repeated: its request_id was stored before. Unchanged: it was so already."
    )
    decision = DecisionSerializer(allow_null=True)
    message = serializers.CharField(help_text="Why nothing was stored.")


class BulkResultSerializer(ResultSerializer):
    error = ErrorSerializer(allow_null=True, help_text="If it was refused.")


class BatchSerializer(Shape):
    batch = serializers.UUIDField()
    results = BulkResultSerializer(many=True, help_text="In the order of the request.")


class DecisionQuery(PageQuery):
    word = Lemma(required=False, help_text="At either end, or as the card had it.")
    verdict = serializers.ChoiceField(Verdict.values, required=False)
    editor = serializers.CharField(required=False)
    batch = serializers.UUIDField(required=False)
    counted = serializers.BooleanField(default=False, help_text="Only those that training and exports use.")
    order = serializers.ChoiceField(["oldest", "newest"], default="oldest")


class Undoing(Input):
    whole_batch = serializers.BooleanField(default=False, help_text="Also those that were made in the same step.")
    dependents = serializers.ChoiceField(
        ["keep", "undo"], required=False, help_text="What to do with decisions that build on it, if any do."
    )


class UndoneSerializer(Shape):
    undone = serializers.ListField(child=serializers.IntegerField(), help_text="Empty if it was undone before.")


class DecisionsFile(Input):
    file = serializers.FileField(help_text="A table with at least the columns hyponym, hypernym and verdict.")


class ImportSerializer(Shape):
    stored = serializers.IntegerField()
    unchanged = serializers.IntegerField()
    described = serializers.IntegerField(help_text="New synsets that gained a definition or an example.")
    notes = serializers.ListField(child=serializers.CharField())


class Decisions(ProjectEndpoint):
    @extend_schema("list_decisions", [DecisionQuery], responses=page_of(DecisionSerializer))
    def get(self, request: Request, slug: str) -> Response:
        """List decisions.

        A colleague’s decision that waits for a second opinion is left out.
        """
        pager = Pager(request, query := self.query(DecisionQuery))
        rows = visible_to(self.user, self.project, query.get("word", ""))
        rows = rows.filter(**among(query, "verdict", "editor", "batch"))
        page = pager.by_id(rows.counted() if query["counted"] else rows, newest_first=query["order"] == "newest")
        return pager.respond(page, DecisionSerializer)

    @extend_schema("decide", request=NewDecision, responses={200: ResultSerializer, 201: ResultSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Accept, reject or skip a relation.

        It need not be a candidate. If it is one, the decision keeps its probability and its sentences.
        Accepting a word also accepts its pending abbreviations, in one batch with it.
        """
        answer = Answer(**self.body(NewDecision))
        result = answer_claim(dealer=Dealer(self.project, self.user.pk), user=self.user, answer=answer)
        retrain_if_due(project=self.project)
        return Response(ResultSerializer(result).data, 201 if result.outcome == STORED else 200)


class Bulk(ProjectEndpoint):
    @extend_schema("decide_many", request=NewDecisions, responses=BatchSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Make many decisions, in order.

        Each is stored or refused by itself, so editors needn’t wait for them all. They can be undone as one batch.
        """
        answers = [Answer(**each) for each in self.body(NewDecisions)["decisions"]]
        dealer, batch, results = Dealer(self.project, self.user.pk), uuid.uuid4(), []
        dealer.prepare({word_key(answer.word) for answer in answers})
        for answer in answers:
            try:
                result, refusal = answer_claim(dealer=dealer, user=self.user, answer=answer, batch=batch), None
            except InputError as error:
                result, refusal = Result(REFUSED, message=str(error)), refusal_of(error)
            results.append(vars(result) | {"error": refusal})
        retrain_if_due(project=self.project)
        return Response(BatchSerializer({"batch": batch, "results": results}).data)


class Import(ProjectEndpoint):
    parser_classes = [MultiPartParser]

    @extend_schema("import_decisions", request=DecisionsFile, responses=ImportSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Import a file of decisions.

        It is applied whole or not at all.
        """
        upload = self.body(DecisionsFile)["file"]
        with on_disk(upload) as path:
            report = import_decisions(project=self.project, path=path, name=upload.name, editor=self.user.username)
        retrain_if_due(project=self.project)
        return Response(asdict(report))


class OneDecision(ProjectEndpoint):
    @extend_schema("get_decision", responses=DecisionSerializer)
    def get(self, request: Request, slug: str, id: int) -> Response:
        """Get a decision."""
        return Response(DecisionSerializer(get_object_or_404(visible_to(self.user, self.project), pk=id)).data)


class Undo(ProjectEndpoint):
    @extend_schema("undo", request=Undoing, responses=UndoneSerializer)
    def post(self, request: Request, slug: str, id: int) -> Response:
        """Undo a decision.

        It stays in the history, marked as undone.
        """
        chosen = get_object_or_404(visible_to(self.user, self.project), pk=id)
        step = take_back(decision=chosen, user=self.user, **self.body(Undoing))
        return Response({"undone": [decision.pk for decision in step]})
