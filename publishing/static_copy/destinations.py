"""Where a copy can go. Paths are relative to the destination's folder, with forward slashes."""

from abc import ABC, abstractmethod
from pathlib import Path

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

# Each file is written under this name and then renamed, so that no reader gets half a page.
UNFINISHED = "clubrating-upload.tmp"
# Of a file that is read back.
MOST_BYTES = 50_000_000
SECONDS_TO_WAIT = 30


class UnknownHostKey(Exception):
    """Its argument is the key's fingerprint."""


def wrong_password() -> ValidationError:
    return ValidationError(_("The server refused the user name or the password."))


class Destination(ABC):
    @abstractmethod
    def names(self, folder: str) -> list[str]:
        """Empty for what is not a folder. The top one is ""."""

    @abstractmethod
    def read(self, path: str) -> bytes:
        """Empty for what is missing, or is not a file that we may read."""

    @abstractmethod
    def write(self, path: str, content: bytes) -> None: ...

    @abstractmethod
    def remove(self, path: str) -> None: ...

    @abstractmethod
    def make_folder(self, folder: str) -> None: ...


class LocalFolder(Destination):
    def __init__(self, root: Path) -> None:
        root.mkdir(parents=True, exist_ok=True)
        self.root = root.resolve()

    def names(self, folder: str) -> list[str]:
        is_folder = self._is_inside(folder) and self._path(folder).is_dir()
        return [path.name for path in self._path(folder).iterdir()] if is_folder else []

    def read(self, path: str) -> bytes:
        if not (self._is_inside(path) and self._path(path).is_file()):
            return b""
        with self._path(path).open("rb") as file:
            return file.read(MOST_BYTES)

    def write(self, path: str, content: bytes) -> None:
        (draft := self._path(UNFINISHED)).write_bytes(content)
        draft.replace(self._path(path))

    def remove(self, path: str) -> None:
        self._path(path).unlink()

    def make_folder(self, folder: str) -> None:
        self._path(folder).mkdir()

    def _path(self, path: str) -> Path:
        return self.root / path

    def _is_inside(self, path: str) -> bool:
        """Not by way of a symbolic link."""
        return self._path(path).resolve() == self._path(path)
