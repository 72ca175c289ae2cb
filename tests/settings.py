"""The site's own settings, on a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["CLUBRATING_DATA_DIR"] = tempfile.mkdtemp(prefix="clubrating-test-")
os.environ.pop("CLUBRATING_URL", None)
atexit.register(shutil.rmtree, os.environ["CLUBRATING_DATA_DIR"], ignore_errors=True)

from clubrating.settings import *  # noqa: E402, F403
from clubrating.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise each test's client would index every static file.
WHITENOISE_AUTOREFRESH = True

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, as in real use: in memory, threads would share one connection.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
DATABASES["default"]["CONN_MAX_AGE"] = 0
