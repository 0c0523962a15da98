"""Hooks that keep Schemathesis in the demo project, and keep the server from downloading anything."""

import schemathesis

LEFT_OUT = ("wordnet_ids", "source")


def without(value):
    if isinstance(value, dict):
        return {name: without(inner) for name, inner in value.items() if name not in LEFT_OUT}
    return value


@schemathesis.hook
def before_call(context, case, kwargs):
    case.body = without(case.body)
    if "slug" in (case.path_parameters or {}):
        case.path_parameters["slug"] = "demo"
