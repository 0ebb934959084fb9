"""The real settings, in a scratch data folder. Set DATABASE_URL to run the suite on PostgreSQL."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="fif-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith("FIF_") or name in ("REDIS_URL", "EMAIL_URL")]:
    if not _name.startswith("FIF_TEST_"):
        del os.environ[_name]
os.environ["FIF_DATA_DIR"] = _folder

from fifsite.settings import *  # noqa: E402, F403
from fifsite.settings import CACHES, DATABASES  # noqa: E402

# A test changes the site faster than a fragment expires. Served sites have the real one.
CACHES["template_fragments"]["BACKEND"] = "django.core.cache.backends.dummy.DummyCache"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads meet the same locking as on a running site.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
