"""The real settings, in a home folder of the tests' own."""

import atexit
import os
import shutil
import tempfile

os.environ["GENUS_HOME"] = tempfile.mkdtemp(prefix="genus-tests-")
atexit.register(shutil.rmtree, os.environ["GENUS_HOME"], ignore_errors=True)
for variable in ("DATABASE_URL", "CELERY_BROKER_URL"):
    os.environ.pop(variable, None)

from lexicon_app.settings import *  # noqa: E402, F403
from lexicon_app.settings import DATABASES, GENUS_HOME  # noqa: E402

# Runs work in threads, which can't share a database that is in memory.
DATABASES["default"]["TEST"] = {"NAME": str(GENUS_HOME / "test.sqlite3")}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
