"""Every setting. An operator changes them through the environment: see docs/hosting.md."""

from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import environ
import platformdirs
from django.conf.locale import LANG_INFO
from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import to_language

from . import data_folder

env = environ.Env()

# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
PACKAGE = Path(__file__).resolve().parent
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

DATA_DIR = (
    Path(
        env.str("CLUBRATING_DATA_DIR", "")
        or platformdirs.user_data_path("clubrating", appauthor=False)
    )
    .expanduser()
    .resolve()
)
try:
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    SECRET_KEY = data_folder.secret_key(DATA_DIR)
except OSError as error:
    raise ImproperlyConfigured(f"Cannot use the data folder {DATA_DIR}: {error.strerror}") from None

DEBUG = False

# The address

PUBLIC_URL = env.str("CLUBRATING_URL", "").rstrip("/")
_url = urlsplit(PUBLIC_URL)
HTTPS = _url.scheme == "https"
TRUSTED_PROXY = env.str("CLUBRATING_PROXY", "") or "127.0.0.1"
# Where other devices find this machine. `serve` fills it in.
NETWORK_URL = ""
# Typed on the home page, in place of opening the link that `serve` would print. Read as it is:
# `env.str` would take one that starts with $ for the name of another variable.
SETUP_SECRET = env.ENVIRON.get("CLUBRATING_SETUP_SECRET", "").strip()

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *filter(None, [_url.hostname])]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
SECURE_HSTS_INCLUDE_SUBDOMAINS = HTTPS
SECURE_HSTS_SECONDS = 180 * 24 * 3600 if HTTPS else 0
# Joining the browsers' preload list is for a domain's owner to decide, and is hard to undo.
SILENCED_SYSTEM_CHECKS = ["security.W021"]

# The database

if env.str("DATABASE_URL", ""):
    _database = env.db_url("DATABASE_URL")
    # Another database's driver would fail to load before `checks` could say why.
    _database = _database if _database.get("ENGINE") == "django.db.backends.postgresql" else {}
else:
    _database = {
        "ENGINE": "clubrating.sqlite",
        "NAME": data_folder.sqlite_file(DATA_DIR),
        "OPTIONS": {
            # A deferred transaction that turns to writing fails at once if another is writing;
            # an immediate one waits its turn.
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
        },
    }
DATABASES = {"default": {**_database, "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# The application

INSTALLED_APPS = [
    "clubrating.apps.SiteConfig",
    # Before those that read its tables, so that it hears of a change first.
    "tournaments",
    "publishing.chat",
    "publishing.static_copy",
    "publishing",
    "seasons",
    "members",
    "games.identity",
    "games.importing",
    "games",
    "pools",
    "players",
    "clubrating.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "bootstrap",
    "crispy_bootstrap5",
    "crispy_forms",
    "csp",
    "django_htmx",
    "django_tables2",
    "lucide",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "clubrating.middleware.ClubMiddleware",
    "clubrating.middleware.take_turns",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "clubrating.urls"
# A page of the import can ask about hundreds of names.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
# Some 200,000 pasted games. Anyone can send this much, and it is read into memory.
DATA_UPLOAD_MAX_MEMORY_SIZE = 10_000_000

# That of commands and downloads. The club chooses its own for the rest.
LANGUAGE_CODE = "en-gb"
# A club's corrections come first, and can add any language that Django knows.
LOCALE_PATHS = [DATA_DIR / "locale", ASSETS / "locale"]
_added = {file.parts[-3] for path in LOCALE_PATHS for file in path.glob("*/LC_MESSAGES/django.mo")}
LANGUAGES = [(LANGUAGE_CODE, "English")] + [
    (code, str(LANG_INFO[code].get("name_local", code)).capitalize())
    for code in sorted(map(to_language, _added))
    if code in LANG_INFO and code != LANGUAGE_CODE
]
LANGUAGE_COOKIE_NAME = "language"
# Until the club chooses its own.
TIME_ZONE = "UTC"

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "crispy_forms.templatetags.crispy_forms_filters",
                "players.templatetags.names",
                "pools.templatetags.figures",
                "pools.templatetags.pages",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
CRISPY_ALLOWED_TEMPLATE_PACKS = CRISPY_TEMPLATE_PACK = "bootstrap5"
DJANGO_TABLES2_TEMPLATE = "parts/table.html"

# Served from where they are installed, so there is no collectstatic step.
STATIC_URL = "static/"
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {"staticfiles": {"BACKEND": "clubrating.static_files.FingerprintedStorage"}}
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 365 * 24 * 3600

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'none'"],
        "script-src": ["'self'"],
        "style-src": ["'self'"],
        # Bootstrap draws its ticks and arrows with data: addresses.
        "img-src": ["'self'", "data:"],
        "manifest-src": ["'self'"],
        "connect-src": ["'self'"],
        "form-action": ["'self'"],
        "base-uri": ["'none'"],
        "frame-ancestors": ["'none'"],
    }
}

# Signing in

LOGIN_URL = "sign_in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
CSRF_FAILURE_VIEW = "clubrating.views.errors.stale_form"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
# By name and address together: a guesser shuts out neither the club nor the account's owner.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
# The log shows where a guess came from, but not the name, which is sometimes a password.
AXES_SENSITIVE_PARAMETERS = ["username"]
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "clubrating/accounts/locked_out.html"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "clubrating.logs.SecretlessFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "plain"},
        "nowhere": {"class": "logging.NullHandler"},
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "clubrating": {"level": "INFO"},
        "django": {"level": "WARNING"},
        # Both can quote the chat's address, which holds its token.
        "apprise": {"handlers": ["nowhere"], "propagate": False},
        "urllib3": {"handlers": ["nowhere"], "propagate": False},
        # It prints a traceback for each failure that the Publish page explains.
        "paramiko": {"handlers": ["nowhere"], "propagate": False},
        # It warns whenever a request waits for a thread, which on club night is no news.
        "waitress.queue": {"level": "ERROR"},
    },
}
