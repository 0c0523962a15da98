"""The health endpoint. It needs no login, so it says only which parts work."""

import os

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from lexicon_app.operations import disk
from lexicon_app.runs.models import Kind, Worker


@login_not_required
@never_cache
@require_safe
def health(request: HttpRequest) -> JsonResponse:
    """Editors can go on deciding without workers, so their absence alone doesn't take a server out of service."""
    storage = os.access(settings.GENUS_HOME, os.W_OK) and disk.has_room()
    try:
        offered = " ".join(Worker.objects.alive().values_list("queues", flat=True)).split()
    except Error:
        database, workers = False, False
    else:
        database, workers = True, set(Kind.values) <= set(offered)
    status = "failing" if not (database and storage) else "ok" if workers else "degraded"
    report = {"status": status, "database": database, "storage": storage, "workers": workers}
    return JsonResponse(report, status=503 if status == "failing" else 200)
