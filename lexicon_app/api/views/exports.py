from typing import Any

from django.http import FileResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from extraction.errors import InputError
from lexicon_app.api.endpoints import Input, ProjectEndpoint, Shape
from lexicon_app.api.paging import PageQuery, Pager, among, page_of
from lexicon_app.exports import services
from lexicon_app.exports.formats import FORMATS
from lexicon_app.exports.models import Details, Export
from lexicon_app.projects.models import Project
from lexicon_app.runs.models import ACTIVE, State
from lexicon_app.runs.services import NotReady
from lexicon_app.teams.access import project_for
from lexicon_app.teams.models import Role


class ExportSerializer(serializers.ModelSerializer[Export]):
    state = serializers.ChoiceField(State.values)
    error = serializers.CharField()
    counts = serializers.DictField(child=serializers.IntegerField(), help_text="The length of each list of details.")

    class Meta:
        model = Export
        fields = [
            "id", "format", "state", "error", "run", "version", "previous_version", "counts", "file_name", "size",
            "editor", "created_at", "finished_at",
        ]  # fmt: skip


class NewExport(Input):
    format = serializers.ChoiceField(list(FORMATS))


class ExportQuery(PageQuery):
    format = serializers.ChoiceField(list(FORMATS), required=False)


class DetailQuery(PageQuery):
    list = serializers.ChoiceField([*Details.__annotations__], default="added")


class LineSerializer(Shape):
    text = serializers.CharField()


class GapSerializer(Shape):
    kind = serializers.ChoiceField(list(services.GAP_HEADINGS))
    heading = serializers.CharField()
    number = serializers.IntegerField(help_text=f"Counted up to {services.GAPS_COUNTED:,}.")
    lemmas = serializers.ListField(child=serializers.CharField(), help_text="The newest few.")


def _finished(project: Project, number: int) -> Export:
    export = get_object_or_404(project.exports, pk=number)
    if export.state in ACTIVE:
        raise NotReady(f"Export {export.pk} is still {export.state}. Ask again when it is done.")
    if not export.finished_at:
        raise InputError(f"Export {export.pk} has no file. {export.error or 'It was cancelled.'}")
    return export


class Exports(ProjectEndpoint):
    @extend_schema("list_exports", [ExportQuery], responses=page_of(ExportSerializer))
    def get(self, request: Request, slug: str) -> Response:
        """List the exports, newest first."""
        pager = Pager(request, query := self.query(ExportQuery))
        rows = self.project.exports.filter(**among(query, "format"))
        return pager.respond(pager.by_id(rows.select_related("run"), newest_first=True), ExportSerializer)

    @extend_schema("export", request=NewExport, responses={202: ExportSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Start an export."""
        name = self.body(NewExport)["format"]
        export = services.start_export(project=self.project, format_name=name, editor=self.user.get_username())
        return Response(ExportSerializer(export).data, 202)


class Gaps(ProjectEndpoint):
    @extend_schema("list_gaps", responses=GapSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """List what is incomplete, before an export."""
        return Response(GapSerializer(services.gaps_of(self.project), many=True).data)


class OneExport(ProjectEndpoint):
    @extend_schema("get_export", responses=ExportSerializer)
    def get(self, request: Request, slug: str, id: int) -> Response:
        """Get an export."""
        return Response(ExportSerializer(get_object_or_404(self.project.exports, pk=id)).data)

    @extend_schema("delete_export", responses={204: None})
    def delete(self, request: Request, slug: str, id: int) -> Response:
        """Delete an export, or cancel it.

        Only an owner may delete one that has finished.
        """
        export = get_object_or_404(self.project.exports, pk=id)
        if export.finished_at:
            project_for(request, slug, Role.OWNER)
        services.delete_export(export=export)
        return Response(status=204)


class ExportDetails(ProjectEndpoint):
    @extend_schema("list_export_details", [DetailQuery], responses=page_of(LineSerializer))
    def get(self, request: Request, slug: str, id: int) -> Response:
        """List an export’s changes since the last, its warnings, or what it held back."""
        pager = Pager(request, query := self.query(DetailQuery))
        details: Any = _finished(self.project, id).details()
        return pager.respond(pager.by_place([{"text": line} for line in details[query["list"]]]), LineSerializer)


class ExportFile(ProjectEndpoint):
    @extend_schema("download_export", responses={(200, "*/*"): bytes})
    def get(self, request: Request, slug: str, id: int) -> FileResponse:
        """Download an export’s file."""
        export = _finished(self.project, id)
        kind = FORMATS[export.format].media_type
        return FileResponse(export.path.open("rb"), as_attachment=True, filename=export.file_name, content_type=kind)
