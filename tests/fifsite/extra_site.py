"""The real settings and routes, with a few views for a test to watch the server by."""

from fifsite.settings import *  # noqa: F403

ROOT_URLCONF = "tests.fifsite.extra_views"
