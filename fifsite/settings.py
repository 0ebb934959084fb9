"""Every setting that an operator may change comes from the environment; docs/settings.md lists them."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext

from core import breaker, garbage
from fifsite import games
from ops import production
from ops.environment import confirmations, data_folder, database, env, extensions
from players.secrets import stored_secret
from players.social import social_providers

garbage.collect_rarely()
django_stubs_ext.monkeypatch()

# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parent
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

GAMES: list[str] = games.GAMES
DATA_DIR = data_folder()
PRODUCTION: bool = env.bool("FIF_PRODUCTION", default=False)
if PRODUCTION:
    production.check_environment(DATA_DIR)
SECRET_KEY = env("FIF_SECRET_KEY", default="") or stored_secret(DATA_DIR / "secret-key")
DEBUG = env.bool("FIF_DEBUG", default=False)

SITE_URL: str = env("FIF_SITE_URL", default="").rstrip("/")
_hosts = env.list("FIF_ALLOWED_HOSTS", default=[])
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *_hosts]
if SITE_URL:
    ALLOWED_HOSTS.append(urlsplit(SITE_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SITE_URL.startswith("https://")
ALLAUTH_TRUSTED_PROXY_COUNT = env.int("FIF_PROXY_COUNT", default=int(PRODUCTION))
if ALLAUTH_TRUSTED_PROXY_COUNT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
if PRODUCTION:
    SECURE_SSL_REDIRECT = SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600

DRAIN_S: float = env.float("FIF_DRAIN_S", default=0)
METRICS_ADDRESS: str = env("FIF_METRICS_ADDRESS", default="").strip()
ALIVE_FILE: str = env("FIF_ALIVE_FILE", default="")

SOCIALACCOUNT_PROVIDERS = social_providers(env("FIF_SOCIAL_LOGIN", default=""))

INSTALLED_APPS = [
    "ops",
    "figures",
    *reversed(GAMES),
    "arcade",
    "pools",
    "rounds",
    "tournaments",
    "people",
    "rooms",
    "progress",
    "dao",
    "engine.fairplay",
    "engine",
    "wallet",
    "players",
    "core",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    *(f"allauth.socialaccount.providers.{provider}" for provider in SOCIALACCOUNT_PROVIDERS),
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "solo",
]

# `ops.pages` runs these synchronously, on the thread of the view.
MIDDLEWARE = [
    "figures.visits.CountVisits",
    "ops.alike.share_answers",
    "core.live.note_start",
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "players.languages.for_pages",
    "django.middleware.common.CommonMiddleware",
    "fifsite.line_breaks.LineBreakMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "players.authentication.ReadUser",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "fifsite.modals.ModalMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "fifsite.second_factor.StaffSecondFactor",
    "players.middleware.ProviderDownMiddleware",
    "engine.owners.AdoptGuestRuns",
    "players.countries.NoteCountry",
    "ops.moderation.staff_log.LogStaffActions",
]

CSRF_FAILURE_VIEW = "fifsite.csrf.refuse_stale_form"
ROOT_URLCONF = "fifsite.urls"
ASGI_APPLICATION = "fifsite.asgi.application"
FORM_RENDERER = "fifsite.forms.Renderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "fifsite.modals.frame",
                "players.preferences.context",
                "players.visitors.context",
                "wallet.purse.context",
                "engine.bots.hiring.context",
                "engine.stakes.engagements.context",
            ],
            "libraries": {"stake_names": "fifsite.stake_names"},
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "ops.static.HashedStorage"},
}

DATABASES = {"default": database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL: str = env("REDIS_URL", default="")
CHANNEL_LAYERS: dict[str, Any] = {"default": {"BACKEND": "core.layer.LocalLayer"}}
CACHES: dict[str, Any] = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    },
    # In front of the default, where that is Redis.
    "nearby": {
        "BACKEND": f"django.core.cache.backends.{'locmem.LocMemCache' if REDIS_URL else 'dummy.DummyCache'}",
        "LOCATION": "nearby",
    },
    # For `{% cache %}`. Each process has its own, as asking Redis would cost what it saves.
    "template_fragments": {
        "BACKEND": f"django.core.cache.backends.{'dummy.DummyCache' if DEBUG else 'locmem.LocMemCache'}",
        "LOCATION": "fragments",
    },
}
if REDIS_URL:
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "core.shared_layer.SharedLayer",
        "CONFIG": {"url": REDIS_URL},
    }
    CACHES["default"] = {
        "BACKEND": "core.shared_cache.SharedCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": breaker.TIMEOUTS,
    }

CELERY_BROKER_URL = REDIS_URL or "memory://"
CELERY_TASK_ALWAYS_EAGER = not REDIS_URL
CELERY_TASK_IGNORE_RESULT = True
CELERY_BEAT_SCHEDULER = "ops.tasks:Scheduler"
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_TRANSPORT_OPTIONS = {"ack_emulation": False}

SESSION_ENGINE = "players.session_store"
AUTH_USER_MODEL = "players.Player"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
PASSWORD_HASHERS = ["players.hashers.LimitedHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
ACCOUNT_ADAPTER = "players.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "add_email": "players.forms.AddEmailForm",
    "change_password": "players.forms.ChangePasswordForm",
    "login": "players.forms.LoginForm",
    "reauthenticate": "players.forms.ReauthenticateForm",
    "reset_password": "players.forms.ResetPasswordForm",
    "reset_password_from_key": "players.forms.ResetPasswordKeyForm",
    "set_password": "players.forms.SetPasswordForm",
    "signup": "players.forms.SignupForm",
}
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# An unconfirmed address may be given twice. The adapter refuses one that another account has confirmed.
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_RATE_LIMITS = {"signup": f"{env.int('FIF_SIGNUPS_PER_MINUTE', default=20)}/m/ip"}
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_SESSION_REMEMBER = True
# Where mail is only printed, no player can confirm an address.
MFA_ALLOW_UNVERIFIED_EMAIL = True
MFA_FORMS = {
    "activate_totp": "players.forms.ActivateCodeForm",
    "authenticate": "players.forms.LoginCodeForm",
    "reauthenticate": "players.forms.ReauthenticateCodeForm",
}
MFA_ADAPTER = "players.adapter.TwoFactorAdapter"
MFA_TOTP_TOLERANCE = 1
# A player picks the name that others see; it is not taken from their real name or address.
SOCIALACCOUNT_AUTO_SIGNUP = False
SOCIALACCOUNT_FORMS = {"signup": "players.forms.SocialSignupForm"}

_mail = env.email_url("EMAIL_URL", default="consolemail://")
globals().update(_mail)
EMAIL_TIMEOUT = 10
# Links in mail and wallets' sign-in messages are built from the Host header, so it must be a known one.
MAY_ALLOW_ANY_HOST = not (
    SITE_URL or _hosts or env("EMAIL_URL", default="") or env("FIF_CHAIN_URL", default="")
)
DEFAULT_FROM_EMAIL = env("FIF_MAIL_FROM", default="Find it First <game@localhost>")

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español")]
LANGUAGE_COOKIE_NAME = "language"
LOCALE_PATHS = [_PACKAGE / "locale"]
FORMAT_MODULE_PATH = "fifsite.formats"
TIME_ZONE = env("FIF_TIME_ZONE", default="UTC")
USE_TZ = True

UNSPLASH_KEY: str = env("FIF_UNSPLASH_KEY", default="").strip()
UNSPLASH_API_URL: str = env("FIF_UNSPLASH_API_URL", default="https://api.unsplash.com")
PICTURE_CACHE_BYTES: int = env.int("FIF_PICTURE_CACHE_MB", default=64) * 2**20
NEW_RUN_RATE: str = env("FIF_NEW_RUN_RATE", default="20/minute;300/hour")
MOST_LIVE_RUNS: int = env.int("FIF_MOST_LIVE_RUNS", default=500)
MAX_LAG_MS: int = env.int("FIF_MAX_LAG_MS", default=10)
PAINT_AHEAD: bool = env.bool("FIF_PAINT_AHEAD", default=False)

CHAIN_URL: str = env("FIF_CHAIN_URL", default="").strip()
DEPLOYMENT: str = env("FIF_DEPLOYMENT", default="").strip()
EXTENSIONS = extensions()
CONFIRMATIONS = confirmations(default="" if CHAIN_URL else "0")
CHAIN_POLL_S: int = max(1, env.int("FIF_CHAIN_POLL_S", default=60 if CHAIN_URL else 1))
OPERATOR_KEY: str = env("FIF_OPERATOR_KEY", default="").strip()
SIGNER_KEY: str = env("FIF_SIGNER_KEY", default="").strip()
CLOSING: bool = env.bool("FIF_CLOSING", default=False)
WATCHER_KEY: str = env("FIF_WATCHER_KEY", default="").strip()
SETTLE_EVERY_S: int = env.int("FIF_SETTLE_EVERY_S", default=600 if CHAIN_URL else 0)
CHAIN_NAME: str = env("FIF_CHAIN_NAME", default="").strip()
GAS_COIN: str = env("FIF_GAS_COIN", default="ETH").strip()
PUBLIC_CHAIN_URL: str = env("FIF_PUBLIC_CHAIN_URL", default="").strip()
EXPLORER_URL: str = env("FIF_EXPLORER_URL", default="").strip().rstrip("/")
STAFF_NEED_SECOND_FACTOR = bool(CHAIN_URL) or PRODUCTION
PRACTICE_PORT: int | None = env.int("FIF_PRACTICE_PORT", default=None)

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:", "https://images.unsplash.com"],
        "base-uri": ["'none'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}
# Chrome also applies this to where a form redirects, and a login provider's hosts are not known in advance.
if not SOCIALACCOUNT_PROVIDERS:
    CONTENT_SECURITY_POLICY["DIRECTIVES"]["form-action"] = ["'self'"]

_json_logs = env.bool("FIF_JSON_LOGS", default=PRODUCTION)
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"safe": {"()": f"ops.logs.{'Json' if _json_logs else 'Plain'}Formatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "safe"}},
    "root": {"handlers": ["console"], "level": env("FIF_LOG_LEVEL", default="WARNING").upper()},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
