import hashlib
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage


class FingerprintedStorage(StaticFilesStorage):
    """An address changes when its file does, so browsers may keep the file for a year."""

    def url(self, name: str | None) -> str:
        return super().url(name) + _fingerprint(name)


@cache
def _fingerprint(name: str) -> str:
    path = finders.find(name)
    if not path or Path(path).is_dir():
        return ""
    return "?v=" + hashlib.sha256(Path(path).read_bytes()).hexdigest()[:10]
