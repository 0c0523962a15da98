"""The real settings, in a home folder of the tests' own."""

import atexit
import os
import shutil
import tempfile

os.environ["GENUS_HOME"] = tempfile.mkdtemp(prefix="genus-tests-")
atexit.register(shutil.rmtree, os.environ["GENUS_HOME"], ignore_errors=True)
for variable in ("DATABASE_URL", "CELERY_BROKER_URL", "GENUS_URL", "GENUS_LOG_LEVEL"):
    os.environ.pop(variable, None)
# Tests run side by side, and threads that spin while they wait would slow them all.
for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
    os.environ.setdefault(variable, "1")

from lexicon_app.settings import *  # noqa: E402, F403
from lexicon_app.settings import DATABASES, GENUS_HOME  # noqa: E402

# Runs work in threads, which can't share a database that is in memory.
DATABASES["default"]["TEST"] = {"NAME": str(GENUS_HOME / "test.sqlite3")}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
