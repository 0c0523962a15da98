"""The `genus` command."""

import os
import sys
import tempfile

from django.conf import settings
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "lexicon_app.settings"
    tempfile.tempdir = str(settings.FILE_UPLOAD_TEMP_DIR)
    execute_from_command_line(["genus", *sys.argv[1:]])
