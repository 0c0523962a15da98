"""Settings. docs/running.md lists the environment variables."""

import os
import secrets
from pathlib import Path
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from django.utils.csp import CSP
from filelock import FileLock
from platformdirs import user_data_path

PACKAGE = Path(__file__).parent
# A wheel carries templates/ and static/ inside the package. A checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
GENUS_HOME = Path(os.environ.get("GENUS_HOME") or user_data_path("genus")).expanduser().resolve()
GENUS_HOME.mkdir(mode=0o700, parents=True, exist_ok=True)


def _secret_key() -> str:
    path = GENUS_HOME / "secret-key"
    with FileLock(GENUS_HOME / "secret-key.lock"):
        path.touch(mode=0o600)
        if not path.read_text():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text()


SECRET_KEY = os.environ.get("GENUS_SECRET_KEY") or _secret_key()
DEBUG = False
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]

#: The address that editors use, if it is not this machine's loopback.
GENUS_URL = os.environ.get("GENUS_URL", "").rstrip("/")
if GENUS_URL:
    _url = urlsplit(GENUS_URL)
    if _url.scheme not in ("http", "https") or not _url.hostname or _url.path:
        raise ImproperlyConfigured(f"GENUS_URL is '{GENUS_URL}'. Give one with no path: https://genus.example.org")
    ALLOWED_HOSTS.append(_url.hostname)
    CSRF_TRUSTED_ORIGINS = [GENUS_URL]
BEHIND_TLS = GENUS_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = BEHIND_TLS
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = BEHIND_TLS
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if BEHIND_TLS else 0
SECURE_CSP = {
    **{name: [CSP.NONE] for name in ("default-src", "base-uri", "frame-ancestors")},
    **{name: [CSP.SELF] for name in ("script-src", "style-src", "img-src", "connect-src", "form-action")},
}

INSTALLED_APPS = [
    "lexicon_app",
    "lexicon_app.accounts",
    "lexicon_app.projects",
    "lexicon_app.teams",
    "lexicon_app.corpora",
    "lexicon_app.runs",
    "lexicon_app.sources",
    "lexicon_app.patterns",
    "lexicon_app.review",
    "lexicon_app.exports",
    "lexicon_app.api",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "lexicon_app.api.errors.ErrorShape",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "lexicon_app.operations.middleware.RequestLog",
    "lexicon_app.operations.middleware.Outages",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "lexicon_app.accounts.middleware.LoginRequired",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "lexicon_app.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["django.contrib.humanize.templatetags.humanize", "django.templatetags.static"],
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
MEDIA_ROOT = GENUS_HOME / "projects"
VECTOR_CACHE = GENUS_HOME / "vectors"
# Uploads of many gigabytes are spooled here, since the system's temporary folder may be in memory.
FILE_UPLOAD_TEMP_DIR = GENUS_HOME / "tmp"
FILE_UPLOAD_TEMP_DIR.mkdir(exist_ok=True)
FILE_UPLOAD_PERMISSIONS = None
DATA_UPLOAD_MAX_NUMBER_FILES = 1000
MAX_UPLOAD_BYTES = 16 * 2**30

EMBEDDED_DATABASE = not os.environ.get("DATABASE_URL")
if EMBEDDED_DATABASE:
    # Without IMMEDIATE, two transactions that both read and then write fail with "database is locked".
    _options = {"transaction_mode": "IMMEDIATE", "timeout": 60}
    # A batch of candidates touches most pages of their indexes. These sizes, of about 32 MB, hold them all.
    _options["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA cache_size=8000; PRAGMA wal_autocheckpoint=8000"
    DATABASES = {
        "default": dj_database_url.DBConfig(
            ENGINE="django.db.backends.sqlite3",
            NAME=str(GENUS_HOME / "genus.sqlite3"),
            OPTIONS=_options,
            CONN_MAX_AGE=None,
        )
    }
else:
    if not os.environ["DATABASE_URL"].startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must be like postgres://USER:PASSWORD@HOST/NAME, or unset for SQLite.")
    DATABASES = {"default": dj_database_url.config(conn_max_age=600, conn_health_checks=True)}
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 10)

API_REQUESTS_PER_MINUTE = int(os.environ.get("GENUS_API_REQUESTS_PER_MINUTE") or 3000)
REST_FRAMEWORK = {
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "lexicon_app.api.schema.Operation",
    "DEFAULT_METADATA_CLASS": None,
    "EXCEPTION_HANDLER": "lexicon_app.api.errors.answer_error",
    "URL_FORMAT_OVERRIDE": None,
    # An error may quote input that UTF-8 can't hold, such as half of a surrogate pair.
    "UNICODE_JSON": False,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Genus API",
    "DESCRIPTION": "Grow a wordnet from text: add corpora, extract candidates, decide on them and export the result.",
    "VERSION": "1",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": [],
    "SORT_OPERATIONS": False,
    "SORT_OPERATION_PARAMETERS": False,
}

LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "projects"
LOGOUT_REDIRECT_URL = "login"
# Cookies are shared by every port of localhost.
SESSION_COOKIE_NAME = "genus_session"
CSRF_COOKIE_NAME = "genus_csrf"
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
USE_I18N = False
TIME_ZONE = "UTC"

EMBEDDED_BROKER = not os.environ.get("CELERY_BROKER_URL")
BROKER_FILE = GENUS_HOME / "broker.sqlite3"
CELERY_BROKER_URL = os.environ.get("CELERY_BROKER_URL") or f"sqla+sqlite:///{BROKER_FILE}"
# A page never waits for a broker that is down. Workers do, for as long as it takes.
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {} if EMBEDDED_BROKER else {"max_retries": 0, "socket_connect_timeout": 2, "socket_timeout": 5}
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True

LOG_LEVEL = os.environ.get("GENUS_LOG_LEVEL", "").upper()
if LOG_LEVEL not in ("", "DEBUG", "INFO", "WARNING", "ERROR"):
    raise ImproperlyConfigured(f"GENUS_LOG_LEVEL is '{LOG_LEVEL}'. Choose debug, info, warning or error.")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}[{process}]: {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "lexicon_app": {"level": LOG_LEVEL or "WARNING"},
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
