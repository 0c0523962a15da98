"""The OpenAPI schema, arranged for the reference page. Drawn on the server, that page needs no script."""

import json
from collections import defaultdict
from typing import Any, NamedTuple

Node = dict[str, Any]
BOUNDS = {"minimum": "from {:,}", "maximum": "to {:,}", "maxLength": "up to {:,} characters", "maxItems": "up to {:,}"}


class Field(NamedTuple):
    name: str
    kind: str
    #: The name of the shape that it has, or that its items have.
    shape: str
    required: bool
    description: str


class Operation(NamedTuple):
    id: str
    method: str
    path: str
    summary: str
    description: str
    query: list[Field]
    body: list[Field]
    media_types: list[str]
    #: A status in each field's name.
    answers: list[Field]


def sections(document: Node) -> dict[str, list[Operation]]:
    found = defaultdict(list)
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            found[operation["tags"][0]].append(_operation(method, path, operation, document))
    return dict(found)


def shapes(document: Node) -> dict[str, list[Field]]:
    """All but those that are a whole request's, which stand with their operations."""
    bodies = json.dumps([each.get("requestBody") for path in document["paths"].values() for each in path.values()])
    nested = json.dumps(document["components"])
    named = document["components"]["schemas"].items()
    return {name: _fields(shape) for name, shape in named if f'/{name}"' not in bodies or f'/{name}"' in nested}


def _operation(method: str, path: str, operation: Node, document: Node) -> Operation:
    content = operation.get("requestBody", {}).get("content", {})
    body = _fields(document["components"]["schemas"][_shape(_schema_in(content))]) if content else []
    query = [
        _field(each["name"], each["schema"] | {"description": each.get("description", "")}, each.get("required", False))
        for each in operation.get("parameters", [])
        if each["in"] == "query"
    ]
    answers = [
        _field(status, _schema_in(answer.get("content", {})))
        for status, answer in operation["responses"].items()
        if status != "default"
    ]
    texts = operation["summary"], operation.get("description", "")
    return Operation(operation["operationId"], method.upper(), path, *texts, query, body, list(content), answers)


def _schema_in(content: Node) -> Node:
    return next((each["schema"] for each in content.values()), {})


def _fields(shape: Node) -> list[Field]:
    return [_field(name, each, name in shape.get("required", [])) for name, each in shape["properties"].items()]


def _field(name: str, schema: Node, required: bool = False) -> Field:
    item = schema.get("items", schema)
    kind = (
        "file" if item.get("format") == "binary" else "" if _shape(item) else item.get("format", item.get("type", ""))
    )
    if "enum" in item:
        kind = " | ".join(json.dumps(value) for value in item["enum"] if value not in ("", None))
    notes = [wording.format(schema[bound]) for bound, wording in BOUNDS.items() if bound in schema]
    notes += ["or null"] * bool(schema.get("nullable"))
    notes += [f"(default {json.dumps(schema['default'])})"] if schema.get("default") not in (None, "", []) else []
    description = " ".join([schema.get("description", ""), " ".join(notes).capitalize()]).strip()
    kind = {"double": "number", "int64": "integer"}.get(kind, kind)
    return Field(name, f"list of {kind}" if "items" in schema else kind, _shape(item), required, description)


def _shape(schema: Node) -> str:
    return schema.get("allOf", [schema])[0].get("$ref", "").rpartition("/")[2]
