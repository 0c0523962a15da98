from typing import Any

from django import forms
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from extraction.errors import InputError
from extraction.evidence.methods import METHODS, choose_methods, usable_methods
from lexicon_app.api.endpoints import Input, ProjectEndpoint, Shape
from lexicon_app.api.paging import PageQuery, Pager, among, page_of
from lexicon_app.evaluation.reports import report_of
from lexicon_app.projects.models import Project
from lexicon_app.runs import services
from lexicon_app.runs.forms import OptionsForm, SeedsField, WordsField
from lexicon_app.runs.models import Kind, Run, State
from lexicon_app.runs.status import status_of


class Options(Input):
    """The fields of the form that the pages use, which also checks them."""

    def get_fields(self) -> dict[str, Any]:
        return {name: _field_like(name, field) for name, field in OptionsForm.base_fields.items()}

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        form = OptionsForm(attrs | {"seeds": ["\t".join(pair) for pair in attrs.get("seeds", [])]})
        if form.errors:
            raise exceptions.ValidationError({name: str(errors[0]) for name, errors in form.errors.items()})
        return form.options()


def _field_like(name: str, field: Any) -> Any:
    common: dict[str, Any] = {"required": False, "help_text": f"{field.label}."}
    if isinstance(field, SeedsField):
        pair = serializers.ListField(child=serializers.CharField(), min_length=2, max_length=2)
        return serializers.ListField(child=pair, required=False, help_text="Pairs of a hyponym and its hypernym.")
    if isinstance(field, WordsField):
        return serializers.ListField(child=serializers.CharField(), **common)
    if isinstance(field, forms.IntegerField):
        common |= {"min_value": field.min_value, "max_value": field.max_value}
        return serializers.IntegerField(**common)
    if isinstance(field, forms.BooleanField):
        return serializers.BooleanField(**common)
    if name == "source":
        # Its choices are this installation's own, and the schema is public.
        return serializers.CharField(required=False, allow_blank=True, help_text="A search source, if not the corpora.")
    return serializers.ChoiceField([value for value, _ in field.choices], **common)


class Settings(Input):
    methods = serializers.ListField(child=serializers.ChoiceField(list(METHODS)), required=False)
    options = Options(required=False)


class RunSerializer(serializers.ModelSerializer[Run]):
    methods = serializers.ListField(child=serializers.CharField())
    options = serializers.DictField(help_text="Those that differ from the defaults.")
    active = serializers.BooleanField(help_text="It is waiting or running.")

    class Meta:
        model = Run
        fields = [
            "id", "kind", "state", "active", "methods", "options", "error", "notice",
            "created_at", "started_at", "finished_at",
        ]  # fmt: skip


class ProgressSerializer(Shape):
    stage = serializers.CharField()
    percent = serializers.IntegerField()
    seconds_left = serializers.FloatField(allow_null=True)
    unattended = serializers.BooleanField(help_text="No worker that could do it is running.")


class FollowedRunSerializer(RunSerializer):
    progress = ProgressSerializer(allow_null=True, help_text="Null once it has ended.")

    class Meta(RunSerializer.Meta):
        fields = [*RunSerializer.Meta.fields, "progress"]


class RunQuery(PageQuery):
    kind = serializers.ChoiceField(Kind.values, required=False)
    state = serializers.ChoiceField(State.values, required=False)


class MethodSerializer(Shape):
    name = serializers.CharField()
    description = serializers.CharField()
    default = serializers.BooleanField()


class ScoresSerializer(Shape):
    method = serializers.CharField()
    words = serializers.IntegerField(help_text="The words that were tested.")
    answers = serializers.IntegerField()
    precision = serializers.FloatField()
    recall = serializers.FloatField()
    f = serializers.FloatField()
    distance = serializers.FloatField(allow_null=True, help_text="Mean steps from a word up to a right answer.")
    p = serializers.FloatField(allow_null=True, help_text="The bootstrap p of its lead in F over the next method.")
    curve = serializers.ListField(
        child=serializers.ListField(child=serializers.FloatField()), help_text="Points of recall and precision."
    )


def followed(run: Run, status: int = 200) -> Response:
    run.refresh_from_db()
    vars(run)["progress"] = status_of(run) if run.active else None
    return Response(FollowedRunSerializer(run).data, status)


def finished(project: Project, number: int, kind: Kind) -> Run:
    run = get_object_or_404(project.runs, pk=number, kind=kind)
    if run.active:
        raise services.NotReady(f"Run {run.pk} is still {run.state}. Ask again when it is done.")
    if run.state != State.DONE:
        raise InputError(f"Run {run.pk} made nothing. {run.error or 'It was cancelled.'}")
    return run


class Runs(ProjectEndpoint):
    @extend_schema("list_runs", [RunQuery], responses=page_of(RunSerializer))
    def get(self, request: Request, slug: str) -> Response:
        """List the runs, newest first."""
        pager = Pager(request, query := self.query(RunQuery))
        rows = self.project.runs.filter(**among(query, "kind", "state"))
        return pager.respond(pager.by_id(rows.defer("words"), newest_first=True), RunSerializer)


class Methods(ProjectEndpoint):
    @extend_schema("list_methods", responses=MethodSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """List the methods that the project’s language allows."""
        usable, default = usable_methods(self.project.language), choose_methods((), self.project.language)
        return Response([{"name": m, "description": METHODS[m].label, "default": m in default} for m in usable])


class Extract(ProjectEndpoint):
    @extend_schema("extract", request=Settings, responses={202: FollowedRunSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Start an extraction.

        An empty request repeats the last one. Otherwise, what is left out has its default.
        """
        given = self.body(Settings)
        methods = given.get("methods", []) if given else None
        return followed(
            services.start_extraction(project=self.project, methods=methods, options=given.get("options")), 202
        )


class Retrain(ProjectEndpoint):
    @extend_schema("retrain", request=None, responses={202: FollowedRunSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Learn from the decisions now.

        This also happens by itself after every few decisions.
        """
        return followed(services.start_retraining(project=self.project), 202)


class Evaluate(ProjectEndpoint):
    @extend_schema("evaluate", request=Settings, responses={202: FollowedRunSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Start a cross-validation of methods.

        What is left out is as in the last extraction.
        """
        return followed(services.start_evaluation(project=self.project, **self.body(Settings)), 202)


class OneRun(ProjectEndpoint):
    @extend_schema("get_run", responses=FollowedRunSerializer)
    def get(self, request: Request, slug: str, id: int) -> Response:
        """Get a run and its progress."""
        return followed(get_object_or_404(self.project.runs, pk=id))


class Cancel(ProjectEndpoint):
    @extend_schema("cancel_run", request=None, responses=FollowedRunSerializer)
    def post(self, request: Request, slug: str, id: int) -> Response:
        """Cancel a run.

        One that has ended stays as it is.
        """
        services.cancel_run(run=(run := get_object_or_404(self.project.runs, pk=id)))
        return followed(run)


class Retry(ProjectEndpoint):
    @extend_schema("retry_run", request=None, responses={202: FollowedRunSerializer})
    def post(self, request: Request, slug: str, id: int) -> Response:
        """Start a new run like this one."""
        return followed(services.retry_run(run=get_object_or_404(self.project.runs, pk=id)), 202)


class Report(ProjectEndpoint):
    @extend_schema("get_report", responses=ScoresSerializer(many=True))
    def get(self, request: Request, slug: str, id: int) -> Response:
        """Get an evaluation’s figures, best F first."""
        return Response(ScoresSerializer(report_of(finished(self.project, id, Kind.EVALUATE)), many=True).data)
