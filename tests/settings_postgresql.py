"""`pytest --ds tests.settings_postgresql` runs the tests that use the database on GENUS_TEST_DATABASE_URL's server."""

import os

import dj_database_url

from tests.settings import *  # noqa: F403

EMBEDDED_DATABASE = False
DATABASES = {"default": dj_database_url.parse(os.environ["GENUS_TEST_DATABASE_URL"])}
# Two runs on one server keep out of each other's way.
DATABASES["default"]["TEST"] = {"NAME": f"genus_test_{os.getpid()}"}
